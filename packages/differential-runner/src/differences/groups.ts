/** Sorts a search's samples into distinct differences. */
import { accountsFor, failureOf, type Way, wayAmong } from '../compare/way.js';
import type { Finding, Origin } from '../confirm/finding.js';
import type { Edit } from '../contract.js';
import { judge } from '../doubts/judge.js';
import type { Judged } from '../search/trials.js';
import { Attribution, type Charge } from './attribution.js';
import { isWithin, without } from './edit-set.js';
import { idOf, keyOf } from './identity.js';
import { isRepeated, movesClock, withoutNeedless } from './needless.js';
import type { Scene } from './scene.js';
import { spread } from './spread.js';

/** The samples that each mixture runs: as many as this work pays for, within these bounds. */
const CORE = { work: 60_000, least: 12, most: 96 };
/** And those that one more mixture runs, to show that no other edit has a part in them. */
const SWEEP = { work: 250_000, least: 24 };
const MAX_OUTLIERS = 12;
const MIXTURES_FOR_A_CALLER = 3;
/** Among so many, few mixtures work. */
const EDITS_OF_A_REWRITE = 32;

export interface Member {
  readonly judged: Judged;
  readonly isAlone: boolean;
  /** Set if it is confirmed already. */
  readonly finding?: Finding;
}

export interface Group {
  readonly origin: Origin;
  readonly isRough: boolean;
  readonly heedsExit: boolean;
  readonly members: Member[];
}

interface Sample {
  readonly judged: Judged;
  readonly finding?: Finding;
  readonly suspects?: readonly Edit[];
}

export class Sorter {
  private readonly groups = new Map<string, Group>();
  /** Samples that no mixture can be asked about. */
  private readonly lost: { sample: Sample; charge: Charge }[] = [];
  private readonly agreeing: readonly Judged[];
  private readonly size: number;
  /** The edits behind its helpers' differences. */
  private readonly known: readonly Edit[];

  constructor(private readonly scene: Scene) {
    this.known = scene.searched.known.flatMap(({ origin }) => origin.edits);
    const { budget, investigator } = scene.searched;
    this.size = Math.min(CORE.most, Math.max(CORE.least, budget.inputsFor(CORE.work)));
    this.agreeing = spread(scene.footprints, investigator.samples.agreeing, this.size / 3);
  }

  async sort(): Promise<Group[]> {
    const { scene } = this;
    const { investigator, trials, isBrief } = scene.searched;
    const confirmed = investigator.findings.map((finding) => {
      return { finding, judged: { trial: finding.trial, differences: [finding.difference], notices: [] } };
    });
    const core = await withoutNeedless(trials, spread(scene.footprints, investigator.samples.differing, this.size));
    const getsHalf = this.known.length > 0 || this.scene.edits.all.length > EDITS_OF_A_REWRITE;
    const mixtures = isBrief ? MIXTURES_FOR_A_CALLER : trials.dialect.costs.mostMixtures / (getsHalf ? 2 : 1);
    await this.attribute([...confirmed, ...core.map((judged) => ({ judged }))], mixtures);
    const outliers = await this.sweep(core);
    if (outliers.length > 0) await this.attribute(outliers, mixtures / 2);
    for (const { sample, charge } of this.lost) if (!this.isTold(charge.edits, charge.way)) this.add(sample, charge);
    return withoutEchoes([...this.groups.values()]);
  }

  private async attribute(samples: readonly Sample[], mixtures: number): Promise<void> {
    const { scene } = this;
    const suspectsIn = ({ judged, suspects }: Sample): readonly Edit[] =>
      suspects ?? scene.footprints.suspectsIn(judged.trial);
    const isPlain = (sample: Sample): boolean => {
      const suspects = suspectsIn(sample);
      return suspects.length === 1 || (scene.searched.isBrief && isWithin(suspects, this.known));
    };
    const needsRuns = !samples.every(isPlain);
    const all = needsRuns ? await this.rerun(samples) : samples;
    const cases = all.map((sample) => ({ way: wayAmong(sample.judged.differences), suspects: suspectsIn(sample) }));
    const among = scene.edits.closed(cases.flatMap(({ way, suspects }) => (way ? suspects : [])));
    const references = all.map(({ judged }) => judged.trial);
    const mix = (kept: readonly Edit[]) => scene.runOnce(among, kept, references);
    const known = scene.searched.known.map(({ origin }) => origin.edits);
    const charges = await new Attribution(scene.edits, among, cases, mix, needsRuns ? mixtures : 0).chargeAll(known);
    const pairs = all.flatMap((sample, index) => (charges[index] ?? []).map((charge) => [sample, charge] as const));
    const rank = ([{ judged }]: (typeof pairs)[number]): number => Number(isRepeated(judged.trial.input));
    for (const [sample, charge] of pairs.sort((one, other) => rank(one) - rank(other))) this.add(sample, charge);
  }

  /** Runs them again from fresh state, as each mixture will. One that then agrees needs what earlier calls left. */
  private async rerun(samples: readonly Sample[]): Promise<Sample[]> {
    const { trials, investigator } = this.scene.searched;
    const blocks = ({ judged: { trial } }: Sample): boolean => trial.base.path === -1 || trial.head.path === -1;
    const given: Sample[] = [...samples.filter((one) => !blocks(one)), ...this.agreeing.map((judged) => ({ judged }))];
    await trials.pair.stop();
    const again = await trials.run(
      given.map(({ judged }) => judged.trial.input),
      { seed: given[0]?.judged.trial.seed },
    );
    await trials.pair.stop();
    // One that differs without the call too is told as agreeing.
    const agrees = ({ trial, dismissal }: Judged): boolean =>
      !dismissal && judge(trial, trials.typing).differences.length === 0;
    const rerun = again.flatMap((judged, index) => {
      const sample = given[index];
      const isUsable =
        judged.differences.length > 0 ? (sample?.finding ?? investigator.counts(judged)) : agrees(judged);
      return sample && isUsable ? [{ ...sample, judged, was: sample }] : [];
    });
    const lost = samples.filter(
      (one) => !rerun.some(({ was, judged }) => was === one && judged.differences.length > 0),
    );
    const ways = new Set<string | undefined>();
    for (const sample of lost) {
      const way = wayAmong(sample.judged.differences);
      if (!sample.finding && ways.has(way?.key)) continue;
      ways.add(way?.key);
      const edits = this.scene.edits.closed(this.scene.footprints.suspectsIn(sample.judged.trial));
      if (way) this.lost.push({ sample, charge: { edits, way, isAlone: false, isRough: edits.length > 1 } });
    }
    return rerun;
  }

  /** Sees past the differences that are known: finds the samples that their edits alone do not reproduce. */
  private async sweep(core: readonly Judged[]): Promise<Sample[]> {
    const { scene } = this;
    const { investigator, budget } = scene.searched;
    const charged = [...this.groups.values()].flatMap(({ origin }) => origin.edits);
    const explained = [...charged, ...this.known];
    if (scene.edits.toUndo(scene.edits.all, explained).length === 0) return [];
    const { differing, others } = investigator.samples;
    const count = Math.max(SWEEP.least, budget.inputsFor(SWEEP.work));
    const samples = [...new Set([...core, ...spread(scene.footprints, differing, count), ...others])].slice(0, count);
    // A caller's search is too short for an edit to hide in it that its inputs did not run.
    const isOpen = ({ trial }: Judged): boolean =>
      !scene.searched.isBrief || !isWithin(scene.footprints.suspectsIn(trial), explained);
    const open = samples.filter(isOpen).sort((one, other) => one.trial.seed - other.trial.seed);
    if (open.length === 0) return [];
    const effects = await scene.runOnce(
      scene.edits.all,
      explained,
      open.map(({ trial }) => trial),
    );
    const outliers = open.filter(
      (_, index) => effects[index]?.isHead === false && (effects[index].way ?? effects[index].isBase),
    );
    return (await withoutNeedless(scene.searched.trials, spread(scene.footprints, outliers, MAX_OUTLIERS))).map(
      (judged) => {
        const suspects = scene.footprints.suspectsIn(judged.trial);
        return { judged, suspects: without(suspects, explained).length > 0 ? suspects : scene.edits.all };
      },
    );
  }

  /** Whether each of the edits is behind some difference already, and one of them in this way. */
  private isTold(edits: readonly Edit[], { key }: Way): boolean {
    const origins = [...this.groups.values()].map(({ origin }) => origin);
    const hasWay = origins.some((one) => one.way.key === key && one.edits.some((edit) => edits.includes(edit)));
    return (
      hasWay &&
      isWithin(
        edits,
        origins.flatMap((one) => one.edits),
      )
    );
  }

  private add(sample: Sample, { edits, way, isAlone, isRough = false }: Charge): void {
    const { judged, finding } = sample;
    const { footprints, searched, own, edits: all } = this.scene;
    const { input } = judged.trial;
    // Earlier calls blur which edits the call itself ran, and which way out it took.
    if (isRepeated(input) && !finding && this.isTold(edits, way)) return;
    const heedsExit = way.isOfResult === true && !isRough && !isRepeated(input);
    const exit = heedsExit ? footprints.exitIn(judged.trial, edits) : undefined;
    const origin = { edits: all.closed(edits), way, exit, needsClock: movesClock(input) };
    const isPassedOn = (searched.isBrief && isWithin(edits, this.known)) || !edits.some((edit) => own.includes(edit));
    const key = isPassedOn ? `${keyOf(edits)} ${failureOf(way)}` : idOf(origin);
    const group: Group = this.groups.get(key) ?? { origin, isRough, heedsExit, members: [] };
    this.groups.set(key, group);
    if (group.origin.way.key === way.key) group.members.push({ judged, isAlone, finding });
  }
}

/** What later calls see of an edit is no news where the call itself shows it. */
function withoutEchoes(groups: readonly Group[]): Group[] {
  const covers = (direct: Way, way: Way): boolean => !direct.isIndirect && accountsFor(direct, way);
  return groups.filter(
    ({ origin: { edits, way } }) =>
      !way.isIndirect || !groups.some(({ origin }) => keyOf(origin.edits) === keyOf(edits) && covers(origin.way, way)),
  );
}
