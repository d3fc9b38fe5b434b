import type { Snapshot } from '@confidence-scorer/executor-api';

/** A place where two values differ. A side is absent where it has no such key or item. */
export interface Mismatch {
  /** As `.lines[2].total`; empty for the whole value. */
  readonly path: string;
  readonly base?: Snapshot;
  readonly head?: Snapshot;
}
