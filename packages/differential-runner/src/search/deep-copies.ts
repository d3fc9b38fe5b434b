import { isSharing } from '../compare/difference.js';
import { sameValue } from '../compare/equality.js';
import type { Trial } from '../sessions/session-pair.js';
import type { Judged, Trials } from './trials.js';

const MAX_SUSPECTS = 3;

/**
 * One result that shares nothing does not make the base a deep copy: `items.filter(…)` shares nothing with an empty
 * list. So a newly shared part is a notice until the search has seen what the base does on all its inputs.
 */
export class DeepCopies {
  private readonly suspects: Judged[] = [];
  private neverShares = true;
  private alwaysCopies = true;

  /** `saysSo`: the base's source makes a deep copy by name, so that it counts even if it is then edited. */
  constructor(
    private readonly trials: Pick<Trials, 'dialect' | 'ledger'>,
    private readonly saysSo: boolean,
  ) {}

  /** The trials in which a deep copy has turned shallow, as far as all trials so far tell. */
  get lost(): readonly Judged[] {
    return this.neverShares && (this.saysSo || this.alwaysCopies) ? this.suspects : [];
  }

  /** Gives the trial with a notice in place of such a difference. */
  setAside(judged: Judged): Judged {
    if (!judged.dismissal && this.neverShares) this.learn(judged.trial);
    if (!judged.differences.some(isSharing)) return judged;
    this.trials.ledger.note('may-share');
    if (this.suspects.length < MAX_SUSPECTS) this.suspects.push(judged);
    return { ...judged, differences: [], notices: [...judged.notices, 'shared-argument'] };
  }

  private learn({ input, base: { result, shares, args = [], state } }: Trial): void {
    if (shares) this.neverShares = false;
    if (!this.alwaysCopies || result.kind !== 'returned' || input.later) return;
    const originals = state === undefined ? args : [state, ...args];
    if (originals.length > 0)
      this.alwaysCopies = originals.some((one) => sameValue(result.value, one, this.trials.dialect));
  }
}
