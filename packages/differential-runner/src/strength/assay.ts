/** How strong a pass is: whether its inputs would have noticed a small mistake on the changed lines. */
import { Obstacle, type Probe } from '@confidence-scorer/executor-api';
import type { Input } from '@confidence-scorer/input-generation';
import type { RunnerOptions, Strength } from '../contract.js';
import type { Budget } from '../search/budget.js';
import { siteOf } from '../search/coverage.js';
import type { Search } from '../search/search.js';
import type { Trials } from '../search/trials.js';
import type { Loaded } from '../sessions/loader.js';
import type { Trial } from '../sessions/session-pair.js';
import { slipLinesOf } from '../sessions/slip-lines.js';
import { Bench, type Fate } from './bench.js';
import { scout } from './scout.js';
import { chooseSlips, type Slip } from './slips.js';
import { Witnesses } from './witnesses.js';

/** Of the work of a function's check. The last batch may cost more than was foreseen, and a fifth is the promise. */
const SHARE = 1 / 6;
/** What loading and describing a function costs at the least. The budget of a search leaves that out. */
const LOADING_WORK = 100_000;
/** Of the allowance, what the search's own inputs may take. The rest is for new ones. */
const FIRST_TRY_SHARE = 0.6;
const SCOUTING_INPUTS = { least: 8, most: 200 };
const MAX_SUSPECTS = 16;
const PRIORITIES = { line: 8, own: 1 };

export class Assay {
  private readonly slips: readonly Slip[];
  /** The function's own probes in the head, by site. */
  private readonly own: ReadonlyMap<number, Probe>;
  private readonly witnesses: Witnesses;
  private readonly fates = new Map<Slip, Fate>();

  /** Watches the search, so it has to be made before that runs. */
  constructor(
    private readonly trials: Trials,
    private readonly search: Search,
    private readonly budget: Budget,
    { probes, slips }: Pick<Loaded, 'probes' | 'slips'>,
    private readonly options: RunnerOptions,
  ) {
    const { file, line, endLine } = trials.target.head;
    const lines = slipLinesOf(trials.target, options);
    const isOwn = (probe: Probe): boolean => probe.file === file && probe.start[0] >= line && probe.start[0] <= endLine;
    const inFile = lines.length > 0 ? probes.head.filter((probe) => probe.file === file) : [];
    this.own = new Map(inFile.filter(isOwn).map((probe) => [probe.site, probe]));
    this.slips = chooseSlips(slips.filter(isOwn), lines, inFile);
    const counters = this.slips.map(({ counter }) => counter);
    this.witnesses = new Witnesses(counters, (feature) => this.own.has(siteOf(feature)));
    if (counters.length > 0) search.evidence.onAgreement = (trial) => this.witnesses.add(trial);
  }

  /**
   * The last thing to do with the function's processes. A difference that it meets goes to the search's investigator.
   * Undefined where no slip could be tried.
   */
  async measure(): Promise<Strength | undefined> {
    if (this.slips.length === 0) return undefined;
    const { trials, search, budget } = this;
    const allowance = (budget.spent.work + LOADING_WORK) * SHARE;
    const bench = new Bench(trials, search.evidence.notices, allowance, budget.backstop);
    const suspects: Input[] = [];
    try {
      await this.tryKnownInputs(bench, allowance * (1 - FIRST_TRY_SHARE));
      await this.tryNewInputs(bench, suspects);
    } catch (error) {
      // A pass stands where time runs out here, or where a slip leads the code to something that cannot be contained.
      if (!(error instanceof Obstacle) && !this.options.deadline?.aborted) throw error;
    }
    const work = Math.round(allowance - bench.left);
    this.options.logger?.debug({ id: trials.target.id, work, suspects: suspects.length }, 'tried slips');
    if (suspects.length > 0) {
      await bench.restart();
      const distinct = new Map(suspects.map((input) => [JSON.stringify(input), input]));
      await search.runAlso([...distinct.values()].slice(0, MAX_SUSPECTS));
    }
    const missed = this.withFate('missed').map(({ line, kind }) => ({ line, kind }));
    const noticed = this.withFate('noticed').length;
    const tried = noticed + missed.length;
    return tried > 0 ? { tried, noticed, missed: missed.sort((a, b) => a.line - b.line) } : undefined;
  }

  private async tryKnownInputs(bench: Bench, reserve: number): Promise<void> {
    for (const [index, slip] of this.slips.entries()) {
      // Most slips leave nearly all of their share to the others.
      const share = (bench.left - reserve) / Math.ceil((this.slips.length - index) / 2);
      this.fates.set(slip, await bench.fateOf(slip, this.witnessesOf(slip, bench), share));
    }
  }

  private async tryNewInputs(bench: Bench, suspects: Input[]): Promise<void> {
    const missed = this.withFate('missed');
    let allowed = this.budget.left;
    for (const [index, slip] of missed.entries()) {
      const hosts = this.witnessesOf(slip, bench);
      const share = bench.left / (missed.length - index);
      const cost = hosts.reduce((sum, trial) => sum + bench.costOf(trial), 0) / hosts.length;
      // Each new input runs twice: as the head is, and with the slip.
      const mostInputs = Math.min(Math.floor(share / cost / 2), SCOUTING_INPUTS.most, allowed);
      if (mostInputs < SCOUTING_INPUTS.least) continue;
      allowed -= mostInputs;
      const priority = (site: number): number => this.priorityOf(site, slip);
      const sighting = await scout({ slip, hosts, priority, mostInputs }, this.trials.source, bench);
      suspects.push(...sighting.suspects);
      if ((await bench.fateOf(slip, sighting.witnesses, share / 2)) === 'noticed') this.fates.set(slip, 'noticed');
    }
  }

  /** Without those that agreed only in processes of their own, or once a doubt had excused a difference. */
  private witnessesOf({ counter }: Slip, bench: Bench): Trial[] {
    const { surroundings } = this.trials.pair.subjects.base;
    return this.witnesses.at(counter).filter((trial) => trial.startedIn === surroundings && !bench.showsSlip(trial));
  }

  private priorityOf(site: number, { line }: Slip): number {
    const probe = this.own.get(site);
    if (!probe) return 0;
    return probe.start[0] <= line && line <= probe.end[0] ? PRIORITIES.line : PRIORITIES.own;
  }

  private withFate(fate: Fate): Slip[] {
    return this.slips.filter((slip) => this.fates.get(slip) === fate);
  }
}
