import type { Trial } from '../sessions/session-pair.js';
import { sitesRun } from './coverage.js';
import type { Directions } from './guide.js';

const ENOUGH_INPUTS = 100;

/** Whether every changed line has been compared on enough inputs. One that a rare branch holds takes longer. */
export class Exercise {
  /** How many more inputs each group of sites needs. Any site of a group will do. */
  private readonly owed: Map<readonly number[], number>;

  constructor({ goals, changedSites }: Directions) {
    const own = goals.filter(({ need, changed }) => need === 'required' && changed).map(({ site }) => [site]);
    const groups = own.length > 0 || changedSites.length === 0 ? own : [changedSites];
    this.owed = new Map(groups.map((sites) => [sites, ENOUGH_INPUTS]));
  }

  get isEnough(): boolean {
    return this.owed.size === 0;
  }

  add(trial: Trial): void {
    if (this.isEnough) return;
    const run = sitesRun(trial);
    for (const [sites, left] of this.owed) {
      if (!sites.some((site) => run.has(site))) continue;
      if (left > 1) this.owed.set(sites, left - 1);
      else this.owed.delete(sites);
    }
  }
}
