import { wayAmong } from '../compare/way.js';
import type { Judged } from '../search/trials.js';
import { byPlainness } from './plainness.js';

const MAX_PATHS = 1000;
const PER_PATH = 3;
const MAX_AGREEING = 48;
const MAX_OTHERS = 600;

/** What a search has met, for telling its differences apart. */
export class Samples {
  /** The first that differ, whatever their paths: an edit to a formula shows in none. */
  readonly others: Judged[] = [];
  private readonly byPath = new Map<string, Judged[]>();
  private readonly agreeingByPath = new Map<number, Judged>();
  private readonly ways = new Set<string>();

  /** The plainest few for each way of differing and each path through the code. */
  get differing(): Judged[] {
    return [...this.byPath.values()].flat();
  }

  /** One for each path. */
  get agreeing(): Judged[] {
    return [...this.agreeingByPath.values()];
  }

  /** True if it is the first to differ in its way. */
  add(judged: Judged, counts: boolean): boolean {
    const { trial, differences, dismissal } = judged;
    const way = counts ? wayAmong(differences) : undefined;
    if (!way) {
      const isWanted = !dismissal && differences.length === 0 && this.agreeingByPath.size < MAX_AGREEING;
      if (isWanted && !this.agreeingByPath.has(trial.head.path)) this.agreeingByPath.set(trial.head.path, judged);
      return false;
    }
    if (this.others.length < MAX_OTHERS) this.others.push(judged);
    const isNovel = !this.ways.has(way.key);
    this.ways.add(way.key);
    const key = `${way.key} ${trial.base.path} ${trial.head.path} ${trial.input.surroundings?.map(({ kind }) => kind).join()}`;
    const known = this.byPath.get(key);
    if (known || isNovel || this.byPath.size < MAX_PATHS)
      this.byPath.set(key, [...(known ?? []), judged].sort(byPlainness).slice(0, PER_PATH));
    return isNovel;
  }
}
