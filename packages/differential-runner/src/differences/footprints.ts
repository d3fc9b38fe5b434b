import type { Exit } from '../confirm/finding.js';
import type { Edit } from '../contract.js';
import { sitesRun } from '../search/coverage.js';
import type { ProbeMap } from '../search/goals.js';
import type { Trial } from '../sessions/session-pair.js';
import { SIDES } from '../sides.js';

/** Which edits an input ran. That rules out most of them with no further run. */
export class Footprints {
  /** Undefined for one that may matter to any input. */
  private readonly sites = new Map<Edit, readonly number[] | undefined>();
  private readonly exitSites = new Map<Edit, readonly number[]>();
  private readonly runs = new WeakMap<Trial, ReadonlySet<number>>();

  constructor(
    private readonly probes: ProbeMap,
    private readonly edits: readonly Edit[],
  ) {
    for (const edit of edits) this.sites.set(edit, this.sitesOf(edit));
  }

  /** Those that may be behind a difference on this input. Some edit is, so it is never none. */
  suspectsIn(trial: Trial): readonly Edit[] {
    const run = this.runBy(trial);
    const ran = this.edits.filter((edit) => this.sites.get(edit)?.some((site) => run.has(site)) ?? true);
    return ran.length > 0 ? ran : this.edits;
  }

  /** A new block may hold several rules. Each way out of it is a thing of its own that the change does. */
  exitIn(trial: Trial, edits: readonly Edit[]): Exit | undefined {
    const run = this.runBy(trial);
    const taken = edits.flatMap((edit) => {
      const { exits, digest } = edit;
      const index = exits.length > 1 ? this.exitSitesOf(edit).findLastIndex((site) => run.has(site)) : -1;
      return index >= 0 ? [{ key: `${digest} ${index}`, line: exits[index]?.[0] ?? 0 }] : [];
    });
    const key = taken
      .map((one) => one.key)
      .sort()
      .join();
    return key ? { key, line: Math.max(...taken.map(({ line }) => line)) } : undefined;
  }

  private exitSitesOf(edit: Edit): readonly number[] {
    const sites =
      this.exitSites.get(edit) ??
      edit.exits.map(([line, column, ...end]) => this.probes.siteAround('head', edit.file, [line, column], end) ?? NaN);
    this.exitSites.set(edit, sites);
    return sites;
  }

  private runBy(trial: Trial): ReadonlySet<number> {
    const run = this.runs.get(trial) ?? sitesRun(trial);
    this.runs.set(trial, run);
    return run;
  }

  private sitesOf({ runs }: Edit): number[] | undefined {
    const sites = SIDES.flatMap(
      (side) =>
        runs?.[side].spans.map(([line, column, ...end]) =>
          this.probes.siteAround(side, runs[side].file, [line, column], end),
        ) ?? [undefined],
    );
    return sites.every((site) => site !== undefined) ? sites : undefined;
  }
}
