/** Finds the input that shows one difference best: a plain and small one, on which no other edit shows. */
import type { Input } from '@confidence-scorer/input-generation';
import { summedUp, wayAmong } from '../compare/way.js';
import type { Finding, Origin } from '../confirm/finding.js';
import { byPlainness, oddnessOf } from '../confirm/plainness.js';
import type { Edit } from '../contract.js';
import type { Judged } from '../search/trials.js';
import { describeInputs } from './conditions.js';
import { isWithin, without } from './edit-set.js';
import type { Group, Member } from './groups.js';
import type { Mixture } from './mixture.js';
import { movesClock, withoutNeedless } from './needless.js';
import type { Scene } from './scene.js';

const MUTANTS = { work: 40_000, least: 12, most: 64 };
/** Further rounds of mutants are only for a difference that has not shown alone yet. */
const MAX_ROUNDS = 4;
const SHRINK = { work: 250_000, least: 48, most: 600 };
/** Samples to try, since one may prove to move or to need the state that others left. */
const ATTEMPTS = 2;
const MAX_KNOWN_CALLS = 3;

export class WitnessSearch {
  private readonly members: Member[];
  private readonly notShowing: Input[] = [];
  private readonly alone: Mixture;
  private readonly others: Mixture;

  /** `part` are the edits of another difference that are some of this one's. An input must need more than those. */
  constructor(
    private readonly scene: Scene,
    private readonly group: Group,
    private readonly part?: readonly Edit[],
  ) {
    const { all } = scene.edits;
    const { edits } = group.origin;
    const itself = without(edits, scene.edits.closed(without(all, edits)));
    this.members = [...group.members];
    this.alone = scene.mixture(all, edits);
    this.others = part ? scene.mixture(all, part) : scene.mixture(itself.length > 0 ? itself : edits, []);
  }

  /** `elsewhere` are valid inputs that do not show it. */
  async find(elsewhere: readonly Input[]): Promise<Finding | undefined> {
    try {
      await this.vary();
      const finding = await this.establish((best) => this.sieveFor(best), this.affordable(SHRINK));
      return finding && { ...finding, origin: { ...this.origin(), ...this.describe(elsewhere) } };
    } finally {
      await Promise.all([this.alone.close(), this.others.close()]);
    }
  }

  /** For a difference that another function shows in full. */
  async findAny(): Promise<Finding | undefined> {
    const finding = this.members.find((member) => member.finding)?.finding ?? (await this.establish(() => () => [], 0));
    return finding && { ...finding, origin: this.origin() };
  }

  private origin(): Origin {
    const { origin } = this.group;
    const alone = this.members.filter(({ isAlone }) => isAlone);
    const ways = alone.map(({ judged }) => wayAmong(judged.differences));
    return { ...origin, way: summedUp(ways.find((way) => way?.key === origin.way.key) ?? origin.way, ways) };
  }

  private ranked(): Member[] {
    const { investigator } = this.scene.searched;
    const involved = ({ judged }: Member): number => investigator.involvedIn(judged).length;
    const oddness = ({ judged }: Member): number => oddnessOf(judged.trial.input);
    return this.members.toSorted(
      (one, other) =>
        Number(other.isAlone) - Number(one.isAlone) ||
        involved(one) - involved(other) ||
        oddness(one) - oddness(other) ||
        Number(!one.finding) - Number(!other.finding) ||
        byPlainness(one.judged, other.judged),
    );
  }

  private async vary(): Promise<void> {
    const { trials, investigator } = this.scene.searched;
    const donors = investigator.samples.agreeing.map(({ trial }) => trial.input);
    for (let round = 0; round < MAX_ROUNDS; round++) {
      const ranked = this.ranked();
      if (round > 0 && (ranked[0]?.isAlone || this.group.isRough)) return;
      const hosts = ranked.map(({ judged }) => judged.trial.input).slice(0, 4 * (round + 1));
      const mutants = Array.from({ length: this.affordable(MUTANTS) }, (_, index) => {
        const host = hosts[index % hosts.length];
        return host ? [trials.source.mutate(host, donors[index % donors.length] ?? host)] : [];
      });
      await this.sort(await trials.run(mutants.flat()));
    }
  }

  private async establish(
    sieveFor: (best: Member) => (batch: readonly Judged[]) => Promise<Judged[]> | Judged[],
    maxInputs: number,
  ): Promise<Finding | undefined> {
    const ranked = this.ranked();
    for (const member of ranked.slice(0, ATTEMPTS)) {
      const finding =
        member.finding ??
        (await this.scene.searched.investigator.establish(member.judged, sieveFor(member), maxInputs));
      if (finding) return finding;
    }
    return ranked.find(({ finding }) => finding)?.finding;
  }

  private sieveFor(best: Member): (batch: readonly Judged[]) => Promise<Judged[]> {
    let { isAlone } = best;
    const oddness = oddnessOf(best.judged.trial.input);
    return async (batch) => {
      const showing = await this.sort(batch.filter(({ trial }) => oddnessOf(trial.input) <= oddness));
      isAlone ||= showing.some((member) => member.isAlone);
      return showing.flatMap((member) => (member.isAlone || !isAlone ? [member.judged] : []));
    };
  }

  /** Takes in those of a batch that show this difference, and gives them. */
  private async sort(given: readonly Judged[]): Promise<Member[]> {
    const { footprints, searched } = this.scene;
    const { edits, way, exit, needsClock = false } = this.group.origin;
    const hasClock = ({ trial }: Judged): boolean => movesClock(trial.input) === needsClock;
    const batch = needsClock ? await withoutNeedless(searched.trials, given) : given;
    const mayShow = batch.filter((judged) => {
      if (!searched.investigator.counts(judged) || !hasClock(judged)) return false;
      const suspects = footprints.suspectsIn(judged.trial);
      const leavesAlike = !this.group.heedsExit || footprints.exitIn(judged.trial, edits)?.key === exit?.key;
      return (
        leavesAlike && wayAmong(judged.differences)?.key === way.key && edits.some((edit) => suspects.includes(edit))
      );
    });
    const mixed = mayShow.filter(
      ({ trial }) => (this.part && !this.group.isRough) || !isWithin(footprints.suspectsIn(trial), edits),
    );
    const references = this.group.isRough ? [] : mixed.map(({ trial }) => trial);
    const [alone, others] = [await this.alone.run(references), await this.others.run(references)];
    const showing = mayShow.flatMap((judged): Member[] => {
      const index = mixed.indexOf(judged);
      if (index === -1) return [{ judged, isAlone: true }];
      const [own, rest] = [alone[index], others[index]];
      if (this.part && rest?.isHead) return [];
      // Taking an edit out of a rewrite leaves code that fails, which is not another edit showing.
      const isAlone = rest?.isBase === true || (own?.isHead === true && rest?.isHead === false);
      return own?.way?.key === way.key ? [{ judged, isAlone }] : [];
    });
    for (const judged of batch) {
      if (judged.dismissal || mayShow.includes(judged)) continue;
      // Where another edit ran too, that may only have hidden it.
      const isClear = (): boolean =>
        (needsClock || hasClock(judged)) &&
        searched.investigator.counts(judged) &&
        isWithin(footprints.suspectsIn(judged.trial), edits);
      if (judged.differences.length === 0 || isClear()) this.notShowing.push(judged.trial.input);
    }
    for (const [index, { trial }] of mixed.entries()) if (alone[index]?.isBase) this.notShowing.push(trial.input);
    this.members.push(...showing);
    return showing;
  }

  private describe(elsewhere: readonly Input[]): Partial<Origin> {
    const { signature } = this.scene.searched.trials;
    const trials = this.members.map(({ judged }) => judged.trial);
    const known = new Set(signature.examples.map((input) => JSON.stringify(input)));
    const knownCalls = trials.filter(({ input }) => known.delete(JSON.stringify(input))).slice(0, MAX_KNOWN_CALLS);
    const showing = trials.map(({ input }) => input);
    return { ...describeInputs(showing, [...elsewhere, ...this.notShowing], signature), knownCalls };
  }

  private affordable({ work, least, most }: typeof SHRINK): number {
    return Math.min(most, Math.max(least, this.scene.searched.budget.inputsFor(work)));
  }
}
