import type { Input } from '@confidence-scorer/input-generation';
import type { Notice } from '../compare/difference.js';
import { hasTag } from '../compare/equality.js';
import { crashed, type Dismissal, isBlind, type Judgement } from '../compare/judge.js';
import type { Trial } from '../process/executor-pair.js';
import type { Result } from '../protocol/outcome.js';
import { Coverage } from './coverage.js';

/** Why a trial does not count towards a pass. */
export type Doubt = Dismissal | 'crash' | 'blind';

/** Errors that say that the code lacks something of its surroundings, whatever the input. */
const MISSING_SURROUNDINGS = ['ReferenceError', 'NameError', 'ImportError'];

/** What the trials that showed no difference are worth. A pass is earned from this alone. */
export class Evidence {
  readonly coverage = new Coverage();
  agreed = 0;
  /** Of those that agreed, how many did so without throwing. */
  returned = 0;
  /** The first trial that threw alike on both sides. */
  thrown: Trial | undefined;
  readonly doubts = new Map<Doubt, { count: number; readonly first: Trial }>();
  readonly notices = new Map<Notice, Input>();

  add(trial: Trial, judgement: Judgement): void {
    for (const notice of judgement.notices) if (!this.notices.has(notice)) this.notices.set(notice, trial.input);
    const doubt = judgement.dismissal ?? doubtOf(trial.base.result);
    if (doubt) {
      const entry = this.doubts.get(doubt) ?? { count: 0, first: trial };
      entry.count++;
      this.doubts.set(doubt, entry);
      return;
    }
    this.agreed++;
    if (trial.base.result.kind === 'threw') this.thrown ??= trial;
    else this.returned++;
    this.coverage.add(trial);
  }
}

function doubtOf(result: Result): Doubt | undefined {
  if (crashed(result)) return 'crash';
  if (result.kind !== 'threw') return isBlind(result) ? 'blind' : undefined;
  const classes = hasTag(result.error, 'error') ? result.error.classes : [];
  return classes.some((name) => MISSING_SURROUNDINGS.includes(name)) ? 'crash' : undefined;
}
