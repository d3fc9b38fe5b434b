import type { Trial } from '../sessions/session-pair.js';
import { SIDES } from '../sides.js';
import { signed } from './goals.js';

const DETAILS = 8;

export const siteOf = (feature: number): number => Math.floor(feature / DETAILS);

/** The signed sites that one trial ran. */
export function sitesRun(trial: Trial): Set<number> {
  const sites = new Set<number>();
  for (const side of SIDES) {
    for (const feature of trial[side].features ?? []) sites.add(signed(side, siteOf(feature)));
  }
  return sites;
}

/** What a set of trials has run between them. */
export class Coverage {
  readonly sites = new Set<number>();
  private readonly features = new Set<number>();
  private readonly paths = { base: new Set<number>(), head: new Set<number>() };

  /** True if the trial ran something new. */
  add(trial: Trial): boolean {
    const known = this.features.size;
    for (const side of SIDES) {
      const { path, features = [] } = trial[side];
      if (this.paths[side].has(path)) continue;
      this.paths[side].add(path);
      for (const feature of features) {
        this.features.add(signed(side, feature));
        this.sites.add(signed(side, siteOf(feature)));
      }
    }
    return this.features.size > known;
  }
}
