import type { Language } from '@confidence-scorer/input-generation';
import type { Effort } from '../contract.js';
import type { Trial } from '../sessions/session-pair.js';
import { costOfLooking, costOfTrial } from './cost.js';

const SCALES: Readonly<Record<Effort, number>> = { quick: 0.25, normal: 1, deep: 8 };

const MAX_INPUTS = 40_000;
const MAX_WORK = 5_000_000;
/**
 * The search ends after a spell that reaches nothing new: half as long as all before it, within these bounds. Code that
 * took long to explore may have more to show, and code that the first inputs covered seldom has.
 */
const QUIET_INPUTS = { least: 600, most: 3000 };
const QUIET_WORK = { least: 180_000, most: 400_000 };
const MIN_QUIET_INPUTS = 150;
/** A function on top of a large code base reaches new code for ever, so progress earns only this much. */
const IN_ONE_STATE = { inputs: 8000, work: 800_000 };
/** Fewer inputs than these say little, so until they have run the search gets twice the most work. */
const FEW_INPUTS = 64;
/** Where inputs are dear, each way of finding them gets a turn of about this much work, so that all of them get one. */
const WORK_OF_A_TURN = 200_000;
const SMALLEST_TURN = 8;
/** The wall-clock backstop of a whole search, in times that of one call. */
const CALL_TIMEOUTS = 30;
/** So many inputs show what one costs. */
const SAMPLE = 16;

/** How much longer than usual to go on without progress. */
const PERSISTENCE = { found: 0.5, covered: 1, 'helpers-uncovered': 1.5, uncovered: 2.5, 'nothing-valid': 1 } as const;
export type SearchState = keyof typeof PERSISTENCE;

const isSeeking = (state: SearchState): boolean => state === 'uncovered' || state === 'nothing-valid';

/** A caller whose causes have their verdicts needs only enough inputs to run its own changed lines. */
const SHARES = {
  full: { seeking: 1, covered: 1 },
  some: { seeking: 0.25, covered: 0.2 },
  little: { seeking: 0.2, covered: 0.1 },
};
export type Attention = keyof typeof SHARES;

/** One function's budget, which follows its progress. */
export class Budget {
  inputs = 0;
  /** The time at which the search ends whatever is left, since work inside a library is not counted. */
  readonly backstop: number;
  private work = 0;
  private readonly sample = { work: 0, looking: 0 };
  private lastProgress = { inputs: 0, work: 0 };
  private entered: { state?: SearchState; inputs: number; work: number } = { inputs: 0, work: 0 };
  private readonly scale: number;
  private readonly maxInputs: number;

  constructor(
    private readonly language: Language,
    effort: Effort = 'normal',
    maxInputs?: number,
    callTimeoutSeconds = Infinity,
    private readonly attention: Attention = 'full',
  ) {
    this.scale = SCALES[effort];
    this.backstop = performance.now() + callTimeoutSeconds * 1000 * CALL_TIMEOUTS * Math.max(this.scale, 1);
    this.maxInputs = maxInputs ?? MAX_INPUTS * this.scale;
  }

  spend(trial: Trial): void {
    this.inputs++;
    this.work += costOfTrial(trial, this.language);
    if (this.inputs > SAMPLE) return;
    this.sample.work = this.work;
    this.sample.looking += costOfLooking(trial.base, this.language) + costOfLooking(trial.head, this.language);
  }

  /** Whether much of the work goes into looking at objects after the call, so that glances get much further. */
  get favoursGlances(): boolean {
    return !this.ranFew && this.inputs >= SAMPLE && this.sample.looking > this.sample.work / 3;
  }

  get spent(): { inputs: number; work: number; state?: SearchState } {
    return { inputs: this.inputs, work: Math.round(this.work), state: this.entered.state };
  }

  progressed(): void {
    this.lastProgress = { inputs: this.inputs, work: this.work };
  }

  /** How many more inputs may run. */
  get left(): number {
    const most = MAX_WORK * this.scale * (this.ranFew ? 2 : 1);
    return this.work >= most || this.isOverdue ? 0 : Math.max(0, this.maxInputs - this.inputs);
  }

  get isOverdue(): boolean {
    return performance.now() >= this.backstop;
  }

  /** The inputs were so dear that the work ran out after a few. */
  get starved(): boolean {
    return this.ranFew && this.left === 0;
  }

  private get ranFew(): boolean {
    const few = Math.max(SAMPLE, FEW_INPUTS * Math.min(this.scale, 1) * SHARES[this.attention].seeking);
    return this.inputs < Math.min(few, this.maxInputs);
  }

  /** How many inputs like those so far this function's share of that much work pays for. */
  inputsFor(work: number): number {
    const share = work * SHARES[this.attention].seeking;
    return this.work > 0 ? Math.ceil((share * this.inputs) / this.work) : Infinity;
  }

  /** How many inputs make one turn. It shrinks with the budget, which a single turn would otherwise overrun. */
  get turn(): number {
    return Math.max(SMALLEST_TURN, this.inputsFor(WORK_OF_A_TURN * Math.min(this.scale, 1)));
  }

  /** Whether the search has gone on for long enough since it came to this state. */
  isSpent(state: SearchState): boolean {
    const { inputs, work } = this;
    if (state !== this.entered.state) this.entered = { state, inputs, work };
    if (this.ranFew && state !== 'found') return false;
    const factor = this.persistence(state);
    return (
      work - this.entered.work >= IN_ONE_STATE.work * factor ||
      inputs - this.entered.inputs >= IN_ONE_STATE.inputs * factor
    );
  }

  /** The spell is the longest until every changed line has been `exercised`, unless the versions are known to differ. */
  isQuiet(state: SearchState, exercised: boolean): boolean {
    const factor = this.persistence(state);
    const lacksEvidence = !exercised && state !== 'found';
    const spell = ({ least, most }: typeof QUIET_INPUTS, before: number): number =>
      Math.min(most * factor, lacksEvidence ? Infinity : Math.max(least * factor, before / 2));
    const { inputs, work } = this.lastProgress;
    const quiet = this.inputs - inputs;
    if (quiet >= spell(QUIET_INPUTS, inputs)) return true;
    return this.work - work >= spell(QUIET_WORK, work) && quiet >= MIN_QUIET_INPUTS * factor;
  }

  /** Whether only the changed lines still matter, so that new code elsewhere is no reason to go on. */
  isNarrow(state: SearchState): boolean {
    return this.attention === 'little' && !isSeeking(state);
  }

  private persistence(state: SearchState): number {
    const { seeking, covered } = SHARES[this.attention];
    return PERSISTENCE[state] * this.scale * (isSeeking(state) ? seeking : covered);
  }
}
