import type { Input } from '@confidence-scorer/input-generation';
import type { Notice } from '../compare/difference.js';
import { judge, type Judgement } from '../doubts/judge.js';
import { costOfTrial } from '../search/cost.js';
import { sitesRun } from '../search/coverage.js';
import type { Trials } from '../search/trials.js';
import type { Trial } from '../sessions/session-pair.js';
import type { RunSettings } from '../sessions/session.js';
import type { Slip } from './slips.js';

/** Most slips show on the first input, and each batch is this many times the last. */
const BATCH_GROWTH = 4;
/** A slip often makes a loop endless, so it gets little more than the steps that its input took without it. */
const STEPS = { factor: 4, least: 500 };
/** Work in native code counts no steps, so a slip gets only this much of a call's time too. */
const SLIP_PATIENCE = 0.25;
/** Loading both sides again. */
const RESTART_WORK = 10_000;

/** `untried`: its code did not run, or the work ran out before anything showed. */
export type Fate = 'noticed' | 'missed' | 'untried';

/**
 * Runs inputs beside the search and not through it, within an allowance of work. A slip may leave anything in the
 * head's modules, so nothing that is seen here is evidence for or against the change.
 */
export class Bench {
  private isFresh = false;
  private readonly interruptions: number;

  constructor(
    private readonly trials: Pick<Trials, 'pair' | 'typing' | 'target' | 'seed' | 'steps'>,
    /** Those that the versions give without a slip. */
    private readonly notices: ReadonlyMap<Notice, unknown>,
    private work: number,
    private readonly backstop: number,
  ) {
    this.interruptions = trials.pair.interruptions;
  }

  /** One process that had to be ended has cost more than the whole allowance. */
  get left(): number {
    return this.trials.pair.interruptions > this.interruptions ? 0 : this.work;
  }

  costOf(trial: Trial): number {
    return costOfTrial(trial, this.trials.target.language);
  }

  judge(trial: Trial): Judgement {
    return judge(trial, this.trials.typing);
  }

  async run(inputs: readonly Input[], given: Partial<RunSettings> = {}): Promise<Trial[]> {
    const { pair, seed, steps } = this.trials;
    const [{ struckByClock }, hasSlip] = [pair, given.slip !== undefined];
    const patience = hasSlip ? SLIP_PATIENCE : undefined;
    const run = await pair.run(inputs, { seed, steps, patience, until: this.backstop, ...given });
    // A slip that stalls has been noticed, and has cut nothing of the real search short.
    if (hasSlip) pair.struckByClock = struckByClock;
    for (const trial of run) this.work -= this.costOf(trial);
    this.isFresh = false;
    return run;
  }

  /** Whether one of these trials, which agreed, goes otherwise with the slip on. It spends about `share` at the most. */
  async fateOf(slip: Slip, witnesses: readonly Trial[], share: number): Promise<Fate> {
    const wasFresh = this.isFresh;
    const { telling, ran } = await this.tryOn(slip, witnesses, share);
    if (telling) {
      if (wasFresh || (await this.agreesOn(telling.input))) return 'noticed';
    } else if (ran) return 'missed';
    // A cache has answered in its place, or an earlier slip has left something behind.
    if (wasFresh || witnesses.length === 0 || this.left <= RESTART_WORK) return 'untried';
    await this.restart();
    return this.fateOf(slip, witnesses, share);
  }

  async restart(): Promise<void> {
    await this.trials.pair.stop();
    this.work -= RESTART_WORK;
    this.isFresh = true;
  }

  private async agreesOn(input: Input): Promise<boolean> {
    const [control] = this.left > 0 ? await this.run([input]) : [];
    return control !== undefined && !this.showsSlip(control);
  }

  private async tryOn(
    slip: Slip,
    witnesses: readonly Trial[],
    share: number,
  ): Promise<{ telling?: Trial; ran: boolean }> {
    const floor = Math.max(0, this.left - share);
    const waiting = [...witnesses];
    let ran = false;
    for (let size = 1; ; size *= BATCH_GROWTH) {
      // However dear inputs are, each slip gets one while the allowance lasts.
      const batch = this.take(waiting, size, this.left - (size === 1 ? 0 : floor));
      if (batch.length === 0) return { ran };
      const needed = Math.max(...batch.flatMap(({ base, head }) => [base.steps ?? 0, head.steps ?? 0]));
      const steps = Math.min(this.trials.steps, STEPS.factor * needed + STEPS.least);
      const inputs = batch.map(({ input }) => input);
      const run = await this.run(inputs, { slip: slip.site, steps });
      const telling = run.find((trial) => this.showsSlip(trial));
      ran ||= run.some((trial) => sitesRun(trial).has(slip.counter));
      if (telling) return { telling, ran };
    }
  }

  /** Removes and gives up to `size` trials that cost no more than `work` together, and passes over those too dear. */
  private take(waiting: Trial[], size: number, work: number): Trial[] {
    const batch: Trial[] = [];
    for (let left = work, trial; batch.length < size && (trial = waiting.shift());) {
      const cost = this.costOf(trial);
      if (cost > left) continue;
      left -= cost;
      batch.push(trial);
    }
    return batch;
  }

  showsSlip(trial: Trial): boolean {
    const { dismissal, differences, notices } = this.judge(trial);
    return dismissal !== undefined || differences.length > 0 || notices.some((notice) => !this.notices.has(notice));
  }
}
