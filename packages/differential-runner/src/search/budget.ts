import type { Language } from '@confidence-scorer/input-generation';
import type { Effort } from '../contract.js';
import type { Trial } from '../process/executor-pair.js';
import type { Outcome } from '../protocol/outcome.js';

const SCALES: Readonly<Record<Effort, number>> = { quick: 0.25, normal: 1, deep: 8 };

/**
 * Work stands in for time, so that every machine stops at the same input. A unit is about a microsecond on one side:
 * these are the costs of a call, of each object that its outcome holds, and of a step.
 */
const COSTS: Readonly<Record<Language, { call: number; part: number; step: number }>> = {
  javascript: { call: 10, part: 15, step: 0.05 },
  python: { call: 15, part: 30, step: 0.5 },
};

const MAX_INPUTS = 40_000;
const MAX_WORK = 5_000_000;
/** The search ends after this many inputs that reach nothing new, or after this much work on fewer. */
const QUIET_INPUTS = 3000;
const QUIET_WORK = 400_000;
const MIN_QUIET_INPUTS = 200;

/** How much longer than usual to go on without progress. */
export const PERSISTENCE = { found: 0.4, covered: 1, 'helpers-uncovered': 2, uncovered: 5 } as const;

/** One function's budget, which follows its progress. */
export class Budget {
  inputs = 0;
  private work = 0;
  private lastProgress = { inputs: 0, work: 0 };
  private readonly scale: number;
  private readonly maxInputs: number;

  constructor(
    private readonly language: Language,
    effort: Effort = 'normal',
    maxInputs?: number,
  ) {
    this.scale = SCALES[effort];
    this.maxInputs = maxInputs ?? MAX_INPUTS * this.scale;
  }

  spend(trial: Trial): void {
    this.inputs++;
    this.work += this.costOf(trial.base) + this.costOf(trial.head);
  }

  progressed(): void {
    this.lastProgress = { inputs: this.inputs, work: this.work };
  }

  /** How many more inputs may run. */
  get left(): number {
    return this.work >= MAX_WORK * this.scale ? 0 : Math.max(0, this.maxInputs - this.inputs);
  }

  isQuiet(state: keyof typeof PERSISTENCE): boolean {
    const factor = PERSISTENCE[state] * this.scale;
    const inputs = this.inputs - this.lastProgress.inputs;
    const work = this.work - this.lastProgress.work;
    return inputs >= QUIET_INPUTS * factor || (work >= QUIET_WORK * factor && inputs >= MIN_QUIET_INPUTS * factor);
  }

  private costOf({ steps = 0, args, before, later, onResult, calls, effects, state, comparisons }: Outcome): number {
    const { call, part, step } = COSTS[this.language];
    const lists = [args, before, later, onResult, calls, effects];
    const parts = lists.reduce((sum, list) => sum + (list?.length ?? 0), state === undefined ? 0 : 2);
    return call + parts * part + steps * step + (comparisons?.length ?? 0);
  }
}
