import { createInputSource, type Input, type InputSource, type Signature } from '@confidence-scorer/input-generation';
import type { Dialect } from '@confidence-scorer/executor-api';
import { type Difference, fingerprint, isIndirect, partOf } from '../compare/difference.js';
import { MAX_MISMATCHES } from '../compare/equality.js';
import { judge, type Judgement } from '../compare/judge.js';
import { dialectOf } from '../languages.js';
import { deriveSeed } from '../seeds.js';
import type { Comparable } from '../sessions/comparable.js';
import type { SessionPair, Trial } from '../sessions/session-pair.js';
import type { RunSettings } from '../sessions/session.js';
import type { Sides } from '../sides.js';
import { takesFarMoreSteps } from './cost.js';
import { callableMembers, type Typing, typingOf } from './domain.js';
import { doubtTheWorld } from './doubts.js';
import { Reads } from './reads.js';
import { failsOnOneSide, withinImitation } from './shortfalls.js';

export interface Judged extends Judgement {
  readonly trial: Trial;
  /** Set where the differences may rest on answers that have nothing to do with each other. */
  readonly unrelatedReads?: Sides<readonly string[]>;
}

/** Loop turns and calls for one input: far above what a small input needs, and cheap to run out of. */
const STEPS = 50_000;
/** For code that needs more than that whatever its input. */
const HEAVY_FACTOR = 100;

/** Runs one function's inputs and judges them. */
export class Trials {
  readonly dialect: Dialect;
  source: InputSource;
  typing: Typing;
  steps = STEPS;
  /** Runs the head alone, so that no trial shows a difference. */
  headOnly = false;
  /** A trial in which a step could be taken in only one version. */
  lopsided: Trial | undefined;
  private replies = false;
  private batches = 0;

  constructor(
    readonly target: Comparable,
    readonly pair: SessionPair,
    private signature: Signature,
    readonly seed: number,
    readonly reads = new Reads(),
  ) {
    this.dialect = dialectOf(target.language);
    this.source = this.makeSource();
    this.typing = typingOf(signature, this.dialect);
  }

  /** Each batch has a random seed of its own, unless the settings name one. */
  async run(inputs: readonly Input[], given: Partial<RunSettings> = {}, pair = this.pair): Promise<Judged[]> {
    if (inputs.length === 0) return [];
    const steps = Math.min(given.steps ?? this.steps, this.steps * this.dialect.costs.mostStepsFactor);
    const settings = { seed: given.seed ?? deriveSeed(this.seed, this.batches++), ...given, steps };
    const run = (some: readonly Input[]) => (this.headOnly ? pair.runHead(some, settings) : pair.run(some, settings));
    const trials = await this.runWithinImitation(inputs, run);
    for (const trial of trials) this.reads.add(trial);
    const judged = trials.map((trial): Judged => {
      const { dismissal, differences, notices } = doubtTheWorld(trial, judge(trial, this.typing), this.dialect);
      const unrelatedReads = differences.length > 0 ? this.reads.unrelatedIn(trial) : undefined;
      const slower = !dismissal && takesFarMoreSteps(trial);
      return { trial, dismissal, differences, notices: slower ? [...notices, 'steps'] : notices, unrelatedReads };
    });
    if (steps > this.steps) judged.forEach((one) => this.makeRoomFor(one));
    return this.excuse(judged, settings, pair);
  }

  /** Takes in what a trial shows of the function's needs. True if the inputs have changed by it. */
  learn({ base }: Trial): boolean {
    const { result, effects } = base;
    const asks = !this.replies && effects?.some(({ kind }) => kind === 'request' || kind === 'subprocess') === true;
    const foreseen = result.kind !== 'returned' || Boolean(this.signature.resultMembers?.length);
    const resultMembers = foreseen || typeof result.value !== 'object' ? [] : callableMembers(result.value);
    if (!asks && resultMembers.length === 0) return false;
    this.replies ||= asks;
    if (resultMembers.length > 0) this.signature = { ...this.signature, resultMembers };
    this.source = this.makeSource();
    this.typing = typingOf(this.signature, this.dialect);
    return true;
  }

  /** False if that was already done. */
  allowHeavyCalls(): boolean {
    if (this.steps > STEPS) return false;
    this.steps *= HEAVY_FACTOR;
    return true;
  }

  private async runWithinImitation(
    inputs: readonly Input[],
    run: (inputs: readonly Input[]) => Promise<Trial[]>,
  ): Promise<readonly Trial[]> {
    const { imitation } = this.dialect;
    const whole = await run(inputs);
    if (!imitation) return whole;
    this.lopsided ??= whole.find((trial) => failsOnOneSide(trial, imitation));
    return (await withinImitation(whole, imitation, run)).map((trial) => {
      const head = imitation.withoutFalseGaps(trial.base, trial.head);
      return head === trial.head ? trial : { ...trial, head };
    });
  }

  /** A suspected hang, shrunk, has come to an end. If it lies far past the limit, no input on its path is within it. */
  private makeRoomFor({ trial: { base, head }, dismissal, differences }: Judged): void {
    const needed = Math.max(base.steps ?? 0, head.steps ?? 0);
    const fits = needed > 2 * this.steps && needed < STEPS * HEAVY_FACTOR;
    if (fits && !dismissal && differences.length === 0) this.steps = needed + STEPS;
  }

  private makeSource(): InputSource {
    return createInputSource(this.signature, {
      language: this.target.language,
      seed: this.seed,
      replies: this.replies,
    });
  }

  /** A function is not blamed for what differs without it too: a sequence of calls, or an argument as it was built. */
  private async excuse(judged: Judged[], settings: RunSettings, pair: SessionPair): Promise<Judged[]> {
    const doubtful = judged.filter(({ trial: { input }, differences }) =>
      differences.some((part) => showsLater(part, input) || showsInBuiltArgument(part, input)),
    );
    if (doubtful.length === 0) return judged;
    const inputs = doubtful.map(({ trial }) => trial.input);
    const controls = await pair.run(inputs, { ...settings, trace: false, until: undefined, withoutCall: true });
    return judged.map((one) => {
      if (!doubtful.includes(one)) return one;
      const control = controls[doubtful.indexOf(one)];
      const anyway = control && judge(control, this.typing).differences;
      const differsLater = anyway?.some((part) => !isInArgument(part)) ?? true;
      const differences = one.differences.filter((part) => !differsLater || !showsLater(part, one.trial.input));
      return apartFrom(anyway?.filter(isInArgument) ?? [], { ...one, differences });
    });
  }
}

/** Leaves out the parts of arguments that differ as built. The rest has agreed only if the call left those alone. */
function apartFrom(asBuilt: readonly Difference[], judged: Judged): Judged {
  const [parts, prints] = [new Set(asBuilt.map(partOf)), new Set(asBuilt.map(fingerprint))];
  const differences = judged.differences.filter((part) => !parts.has(partOf(part)));
  const mayHideMore =
    asBuilt.length >= MAX_MISMATCHES || judged.differences.some((part) => !prints.has(fingerprint(part)));
  return { ...judged, differences, ...(differences.length === 0 && mayHideMore && { dismissal: 'diverged' }) };
}

function showsLater(difference: Difference, input: Input): boolean {
  const isOnResult = 'area' in difference && difference.area === 'onResult';
  return input.receiver !== undefined && !isOnResult && isIndirect(difference, input);
}

function isInArgument(difference: Difference): boolean {
  return 'area' in difference && difference.area === 'argument';
}

/** Plain data starts out alike on both sides. What each revision's own code builds may not. */
function showsInBuiltArgument(difference: Difference, { args, kwargs }: Input): boolean {
  return isInArgument(difference) && JSON.stringify([args, kwargs]).includes('"module":');
}
