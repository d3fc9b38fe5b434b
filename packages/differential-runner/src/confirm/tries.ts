/** Shrinking and fresh processes are dear, so a function gets only so many tries of each sort. */
const MAX_TRIES = { plain: 8, shared: 2, 'small-hang': 2, 'large-hang': 2, exotic: 2, doubtful: 1 };
/** Differences that come to nothing may use those up. These are kept for one on a trail that none of them took. */
const RESERVE = 4;
const REFUNDS = 16;

export type Sort = keyof typeof MAX_TRIES;

/** Rations the looks that one function's differences get. */
export class Tries {
  private readonly left = { ...MAX_TRIES };
  private readonly trails = new Set<string>();
  private reserve = RESERVE;
  private refunds = REFUNDS;

  areSpent(sort: Sort): boolean {
    return this.left[sort] === 0;
  }

  /** For a try that showed its difference to be none, and all on its trail with it. */
  giveBack(sort: Sort, trail: string): void {
    if (this.refunds-- > 0) this.left[sort]++;
    this.trails.delete(trail);
  }

  /** `owed` is for a difference that gets no try, although the verdict may turn on it. */
  take(sort: Sort, trail: string, hasFinding: boolean): 'granted' | 'needless' | 'owed' {
    const couldConvict = sort === 'plain' || sort === 'shared';
    if (this.left[sort] > 0) this.left[sort]--;
    else if (hasFinding || !couldConvict || this.trails.has(trail)) return 'needless';
    else if (this.reserve > 0) this.reserve--;
    else return 'owed';
    if (couldConvict) this.trails.add(trail);
    return 'granted';
  }
}
