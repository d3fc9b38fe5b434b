import { type Dialect, hasTag, type Result } from '@confidence-scorer/executor-api';
import type { Input } from '@confidence-scorer/input-generation';
import type { Notice } from '../compare/difference.js';
import { crashed, type Dismissal, type Judgement } from '../compare/judge.js';
import { isPlain } from '../confirm/history.js';
import type { Trial } from '../sessions/session-pair.js';
import { Coverage } from './coverage.js';

/** Why a trial does not count towards a pass. */
export type Doubt = Dismissal | 'crash';

const MAX_REPEATABLE = 8;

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
  /** Plain calls that gave a list or an object, one for each path through the head. */
  private readonly byPath = new Map<number, Input>();

  constructor(private readonly dialect: Dialect) {}

  get repeatable(): Input[] {
    return [...this.byPath.values()];
  }

  add(trial: Trial, judgement: Judgement): void {
    for (const notice of judgement.notices) if (!this.notices.has(notice)) this.notices.set(notice, trial.input);
    const doubt = judgement.dismissal ?? doubtOf(trial.base.result, this.dialect);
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
    this.noteIfRepeatable(trial);
  }

  private noteIfRepeatable({ input, head: { result, path } }: Trial): void {
    if (this.byPath.size >= MAX_REPEATABLE || this.byPath.has(path) || result.kind !== 'returned') return;
    if (typeof result.value === 'object' && result.value !== null && isPlain(input)) this.byPath.set(path, input);
  }
}

function doubtOf(result: Result, { errors }: Dialect): Doubt | undefined {
  if (crashed(result)) return 'crash';
  if (result.kind !== 'threw') return undefined;
  const classes = hasTag(result.error, 'error') ? result.error.classes : [];
  return classes.some((name) => errors.missingSurroundings.includes(name)) ? 'crash' : undefined;
}
