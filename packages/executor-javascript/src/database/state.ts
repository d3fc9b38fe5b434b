/** What the drivers need to know of the function and the input that are under way. */
import type { DatabaseUse } from '@confidence-scorer/executor-api';
import type { Database } from '@confidence-scorer/input-generation';

/** The function's bundle. */
export interface Project {
  readonly paths: readonly string[];
  import(path: string): Generator<void, { readonly module: { readonly exports: unknown } }, void>;
  imports(name: RegExp): boolean;
}

export interface Ending {
  readonly use?: DatabaseUse;
  /** The database itself failed, so the outcome says nothing. */
  readonly failure?: string;
}

/** A database that the code has begun to use. */
export interface Engine {
  readonly dialect: 'postgres' | 'sqlite';
  /** Ends its use by one input, or by the modules as they load. What they define as they load stays. */
  finish(): Ending;
  /** Makes its schema from these scripts instead. */
  redefine(scripts: readonly string[]): void;
}

export const database = {
  /** `defining` is the time in which modules load or migrations run. Nothing reaches a database while it is `idle`. */
  phase: 'idle' as 'idle' | 'defining' | 'input',
  rows: undefined as Database | undefined,
  seed: 0,
  /** In use in this phase. */
  engine: undefined as Engine | undefined,
  /** An ORM was used that the application's entry point would have started. */
  wasUnstarted: false,
  /** Why the first migration that is code did not run. */
  problem: undefined as string | undefined,
  root: '',
  scratch: '',
  /** The function's, from the root. */
  file: '',
  modules: undefined as Project | undefined,
  topLevelValues: (): unknown[] => [],
  /** The ORMs' clients that were seen to start. */
  started: new Set<unknown>(),
};
