import { statusIn } from '@confidence-scorer/executor-api';
import type { Input } from '@confidence-scorer/input-generation';
import type { Notice } from '../compare/difference.js';
import { doubtAt } from '../doubts/consult.js';
import type { Judgement } from '../doubts/judge.js';
import { type DoubtName, DOUBTS } from '../doubts/table.js';
import type { Trial } from '../sessions/session-pair.js';
import { Coverage } from './coverage.js';
import { isPlain } from './inputs.js';
import type { Trials } from './trials.js';

const MAX_REPEATABLE = 8;

/** Of the ways in which a route refuses, the one that came furthest says most of why no request succeeded. */
const depthOf = ({ base }: Trial): number => (statusIn(base.result) ? (base.features?.length ?? 0) : 0);

/** What the trials that showed no difference are worth. A pass is earned from this alone. */
export class Evidence {
  readonly coverage = new Coverage();
  agreed = 0;
  /** Of those that agreed, how many did so without throwing. */
  returned = 0;
  /** The first trial that threw alike on both sides. */
  thrown: Trial | undefined;
  /** Why the others do not count. All gaps in the world around the code are under `stand-in-gap`. */
  readonly doubts = new Map<DoubtName, { count: number; readonly first: Trial }>();
  readonly notices = new Map<Notice, Input>();
  onAgreement?: (trial: Trial) => void;
  /** Plain calls that gave a list or an object, one for each path through the head. */
  private readonly byPath = new Map<number, Input>();

  constructor(private readonly trials: Pick<Trials, 'typing' | 'ledger'>) {}

  get repeatable(): Input[] {
    return [...this.byPath.values()];
  }

  add(trial: Trial, judgement: Judgement): void {
    for (const notice of judgement.notices) if (!this.notices.has(notice)) this.notices.set(notice, trial.input);
    const name = judgement.dismissal ?? doubtAt('onAgreement', trial, this.trials.typing);
    if (name) {
      if (!judgement.dismissal) this.trials.ledger.note(name);
      const doubt = DOUBTS[name].isGap ? 'stand-in-gap' : name;
      const entry = this.doubts.get(doubt) ?? { count: 0, first: trial };
      entry.count++;
      this.doubts.set(doubt, entry);
      return;
    }
    this.agreed++;
    // A route that refuses every request has shown as little as a function that throws on every input.
    if (trial.base.result.kind !== 'threw' && (statusIn(trial.base.result) ?? 0) < 400) this.returned++;
    else if (!this.thrown || depthOf(trial) > depthOf(this.thrown)) this.thrown = trial;
    this.coverage.add(trial);
    this.noteIfRepeatable(trial);
    this.onAgreement?.(trial);
  }

  private noteIfRepeatable({ input, head: { result, path } }: Trial): void {
    if (this.byPath.size >= MAX_REPEATABLE || this.byPath.has(path) || result.kind !== 'returned') return;
    if (typeof result.value === 'object' && result.value !== null && isPlain(input)) this.byPath.set(path, input);
  }
}
