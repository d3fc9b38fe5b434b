import type { Postgres } from '../postgres/service.js';
import type { Sandbox } from '../sandbox/sandbox.js';
import type { Watchdog } from './watchdog.js';

/** What all of a run's executors share. */
export interface Host {
  readonly folder: string;
  readonly sandbox: Sandbox;
  readonly watchdog?: Watchdog;
  readonly postgres: Postgres;
  readonly env: Readonly<Record<string, string>>;
  readonly memoryMegabytes: number;
  readonly callTimeoutSeconds: number;
  readonly signal: AbortSignal;
}

/** Loading gets this many times as long as a call. */
export const LOAD_PATIENCE = 10;
