import {
  type Circumstance,
  createInputSource,
  type Input,
  type InputSource,
  Population,
  type Signature,
  Variations,
} from '@confidence-scorer/input-generation';
import type { Dialect, Outcome } from '@confidence-scorer/executor-api';
import { ResultShapes } from '../compare/result-shapes.js';
import { apartFromRowOrder, withRowsReversed } from '../database/row-order.js';
import { Tables } from '../database/tables.js';
import { sendsOtherSql } from '../doubts/clients.js';
import { apartFromControl, needsControl } from '../doubts/control.js';
import { judge, type Judgement } from '../doubts/judge.js';
import { Ledger } from '../doubts/ledger.js';
import { Reads } from '../doubts/reads.js';
import { failsOnOneSide, withinImitation } from '../doubts/shortfalls.js';
import { type Typing, typingOf } from '../doubts/typing.js';
import { dialectOf } from '../languages.js';
import { deriveSeed } from '../seeds.js';
import type { Comparable } from '../sessions/comparable.js';
import type { SessionPair, Trial } from '../sessions/session-pair.js';
import type { RunSettings } from '../sessions/session.js';
import type { Sides } from '../sides.js';
import { Explorer } from '../surroundings/explorer.js';
import { isImpossible } from '../surroundings/impossible.js';
import { runSurrounded } from '../surroundings/run-surrounded.js';
import type { Sources } from '../surroundings/sources.js';
import { takesFarMoreSteps } from './cost.js';
import { callableMembers } from './result-members.js';
import { Wants } from './wants.js';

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
  readonly ledger = new Ledger();
  readonly shapes = new ResultShapes();
  readonly tables: Tables;
  source: InputSource;
  typing: Typing;
  steps = STEPS;
  /** Runs the head alone, so that no trial shows a difference. */
  headOnly = false;
  /** A trial in which a step could be taken in only one version. */
  lopsided: Trial | undefined;
  private readonly variations: Variations;
  private readonly explorer: Explorer | undefined;
  private readonly wants: Wants;
  private replies = false;
  private batches = 0;

  constructor(
    readonly target: Comparable,
    readonly pair: SessionPair,
    public signature: Signature,
    readonly seed: number,
    readonly reads = new Reads(),
    /** Without them, only surroundings that an input brings along are used. */
    sources?: Sources,
  ) {
    this.dialect = dialectOf(target.language);
    this.variations = new Variations(signature, target.language, seed);
    this.explorer = sources && new Explorer(sources, this.variations, pair.surroundings);
    this.tables = new Tables(new Population(target.language, seed, () => this.signature));
    this.wants = new Wants(signature);
    this.source = this.makeSource();
    this.typing = typingOf(signature, this.dialect);
  }

  /** Each batch has a random seed of its own, unless the settings name one. */
  async run(inputs: readonly Input[], given: Partial<RunSettings> = {}, pair = this.pair): Promise<Judged[]> {
    if (inputs.length === 0) return [];
    const steps = Math.min(given.steps ?? this.steps, this.steps * this.dialect.costs.mostStepsFactor);
    const settings = { seed: given.seed ?? deriveSeed(this.seed, this.batches++), ...given, steps };
    const run = (some: readonly Input[]) =>
      this.headOnly ? pair.runAlone('head', some, settings) : this.runIn(pair, some, settings);
    const trials = await this.runWithinImitation(inputs, run);
    const explorer = pair === this.pair ? this.explorer : undefined;
    for (const trial of trials) {
      if (explorer?.heeds(trial)) await explorer.hear(trial, async (input) => (await run([input]))[0]);
    }
    if (pair === this.pair) await this.wants.hear(trials, run);
    if (pair === this.pair) this.tables.hear(trials);
    for (const trial of trials) this.reads.add(trial);
    const judged = trials.map((trial): Judged => {
      const { dismissal, differences, notices } = this.judge(trial);
      if (dismissal) this.ledger.note(dismissal);
      if (!dismissal && !this.headOnly) this.shapes.add(trial, differences.length > 0);
      const unrelatedReads = differences.length > 0 ? this.reads.unrelatedIn(trial) : undefined;
      const slower = !dismissal && takesFarMoreSteps(trial);
      return { trial, dismissal, differences, notices: slower ? [...notices, 'steps'] : notices, unrelatedReads };
    });
    if (steps > this.steps) judged.forEach((one) => this.makeRoomFor(one));
    const weighed = await this.excuse(await this.inAnyRowOrder(judged, settings, pair), settings, pair);
    for (const one of weighed) if (!one.dismissal && one.differences.length === 0) this.tables.noteAgreement(one.trial);
    return weighed;
  }

  /** What another pair's head does with inputs that have run before. It is not judged, and teaches the search nothing. */
  async runHeadOf(pair: SessionPair, inputs: readonly Input[], seed: number): Promise<Outcome[]> {
    const settings = { seed, steps: this.steps };
    const isLive = (one: Circumstance): boolean => this.explorer?.isLive(one) === true;
    const trials = inputs.every(({ surroundings = [] }) => surroundings.every(isLive))
      ? await pair.runAlone('head', inputs, settings)
      : await runSurrounded(pair, inputs, isLive, settings);
    return trials.map(({ head }) => head);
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

  /** True if the inputs have changed by what the code was seen to read of them, or of the database. */
  meetWants(): boolean {
    const revised = this.wants.revise(this.signature);
    const hasMoreTables = this.tables.takeGrowth();
    if (!revised) return hasMoreTables;
    this.signature = revised;
    this.source = this.makeSource();
    this.typing = typingOf(revised, this.dialect);
    return true;
  }

  /** False if that was already done. */
  allowHeavyCalls(): boolean {
    if (this.steps > STEPS) return false;
    this.steps *= HEAVY_FACTOR;
    return true;
  }

  private judge(trial: Trial): Judgement {
    const judgement = judge(trial, this.typing);
    if (judgement.differences.length > 0 && trial.base.database && this.tables.readsOtherSchemas(trial))
      return { dismissal: 'other-schema', differences: [], notices: [] };
    if (judgement.differences.length > 0 && sendsOtherSql(trial, this.signature))
      return { dismissal: 'foreign-sql', differences: [], notices: [] };
    const sources = this.explorer?.sources;
    if (judgement.differences.length === 0 || !sources || !isImpossible(trial, sources, this.dialect)) return judgement;
    return { dismissal: 'impossible-surroundings', differences: [], notices: [] };
  }

  /** Only the search changes the surroundings of a running process. What is confirmed was started in them. */
  private runIn(pair: SessionPair, inputs: readonly Input[], settings: RunSettings): Promise<Trial[]> {
    if (!inputs.some(({ surroundings }) => surroundings)) return pair.run(inputs, settings);
    return runSurrounded(pair, inputs, (one) => pair === this.pair && this.explorer?.isLive(one) === true, settings);
  }

  private async runWithinImitation(
    inputs: readonly Input[],
    run: (inputs: readonly Input[]) => Promise<Trial[]>,
  ): Promise<readonly Trial[]> {
    const { imitation } = this.dialect;
    const whole = await run(inputs);
    if (!imitation) return whole;
    const lopsided = whole.filter((trial) => failsOnOneSide(trial, imitation));
    this.lopsided ??= lopsided[0];
    this.ledger.note('lopsided', lopsided.length);
    const runAgain = (shorter: readonly Input[]): Promise<Trial[]> => {
      this.ledger.note('beyond-imitation', shorter.length);
      return run(shorter);
    };
    return (await withinImitation(whole, imitation, runAgain)).map((trial) => {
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
    const { signature, target, seed, replies } = this;
    const source = createInputSource(signature, { language: target.language, seed, replies });
    return this.variations.around(this.tables.population.around(source));
  }

  private async inAnyRowOrder(judged: Judged[], settings: RunSettings, pair: SessionPair): Promise<Judged[]> {
    const doubtful = judged.filter(({ trial, differences }) => differences.length > 0 && withRowsReversed(trial));
    if (doubtful.length === 0) return judged;
    const inputs = doubtful.flatMap(({ trial }) => withRowsReversed(trial) ?? []);
    const reversed = await this.runIn(pair, inputs, { ...settings, trace: false, until: undefined });
    return judged.map((one) => {
      const other = reversed[doubtful.indexOf(one)];
      const left = other && apartFromRowOrder(one, other, this.typing);
      if (left) this.ledger.note('row-order');
      return left ? { trial: one.trial, ...left } : one;
    });
  }

  private async excuse(judged: Judged[], settings: RunSettings, pair: SessionPair): Promise<Judged[]> {
    const doubtful = judged.filter(
      ({ trial, differences }) => differences.length > 0 && needsControl(trial.input, differences),
    );
    if (doubtful.length === 0) return judged;
    const inputs = doubtful.map(({ trial }) => trial.input);
    const controls = await this.runIn(pair, inputs, { ...settings, trace: false, until: undefined, withoutCall: true });
    return judged.map((one) => {
      if (!doubtful.includes(one)) return one;
      const control = controls[doubtful.indexOf(one)];
      const left = apartFromControl(
        one.trial.input,
        one.differences,
        control && judge(control, this.typing).differences,
      );
      if (left.differences.length < one.differences.length) this.ledger.note(left.dismissal ?? 'differs-without-call');
      return { ...one, ...left };
    });
  }
}
