import type { Difference } from '../compare/difference.js';
import type { Trial } from '../sessions/session-pair.js';

/** An input on which the versions differ, with the differences that held still. */
export interface Finding {
  readonly trial: Trial;
  readonly difference: Difference;
  /** The signed sites that it ran. */
  readonly sites: ReadonlySet<number>;
  /** Other edited functions that its set-up or its later steps ran, any of which may be the one at fault. */
  readonly involved: readonly string[];
  /** What the input does when this function is the only one edited, where that was tried and could be told. */
  readonly alone?: 'agrees' | 'differs';
}
