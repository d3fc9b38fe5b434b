import type { Outcome } from '@confidence-scorer/executor-api';
import type { Difference } from '../compare/difference.js';
import type { Domain } from '../compare/findings.js';
import type { Comparison } from '../compare/outcomes.js';
import type { Sides } from '../sides.js';
import type { Typing } from './typing.js';

/** What is known of a trial at each stage at which the table is asked. */
export interface Facts {
  readonly beforeComparing: Domain;
  readonly afterComparing: { readonly domain: Domain; readonly comparison: Comparison };
  /** The versions showed no difference. Does that count towards a pass? */
  readonly onAgreement: Domain;
  readonly onDifference: {
    readonly typing: Typing;
    readonly differences: readonly Difference[];
    /** Exotic inputs do not count, and this is one. */
    readonly isExotic: boolean;
  };
  /** Fresh processes did not confirm the difference: it was `gone`, or was another in each. */
  readonly unconfirmed: { readonly found: 'gone' | 'moving'; readonly isHang: boolean };
}

export type Stage = keyof Facts;

/** Whether a doubt applies. */
export type Rule<S extends Stage> = (trial: Sides<Outcome>, facts: Facts[S]) => boolean;

/** Why a difference, or an agreement, may not count. */
export interface Doubt {
  /** `dismiss` drops the trial or the difference, `notice` tells of it, and `inconclusive` also bars a pass. */
  readonly effect: 'dismiss' | 'notice' | 'inconclusive';
  /** A clause about one trial. */
  readonly reason: string;
  readonly remedy?: string;
  /** Its rule at each stage that can tell. A doubt that takes other trials to tell has none, and says who raises it. */
  readonly rules?: { readonly [S in Stage]?: Rule<S> };
  /** What a report says in place of `reason`, around an example. */
  readonly report?: (...shown: string[]) => string;
  /** Of a function that it leaves without a verdict; by default `inconclusive`. */
  readonly status?: 'skipped' | 'error';
  /** The world around the code fell short. Such doubts are counted together. */
  readonly isGap?: boolean;
  /** The trial's notices are worth nothing either. */
  readonly voidsNotices?: boolean;
}
