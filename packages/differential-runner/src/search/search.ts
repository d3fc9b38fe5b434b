import type { Comparison, Input } from '@confidence-scorer/input-generation';
import { randomSource } from '../seeds.js';
import type { Budget, SearchState } from './budget.js';
import { Corpus } from './corpus.js';
import { sitesRun } from './coverage.js';
import { DeepCopies } from './deep-copies.js';
import { Evidence } from './evidence.js';
import { Exercise } from './exercise.js';
import type { Goal } from './goals.js';
import { comparisonsOf, type Directions } from './guide.js';
import { Handles } from './handles.js';
import type { Investigator } from './investigation.js';
import { Oversized } from './oversized.js';
import type { Judged, Trials } from './trials.js';

const FIRST_BATCH = 16;
const LARGEST_BATCH = 256;
const FRESH_SHARE = 0.35;
/** Inputs for steering from one corpus entry, and how many entries are steered between two random batches. */
const STEERING_BUDGET = 64;
const STEERINGS_PER_ROUND = 4;
/** Each one costs the wall-clock backstop and a restart. */
const MAX_INTERRUPTIONS = 2;
/** Where this many inputs in a row hang on both sides, the function gets more steps once, and then no more inputs. */
const HOPELESS_HANGS = 48;
const HOPELESS_HEAVY_HANGS = 3;
/** Of the glances that run changed code and show nothing new, one in this many is followed by a full run. */
const GLANCES_PER_LOOK = 4;
/** Once a module's state differs, calls that change it show nothing more until both sides start again. */
const FRESH_STARTS = 3;

/** Edge values, then guided random inputs until they stop reaching new code, then exotic ones. */
export class Search {
  readonly evidence: Evidence;
  readonly corpus: Corpus;
  private readonly random: () => number;
  private readonly oversized = new Oversized();
  private readonly handles = new Handles();
  private readonly copies: DeepCopies;
  private readonly exercise: Exercise;
  private freshStarts = FRESH_STARTS;
  private batch = FIRST_BATCH;
  private sweepAgain = true;
  private unswept: Input[] = [];
  private hangsLeft = HOPELESS_HANGS;
  private everEnded = false;
  private nearGlances = 0;
  private changedSitesReached = 0;

  constructor(
    private readonly trials: Trials,
    private readonly guide: Directions,
    private readonly budget: Budget,
    private readonly investigator: Investigator,
    copiesDeeply = false,
  ) {
    this.evidence = new Evidence(trials);
    this.copies = new DeepCopies(trials, copiesDeeply);
    this.exercise = new Exercise(guide);
    this.random = randomSource(trials.seed);
    this.corpus = new Corpus(guide.changedSites, this.random);
  }

  async run(): Promise<void> {
    while (this.mayGoOn() && !this.budget.isSpent(this.state())) {
      if (this.isNarrow() && this.budget.isQuiet(this.state(), true)) break;
      if (this.sweepAgain || this.unswept.length > 0) await this.sweep();
      else if (this.isDone()) break;
      else await this.round();
      await this.followQueries();
      if (this.trials.meetWants()) this.sweepAgain = true;
      const handedOn = this.handles.take();
      if (handedOn.length > 0 && this.mayGoOn()) await this.try(handedOn);
    }
    await this.tryTwice();
    await this.investigator.examine(this.copies.lost);
    this.investigator.review();
    if (this.investigator.wantsExotics) await this.tryExotics();
  }

  /** In place of `run`: only these inputs. */
  async runThrough(inputs: Iterable<Input>): Promise<void> {
    const left = [...inputs];
    while (left.length > 0 && this.mayGoOn() && !this.budget.isSpent(this.state())) {
      await this.compare(left.splice(0, Math.min(this.nextBatch(), this.budget.left)));
    }
    this.investigator.review();
  }

  /** After `run`: these inputs too, whatever is left of the budget. */
  async runAlso(inputs: readonly Input[]): Promise<void> {
    await this.compare(inputs);
    this.investigator.review();
  }

  private mayGoOn(): boolean {
    const stuck = this.trials.pair.interruptions >= MAX_INTERRUPTIONS || this.hangsLeft <= 0;
    return this.budget.left > 0 && !stuck && !this.investigator.satisfied;
  }

  private isDone(): boolean {
    const state = this.state();
    // An entry that was never steered may be one comparison away from the changed code.
    return this.budget.isQuiet(state, this.exercise.isEnough) && (state === 'found' || !this.corpus.awaitsSteering);
  }

  private isNarrow(): boolean {
    return this.evidence.returned > 0 && this.budget.isNarrow(this.state());
  }

  private state(): SearchState {
    const unreached = (goals: readonly Goal[]): boolean =>
      goals.some(({ need, site }) => need === 'required' && !this.corpus.sites.has(site));
    if (this.investigator.findings.length > 0) return unreached(this.guide.goals) ? 'covered' : 'found';
    if (this.evidence.agreed === 0) return 'nothing-valid';
    if (unreached(this.guide.goals)) return 'uncovered';
    return unreached(this.guide.helperGoals) || this.evidence.returned === 0 ? 'helpers-uncovered' : 'covered';
  }

  private async sweep(): Promise<void> {
    if (this.sweepAgain) this.unswept = [...this.trials.source.sweep()];
    this.sweepAgain = false;
    await this.try(this.unswept.splice(0, this.nextBatch()));
    const hadTwoTurns = this.budget.inputs > 2 * this.budget.turn;
    if (hadTwoTurns && this.unswept.length > 0 && !this.sweepAgain) await this.round();
  }

  private async round(): Promise<void> {
    const steerings = Math.min(STEERINGS_PER_ROUND, this.budget.turn / STEERING_BUDGET);
    for (let count = 0; count < steerings && this.mayGoOn(); count++) {
      // Once all entries have had their turn, a mutant of one brings other values to the same comparisons.
      const entry = this.corpus.nextToSteer() ?? (count === 0 ? this.mutant() : undefined);
      if (!entry) break;
      await this.steer(entry);
    }
    const next = (): Input => (this.random() < FRESH_SHARE ? undefined : this.mutant()) ?? this.trials.source.draw();
    if (!this.mayGoOn()) return;
    const inputs = Array.from({ length: this.nextBatch() }, next);
    // Only chance inputs are held back: a constant of the code's, or a steered value, may be a limit that changed.
    const modest = inputs.filter((input) => !this.oversized.has(input));
    await this.try(modest.length > 0 ? modest : inputs.slice(0, 1));
  }

  /** Each query that comes to meet a row may lead on to another that meets none. */
  private async followQueries(): Promise<void> {
    const { population } = this.trials.tables;
    while (population.hasFollowUps && this.mayGoOn() && !this.budget.isSpent(this.state())) {
      await this.try(population.takeFollowUps(FIRST_BATCH));
    }
  }

  private mutant(): Input | undefined {
    const [input, other] = [this.corpus.pick(), this.corpus.pick()];
    return input && other && this.trials.source.mutate(input, other);
  }

  private async steer(entry: Input): Promise<void> {
    const trace = async (inputs: readonly Input[]): Promise<Comparison[][]> => {
      const judged = this.mayGoOn() ? await this.try(inputs, true) : [];
      const traces = new Map(judged.map(({ trial }) => [trial.input, comparisonsOf(trial)]));
      return inputs.map((input) => traces.get(input) ?? []);
    };
    // What it returns has already run, since it traces all that it tries.
    await this.trials.source.steer(entry, trace, this.guide.priority, Math.min(STEERING_BUDGET, 2 * this.budget.turn));
  }

  /** A cache that hands out one list to all its callers shows only when a call is repeated. */
  private async tryTwice(): Promise<void> {
    if (!this.mayGoOn()) return;
    const twice = (input: Input): Input => ({ ...input, earlier: [{ args: input.args, kwargs: input.kwargs }] });
    await this.compare(this.evidence.repeatable.map(twice).slice(0, this.budget.left));
  }

  private async tryExotics(): Promise<void> {
    const { near, valid } = this.corpus;
    const around = near.length > 0 ? near : valid;
    if (around.length === 0 || !this.mayGoOn()) return;
    await this.compare(
      [...this.trials.source.exotics(around)].slice(0, Math.min(2 * this.budget.turn, this.budget.left)),
    );
  }

  private nextBatch(): number {
    // Until some input has ended, each costs the whole step limit.
    const size = this.everEnded ? this.batch : Math.min(this.batch, this.hangsLeft);
    this.batch = Math.min(this.batch * 2, LARGEST_BATCH);
    return Math.min(size, this.budget.turn);
  }

  private async try(inputs: readonly Input[], trace = false): Promise<Judged[]> {
    const affordable = inputs.slice(0, this.budget.left);
    const isSeeking = this.state() === 'uncovered' || this.evidence.returned === 0;
    if (!isSeeking || !this.budget.favoursGlances) return this.compare(affordable, trace);
    const glanced = await this.trials.run(affordable, { trace, glance: true, until: this.budget.backstop });
    // These run even where the glances have spent the budget, or a difference could be seen and then lost.
    await this.compare(glanced.filter((one) => this.deservesLook(one)).map(({ trial }) => trial.input));
    return glanced;
  }

  /** A glance is no evidence: it only shows the way, and which inputs are worth comparing. */
  private deservesLook(glance: Judged): boolean {
    const { trial, dismissal, differences } = glance;
    const isNew = this.absorb(glance);
    if (dismissal) return false;
    if (differences.length > 0 || (trial.base.result.kind === 'returned' && this.evidence.returned === 0)) return true;
    const run = sitesRun(trial);
    const changed = this.guide.goals.filter(({ site }) => run.has(site));
    if (changed.some(({ site }) => !this.evidence.coverage.sites.has(site))) return true;
    return changed.length > 0 && (isNew || this.nearGlances++ % GLANCES_PER_LOOK === 0);
  }

  /** True if it reached something new. */
  private absorb(judged: Judged): boolean {
    const { trial, dismissal } = judged;
    this.budget.spend(trial);
    this.noteHang(judged);
    this.oversized.add(trial);
    if (!dismissal) this.handles.add(trial);
    if (!this.corpus.offer(trial, !dismissal)) return false;
    const reached = this.guide.changedSites.filter((site) => this.corpus.sites.has(site)).length;
    if (reached > this.changedSitesReached || !this.isNarrow()) this.budget.progressed();
    this.changedSitesReached = reached;
    if (!dismissal && this.trials.learn(trial)) this.sweepAgain = true;
    return true;
  }

  private async compare(inputs: readonly Input[], trace = false): Promise<Judged[]> {
    const run = await this.trials.run(inputs, { trace, until: this.budget.backstop });
    const judged = run.map((one) => this.copies.setAside(one));
    for (const one of judged) {
      this.absorb(one);
      if (!one.dismissal) this.exercise.add(one.trial);
      if (one.differences.length === 0) this.evidence.add(one.trial, one);
    }
    for (const { trial } of await this.investigator.examine(judged)) {
      this.corpus.favour(trial.input);
      if (!this.isNarrow()) this.budget.progressed();
    }
    const isPolluted = judged.some(({ dismissal, trial }) => dismissal === 'diverged' && trial.base.module);
    if (isPolluted && this.freshStarts-- > 0) await this.trials.pair.stop();
    // What only an exotic input shows is a notice, and the lines that only such an input reaches have run.
    for (const { trial, differences } of this.investigator.doubted.has('exotic') ? judged : []) {
      if (differences.length > 0 && this.trials.source.isExotic(trial.input)) this.evidence.coverage.add(trial);
    }
    return judged;
  }

  private noteHang({ dismissal }: Judged): void {
    if (this.everEnded) return;
    if (dismissal !== 'both-hang') {
      this.everEnded = true;
      this.hangsLeft = HOPELESS_HANGS;
    } else if (--this.hangsLeft === 0 && this.trials.allowHeavyCalls()) {
      this.hangsLeft = HOPELESS_HEAVY_HANGS;
      this.sweepAgain = true;
    }
  }
}
