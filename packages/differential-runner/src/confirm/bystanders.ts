import { hasTag, type Snapshot, snapshotHolds } from '@confidence-scorer/executor-api';
import { isIndirect, snapshotsOf } from '../compare/difference.js';
import type { Target } from '../contract.js';
import { sitesRun } from '../search/coverage.js';
import type { ProbeMap } from '../search/goals.js';
import { inputHolds } from '../search/inputs.js';
import type { Judged } from '../search/trials.js';

interface Bystander {
  readonly id: string;
  readonly changedSites: readonly number[];
  /** Set for a public member, which a snapshot of its object may read although no step names it. */
  readonly member?: string;
}

const holdsInstance = (value: Snapshot): boolean => snapshotHolds(value, (part) => hasTag(part, 'instance'));

/** The edited functions that the one under test does not call, but which an input's other steps may. */
export class Bystanders {
  private readonly all: readonly Bystander[];

  constructor(probes: ProbeMap, targets: readonly Target[]) {
    const describe = (target: Target): Bystander => {
      const { kind, name = '' } = target.head ?? target.base ?? {};
      const isReadable = target.public && (kind === 'accessor' || kind === 'method');
      return {
        id: target.id,
        changedSites: probes.goalsOf(target).flatMap(({ changed, site }) => (changed ? [site] : [])),
        member: isReadable ? name.slice(name.indexOf('.') + 1) : undefined,
      };
    };
    this.all = targets.map(describe).filter(({ changedSites }) => changedSites.length > 0);
  }

  /** The ids of those whose changed code may be behind the trial's differences. */
  involvedIn({ trial, differences }: Judged): string[] {
    if (this.all.length === 0) return [];
    const run = sitesRun(trial);
    const ran = this.all.filter(({ changedSites }) => changedSites.some((site) => run.has(site)));
    if (ran.length === 0) return [];
    // What ran after the call is not behind a difference in the call's own, plain answer.
    const showsAtOnce = differences.some(
      (difference) => !isIndirect(difference, trial.input) && !snapshotsOf(difference).some(holdsInstance),
    );
    const { later, onResult, ...upToCall } = trial.input;
    const ranBefore = ({ member }: Bystander): boolean =>
      !member ||
      inputHolds(upToCall, (part) => part.$ === 'instance' && part.steps.some((step) => step.member === member));
    return (showsAtOnce ? ran.filter(ranBefore) : ran).map(({ id }) => id);
  }
}
