import type { Difference } from '../compare/difference.js';
import type { Way } from '../compare/way.js';
import type { Edit } from '../contract.js';
import type { Trial } from '../sessions/session-pair.js';

export interface Exit {
  /** Alike wherever the edit stands. */
  readonly key: string;
  readonly line: number;
}

/** Which of a change's distinct differences a finding shows. */
export interface Origin {
  readonly edits: readonly Edit[];
  readonly way: Way;
  /** Which `return` or `throw` its inputs leave by, where an edit has several. */
  readonly exit?: Exit;
  /** It shows only in another time zone, or on another date. */
  readonly needsClock?: boolean;
  /** It stands for whatever else the function's edits do, since that was never sorted out. */
  readonly isCutShort?: boolean;
  /** Which inputs show it, in words. */
  readonly when?: string;
  /** All that show it have one value in common, which the code names. */
  readonly isAtBoundary?: boolean;
  /** The calls of the base's tests, docs and callers that show it. */
  readonly knownCalls?: readonly Trial[];
}

/** An input on which the versions differ, with the differences that held still. */
export interface Finding {
  readonly trial: Trial;
  readonly difference: Difference;
  /** The signed sites that it ran. */
  readonly sites: ReadonlySet<number>;
  /** Other edited functions that its set-up or its later steps ran, any of which may be the one at fault. */
  readonly involved: readonly string[];
  readonly origin?: Origin;
  /** The check ended before it could get an origin. */
  readonly isCutShort?: boolean;
  /** Whether the edits behind this function have a part in it, where that could be told. */
  readonly alone?: 'agrees' | 'differs';
}
