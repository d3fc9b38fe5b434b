import type { Input } from '@confidence-scorer/input-generation';
import { type Difference, isHang, isSharing, kindOfPart, slotOf } from '../compare/difference.js';
import { leadAmong } from '../compare/way.js';
import { doubtAt } from '../doubts/consult.js';
import { isRandom } from '../doubts/rules.js';
import type { DoubtName } from '../doubts/table.js';
import type { Budget } from '../search/budget.js';
import { sitesRun } from '../search/coverage.js';
import { hasStandIn, inputHolds } from '../search/inputs.js';
import type { Judged, Trials } from '../search/trials.js';
import type { Bystanders } from './bystanders.js';
import { confirm, type Confirmation } from './confirm.js';
import type { Finding } from './finding.js';
import { hangSettings, isSmall, whyItHangs } from './hangs.js';
import { History } from './history.js';
import { Hoisting } from './hoisting.js';
import { Samples } from './samples.js';
import { differsAlike, shrink, type Shrunk, type Sieve } from './shrink.js';
import { type Sort, Tries } from './tries.js';

const SHRINK_INPUTS = 2500;
const SHRINK_INPUTS_FOR_HANG = 400;
/** Where inputs are dear, shrinking gets as many as this work pays for, but never fewer than the least. */
const SHRINK_WORK = 1_500_000;
const LEAST_SHRINK_INPUTS = 150;

export interface InvestigatorOptions {
  readonly changedSites: readonly number[];
  readonly bystanders: Bystanders;
  readonly budget: Pick<Budget, 'inputsFor'>;
  readonly hashOrder: boolean;
  readonly strictInputs: boolean;
  readonly firstCounterexample?: boolean;
}

/** Turns the differences that the search meets into confirmed findings, or into reasons to doubt them. */
export class Investigator {
  readonly findings: Finding[] = [];
  /** For each doubt that kept a difference from being a finding, the first such difference. */
  readonly doubted = new Map<DoubtName, Finding>();
  readonly samples = new Samples();
  unrelatedReads: Judged['unrelatedReads'];

  private readonly tries = new Tries();
  private readonly movingParts = new Set<string>();
  private readonly explained = { parts: new Set<string>(), sites: new Set<number>() };
  private readonly history = new History();
  private readonly hoisting: Hoisting;
  private historyTried = false;

  constructor(
    private readonly trials: Trials,
    private readonly options: InvestigatorOptions,
  ) {
    this.hoisting = new Hoisting(trials, options.changedSites);
  }

  get satisfied(): boolean {
    return this.options.firstCounterexample === true && this.hasOwnFinding;
  }

  /** What an exotic input shows is a notice, which a failure makes needless, unless inputs are strict. */
  get wantsExotics(): boolean {
    return this.options.strictInputs || this.findings.length === 0;
  }

  /** One finding settles the status. The differences after it are kept as samples, to be told apart in the end. */
  async examine(batch: readonly Judged[]): Promise<Judged[]> {
    const novel = batch.filter((judged) => this.samples.add(judged, this.counts(judged)));
    for (const judged of batch) {
      this.history.add(judged.trial.input);
      if (judged.differences.length === 0 || this.satisfied) continue;
      if (this.hasOwnFinding && !judged.differences.some((one) => isHang(one) || isSharing(one))) continue;
      if (judged.unrelatedReads) this.doubtReads(judged.unrelatedReads);
      else if (this.hoisting.isExcused(judged)) this.trials.ledger.note('hoisted');
      else if ((await this.pursue(judged)) === 'restarted') break;
    }
    return novel;
  }

  /** Whether it differs, and nothing speaks against it so far. A hang or a lost copy takes more than that to prove. */
  counts(judged: Judged): boolean {
    const { differences, unrelatedReads } = judged;
    if (differences.length === 0 || unrelatedReads || differences.some((one) => isHang(one) || isSharing(one)))
      return false;
    return !this.doubtAbout(judged) && !this.hoisting.isExcused(judged);
  }

  /** Shrinks a sample to what the sieve lets through, and confirms it. */
  async establish(judged: Judged, sieve: Sieve, maxInputs: number): Promise<Finding | undefined> {
    const lead = leadAmong(judged.differences);
    if (!lead || !this.counts(judged)) return undefined;
    const shrunk = await this.shrink(
      judged,
      lead,
      (batch) => sieve(batch.filter((one) => this.counts(one))),
      maxInputs,
    );
    if (await this.hoisting.explains(shrunk.smallest)) return void this.hoisting.excuse(shrunk.smallest);
    const confirmation = await this.confirmSomehow(shrunk, judged);
    if (confirmation.kind !== 'confirmed') return undefined;
    return this.toFinding(confirmation.judged, leadAmong(confirmation.judged.differences));
  }

  /** Confirms one given input as it stands. True if it is a counterexample. */
  async check(input: Input): Promise<boolean> {
    const [judged] = await this.trials.run([input]);
    if (!judged || judged.differences.length === 0) return false;
    const doubt = judged.unrelatedReads
      ? 'unrelated-reads'
      : judged.differences.some(isSharing)
        ? 'may-share'
        : (this.doubtAbout(judged) ?? ((await this.hoisting.explains(judged)) ? 'hoisted' : undefined));
    if (doubt) {
      this.trials.ledger.note(doubt);
      return false;
    }
    const confirmation = await this.confirm({ smallest: judged, minimal: false });
    if (confirmation.kind === 'confirmed') this.record(confirmation.judged);
    return confirmation.kind === 'confirmed';
  }

  /** Later inputs may have shown that an early finding rests on unrelated reads. */
  review(): void {
    for (const finding of this.findings.splice(0)) {
      const unrelated = this.trials.reads.unrelatedIn(finding.trial);
      if (unrelated) this.doubtReads(unrelated);
      else this.findings.push(finding);
    }
  }

  private get hasOwnFinding(): boolean {
    return this.findings.some(({ involved }) => involved.length === 0);
  }

  private async pursue(judged: Judged): Promise<'restarted' | undefined> {
    let lead = this.leadOf(judged);
    if (!lead) this.trials.ledger.note('nothing-new');
    // A part that proves to move leaves the trial's other parts to look at.
    for (; lead; lead = this.leadOf(judged)) {
      const sort = this.sortOf(judged);
      const ration = this.tries.take(sort, this.trailOf(judged, lead), this.findings.length > 0);
      if (ration === 'owed') this.doubt('unexamined', judged, lead);
      if (ration === 'needless') this.trials.ledger.note(this.doubtAbout(judged) ?? 'nothing-new');
      if (ration !== 'granted') return undefined;
      const shrunk = await this.shrinkUnlessHoisted(judged, lead);
      if (!shrunk) return void this.tries.giveBack(sort, this.trailOf(judged, lead));
      const { smallest } = shrunk;
      const doubt = this.doubtAbout(smallest);
      // A random difference is no example of anything.
      if (doubt)
        return isRandom(smallest.trial) ? void this.trials.ledger.note(doubt) : void this.doubt(doubt, smallest);
      const confirmation = await this.confirmSomehow(shrunk, judged);
      if (confirmation.kind === 'confirmed') return void this.record(confirmation.judged);
      const why = doubtAt('unconfirmed', smallest.trial, { found: confirmation.kind, isHang: isHang(lead) });
      if (why) this.doubt(why, smallest);
      if (why === 'not-when-fresh') return this.restart();
      if (why !== 'moving') return undefined;
      this.movingParts.add(movingKey(lead, judged));
    }
    return undefined;
  }

  /** The first difference that says something new: by the part it shows in, or by the changed code behind it. */
  private leadOf(judged: Judged): Difference | undefined {
    const steady = judged.differences.filter((difference) => !this.movingParts.has(movingKey(difference, judged)));
    const { parts, sites } = this.explained;
    const inNewPart = steady.find((difference) => !parts.has(kindOfPart(difference)));
    if (inNewPart || steady.length === 0) return inNewPart;
    const run = sitesRun(judged.trial);
    const { changedSites } = this.options;
    if (!changedSites.some((site) => run.has(site) && !sites.has(site))) return undefined;
    // In a sequence the new code may have run in another call than the one that differs.
    const takesOldPath = changedSites.every((site) => run.has(site) || !sites.has(site));
    return takesOldPath && isSequence(judged.trial.input) ? undefined : steady[0];
  }

  /** Alike for differences that show in the same part and ran the same changed code. */
  private trailOf({ trial }: Judged, lead: Difference): string {
    const run = sitesRun(trial);
    return `${kindOfPart(lead)} ${this.options.changedSites.filter((site) => run.has(site)).join()}`;
  }

  private doubtAbout({ trial, differences }: Judged): DoubtName | undefined {
    const { typing, source } = this.trials;
    const isExotic = !this.options.strictInputs && source.isExotic(trial.input);
    return doubtAt('onDifference', trial, { typing, differences, isExotic });
  }

  private doubt(name: DoubtName, judged: Judged, lead?: Difference): void {
    this.trials.ledger.note(name);
    if (!this.doubted.has(name)) this.doubted.set(name, this.toFinding(judged, lead));
  }

  private doubtReads(reads: Judged['unrelatedReads']): void {
    this.trials.ledger.note('unrelated-reads');
    this.unrelatedReads = reads;
  }

  private sortOf(judged: Judged): Sort {
    const doubt = this.doubtAbout(judged);
    if (doubt) return doubt === 'exotic' ? 'exotic' : 'doubtful';
    if (judged.differences.some(isHang)) return isSmall(judged.trial.input) ? 'small-hang' : 'large-hang';
    return this.involvedIn(judged).length > 0 ? 'shared' : 'plain';
  }

  /** A real difference may shrink into a hoisted error, and is then shrunk again, short of that. */
  private async shrinkUnlessHoisted(judged: Judged, lead: Difference): Promise<Shrunk | undefined> {
    const { hoisting } = this;
    while (!hoisting.isExcused(judged)) {
      const shrunk = await this.shrink(judged, lead, (batch) => batch.filter((simpler) => this.leadOf(simpler)));
      if (!(await hoisting.explains(shrunk.smallest))) return shrunk;
      this.doubt('hoisted', shrunk.smallest);
      hoisting.excuse(shrunk.smallest);
    }
    return undefined;
  }

  private shrink(judged: Judged, lead: Difference, sieve: Sieve, maxInputs = SHRINK_INPUTS): Promise<Shrunk> {
    if (whyItHangs(judged.trial) === 'clock') return Promise.resolve({ smallest: judged, minimal: false });
    const involved = this.involvedIn(judged).length;
    const doubtful = this.sortOf(judged) === 'doubtful';
    const stillShows = (simpler: Judged): boolean =>
      differsAlike(judged, lead, simpler) &&
      !this.hoisting.isExcused(simpler) &&
      this.involvedIn(simpler).length <= involved &&
      (doubtful || this.sortOf(simpler) !== 'doubtful');
    const affordable = Math.max(LEAST_SHRINK_INPUTS, this.options.budget.inputsFor(SHRINK_WORK));
    const most = isHang(lead) ? SHRINK_INPUTS_FOR_HANG : Math.min(maxInputs, affordable);
    return shrink(this.trials, judged, (batch) => sieve(batch.filter(stillShows)), most);
  }

  /** State that earlier inputs left behind can mislead the shrinker, and can be the difference itself. */
  private async confirmSomehow(shrunk: Shrunk, original: Judged): Promise<Confirmation> {
    const confirmation = await this.confirm(shrunk);
    const { smallest } = shrunk;
    if (confirmation.kind !== 'gone' || isRandom(smallest.trial) || smallest.differences.some(isHang))
      return confirmation;
    const whole = smallest === original ? confirmation : await this.confirm({ smallest: original, minimal: false });
    if (whole.kind !== 'gone' || this.historyTried) return whole;
    this.historyTried = true;
    const sequence = repeated(smallest.trial.input) ?? (await this.history.explain(this.trials, original.trial.input));
    return sequence ? confirm(this.trials, sequence, { hashOrder: this.options.hashOrder }) : whole;
  }

  private async confirm(shrunk: Shrunk): Promise<Confirmation> {
    const { trial, differences } = shrunk.smallest;
    const hashOrder = this.options.hashOrder || inputHolds(trial.input, ({ $ }) => $ === 'set');
    const settings = differences.some(isHang) ? hangSettings(shrunk, this.trials.steps) : { hashOrder };
    const confirmation = settings ? await confirm(this.trials, trial.input, settings) : undefined;
    if (confirmation?.kind !== 'confirmed') return confirmation ?? { kind: 'gone' };
    // A hang counts only where it was sought, with the far larger budget. So does a lost copy, after all inputs.
    const unproved = [isHang, isSharing].some(
      (is) => confirmation.judged.differences.some(is) && !differences.some(is),
    );
    return unproved || confirmation.judged.unrelatedReads ? { kind: 'gone' } : confirmation;
  }

  private async restart(): Promise<'restarted'> {
    await this.trials.pair.stop();
    this.history.clear();
    return 'restarted';
  }

  private record(judged: Judged): void {
    const finding = this.toFinding(judged, this.leadOf(judged));
    const text = JSON.stringify(finding.trial.input);
    if (!this.findings.some(({ trial }) => JSON.stringify(trial.input) === text)) this.findings.push(finding);
    // A finding that another function may be to blame for must not stand in the way of one that is this one's alone.
    if (finding.involved.length > 0) return;
    for (const difference of judged.differences) this.explained.parts.add(kindOfPart(difference));
    for (const site of finding.sites) this.explained.sites.add(site);
  }

  private toFinding(judged: Judged, lead?: Difference): Finding {
    const difference = lead ?? judged.differences[0];
    if (!difference) throw new Error('A finding needs a difference.');
    return { trial: judged.trial, difference, sites: sitesRun(judged.trial), involved: this.involvedIn(judged) };
  }

  involvedIn(judged: Judged): string[] {
    return this.options.bystanders.involvedIn(judged);
  }
}

/** A method may keep its state in a module, as one does that is given a real store. Its second call then shows that. */
function repeated(input: Input): Input | undefined {
  const { receiver, args, kwargs, earlier = [] } = input;
  if (!receiver || hasStandIn(input)) return undefined;
  return { ...input, earlier: [...earlier, { args, kwargs }] };
}

function isSequence({ earlier = [], later = [], onResult = [], receiver }: Input): boolean {
  return earlier.length + later.length + onResult.length + (receiver?.steps.length ?? 0) > 0;
}

function movingKey(difference: Difference, judged: Judged): string {
  return `${slotOf(difference)} ${isRandom(judged.trial)}`;
}
