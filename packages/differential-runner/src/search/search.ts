import type { Comparison, Input } from '@confidence-scorer/input-generation';
import type { Investigator } from '../confirm/investigator.js';
import type { RunSettings } from '../process/executor.js';
import { randomSource } from '../seeds.js';
import type { Budget, SearchState } from './budget.js';
import { Corpus } from './corpus.js';
import { sitesRun } from './coverage.js';
import { Evidence } from './evidence.js';
import type { Goal } from './goals.js';
import { comparisonsOf, type Directions } from './guide.js';
import { Oversized } from './oversized.js';
import type { Judged, Trials } from './trials.js';

const FIRST_BATCH = 16;
const LARGEST_BATCH = 256;
/** Where inputs are dear, each way of finding them gets a turn of about this much work, so that all of them get one. */
const WORK_OF_A_TURN = 200_000;
const SMALLEST_TURN = 8;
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

/** Edge values, then guided random inputs until they stop reaching new code, then exotic ones. */
export class Search {
  readonly evidence = new Evidence();
  readonly corpus: Corpus;
  private readonly random: () => number;
  private readonly oversized = new Oversized();
  private batch = FIRST_BATCH;
  private sweepAgain = true;
  private unswept: Input[] = [];
  private hangsLeft = HOPELESS_HANGS;
  private everEnded = false;
  private nearGlances = 0;

  constructor(
    private readonly trials: Trials,
    private readonly guide: Directions,
    private readonly budget: Budget,
    private readonly investigator: Investigator,
  ) {
    this.random = randomSource(trials.seed);
    this.corpus = new Corpus(guide.changedSites, this.random);
  }

  async run(): Promise<void> {
    while (this.mayGoOn() && !this.budget.isSpent(this.state())) {
      if (this.sweepAgain || this.unswept.length > 0) await this.sweep();
      else if (this.isDone()) break;
      else await this.round();
    }
    this.investigator.review();
    if (this.investigator.findings.length === 0) await this.tryExotics();
  }

  /** In place of `run`: only these inputs. */
  async runThrough(inputs: Iterable<Input>): Promise<void> {
    const left = [...inputs];
    while (left.length > 0 && this.mayGoOn() && !this.budget.isSpent(this.state())) {
      await this.compare(left.splice(0, this.nextBatch()));
    }
    this.investigator.review();
  }

  private mayGoOn(): boolean {
    const stuck = this.trials.pair.interruptions >= MAX_INTERRUPTIONS || this.hangsLeft <= 0;
    return this.budget.left > 0 && !stuck && !this.investigator.satisfied;
  }

  private isDone(): boolean {
    const state = this.state();
    // An entry that was never steered may be one comparison away from the changed code.
    return this.budget.isQuiet(state) && (state === 'found' || !this.corpus.awaitsSteering);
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
    const hadTwoTurns = this.budget.inputs > 2 * this.turn;
    if (hadTwoTurns && this.unswept.length > 0 && !this.sweepAgain) await this.round();
  }

  private async round(): Promise<void> {
    const steerings = Math.min(STEERINGS_PER_ROUND, this.turn / STEERING_BUDGET);
    for (let count = 0; count < steerings && this.mayGoOn(); count++) {
      // Once all entries have had their turn, a mutant of one brings other values to the same comparisons.
      const entry = this.corpus.nextToSteer() ?? (count === 0 ? this.mutant() : undefined);
      if (!entry) break;
      await this.steer(entry);
    }
    const next = (): Input => (this.random() < FRESH_SHARE ? undefined : this.mutant()) ?? this.trials.source.draw();
    if (this.mayGoOn()) await this.try(Array.from({ length: this.nextBatch() }, next));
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
    await this.trials.source.steer(entry, trace, this.guide.priority, Math.min(STEERING_BUDGET, 2 * this.turn));
  }

  private async tryExotics(): Promise<void> {
    const { near, valid } = this.corpus;
    const around = near.length > 0 ? near : valid;
    if (around.length === 0 || !this.mayGoOn()) return;
    await this.compare([...this.trials.source.exotics(around)].slice(0, 2 * this.turn));
  }

  private nextBatch(): number {
    // Until some input has ended, each costs the whole step limit.
    const size = this.everEnded ? this.batch : Math.min(this.batch, this.hangsLeft);
    this.batch = Math.min(this.batch * 2, LARGEST_BATCH);
    return Math.min(size, this.turn);
  }

  /** How many inputs make one turn. */
  private get turn(): number {
    return Math.max(SMALLEST_TURN, this.budget.inputsFor(WORK_OF_A_TURN));
  }

  private async try(inputs: readonly Input[], trace = false): Promise<Judged[]> {
    const isSeeking = this.state() === 'uncovered' || this.evidence.returned === 0;
    if (!isSeeking || !this.budget.favoursGlances) return this.compare(inputs, trace);
    const glanced = await this.runWithinBudget(inputs, { trace, glance: true });
    await this.compare(glanced.filter((one) => this.deservesLook(one)).map(({ trial }) => trial.input));
    return glanced;
  }

  /** A glance is no evidence: it only shows the way, and which inputs are worth comparing. */
  private deservesLook(glance: Judged): boolean {
    const { trial, dismissal, differences } = glance;
    this.absorb(glance);
    if (dismissal) return false;
    const run = sitesRun(trial);
    const changed = this.guide.goals.filter(({ site }) => run.has(site));
    if (differences.length > 0 || changed.some(({ site }) => !this.evidence.coverage.sites.has(site))) return true;
    if (trial.base.result.kind === 'returned' && this.evidence.returned === 0) return true;
    return changed.length > 0 && this.nearGlances++ % GLANCES_PER_LOOK === 0;
  }

  private async runWithinBudget(inputs: readonly Input[], settings: Partial<RunSettings>): Promise<Judged[]> {
    const affordable = inputs.filter((input) => !this.oversized.has(input)).slice(0, this.budget.left);
    // One that is left out still counts, so that a search of nothing else comes to its end.
    if (affordable.length === 0 && inputs.length > 0) this.budget.skip();
    return this.trials.run(affordable, { ...settings, until: this.budget.backstop });
  }

  private absorb(judged: Judged): void {
    const { trial, dismissal } = judged;
    this.budget.spend(trial);
    this.noteHang(judged);
    this.oversized.add(trial);
    if (!this.corpus.offer(trial, !dismissal)) return;
    this.budget.progressed();
    if (!dismissal && this.trials.learn(trial)) this.sweepAgain = true;
  }

  private async compare(inputs: readonly Input[], trace = false): Promise<Judged[]> {
    const judged = await this.runWithinBudget(inputs, { trace });
    for (const one of judged) {
      this.absorb(one);
      if (one.differences.length === 0) this.evidence.add(one.trial, one);
    }
    await this.investigator.examine(judged);
    // What only an exotic input shows is a notice, and the lines that only such an input reaches have run.
    for (const { trial, differences } of this.investigator.exotic ? judged : []) {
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
