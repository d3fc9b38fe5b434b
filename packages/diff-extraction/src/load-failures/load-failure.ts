import type { AffectedFunction } from '../affected-function.js';
import type { Revisions } from '../git/revisions.js';

/** A module that loads on the base, and not on the head. */
export interface LoadFailure extends Pick<AffectedFunction, 'language'> {
  /** In the head. */
  readonly file: string;
  /** With the words of the parser or the runtime. */
  readonly reason: string;
}

export interface Scene {
  readonly revisions: Revisions;
  /** The working tree, where packages are installed. */
  readonly root: string;
  readonly pythonVersion?: string;
}
