import type { Step } from '@confidence-scorer/input-generation';
import { type ValueKind, valueKinds } from '../observe/walker.js';

export type Call = (args: unknown[]) => unknown;

/** The function under test, once its module has loaded. */
export interface Subject {
  readonly name: string;
  /** Absolute. */
  readonly file: string;
  /** What the project's loaded modules export under a matching name. */
  exported(pattern: RegExp): unknown[];
}

/** Takes an input's steps on a result, where they are for the framework to take. */
export interface Stage {
  claims(steps: readonly Step[]): boolean;
  take(step: Step, args: unknown[]): unknown;
  /** Runs as the code does, at the end of an input whose steps it claimed. */
  close(): void;
}

/** All that the executor knows of one framework or library. Each member leaves alone what is not the framework's. */
export interface Adapter {
  readonly values?: readonly ValueKind[];
  readonly stage?: Stage;
  /** What the project's code gets in place of a package's exports. */
  provide?(specifier: string, exports: object): object | undefined;
  /** The function inside one of the framework's wrappers. */
  unwrap?(value: unknown): unknown;
  /** Makes the call as the framework would. */
  around?(call: Call, subject: Subject): Call | undefined;
  /** Gets each instance that an input has constructed. */
  adopt?(instance: unknown): void;
}

/** The list is handed in at the start, since adapters themselves use the code that asks them. */
export const adapters: Adapter[] = [];

export function install(list: readonly Adapter[]): void {
  adapters.push(...list);
  valueKinds.push(...list.flatMap(({ values = [] }) => values));
}

export function stageFor(steps: readonly Step[] | undefined): Stage | undefined {
  return steps?.length ? adapters.find(({ stage }) => stage?.claims(steps))?.stage : undefined;
}
