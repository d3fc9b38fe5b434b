import type { Origin } from '../confirm/finding.js';
import type { Investigator } from '../confirm/investigator.js';
import type { Edit, RunnerOptions, Target } from '../contract.js';
import type { Budget } from '../search/budget.js';
import type { ProbeMap } from '../search/goals.js';
import type { Trials } from '../search/trials.js';
import type { Trial } from '../sessions/session-pair.js';
import { EditSet } from './edit-set.js';
import { Footprints } from './footprints.js';
import { editsOf } from './identity.js';
import { type Effect, type Launcher, Mixture } from './mixture.js';

/** A difference of a helper, whose own check has ended. */
export interface Known {
  readonly origin: Origin;
  readonly isPublic: boolean;
}

/** What one function's finished search leaves. */
export interface Searched {
  readonly trials: Trials;
  readonly investigator: Investigator;
  readonly probes: ProbeMap;
  readonly budget: Pick<Budget, 'inputsFor'>;
  readonly bystanders: readonly Target[];
  readonly known: readonly Known[];
  /** It needs only to show which edits reach it. */
  readonly isBrief: boolean;
  readonly launchWith: Launcher;
  readonly options: Pick<RunnerOptions, 'firstCounterexample' | 'deadline' | 'logger'>;
}

/** One function's edits, and the means to run any mixture of them. */
export class Scene {
  readonly own: readonly Edit[];
  readonly footprints: Footprints;
  /** Its own, and those of other functions that its samples ran. */
  readonly edits: EditSet;
  mixtures = 0;

  constructor(readonly searched: Searched) {
    const { trials, investigator, probes, bystanders } = searched;
    this.own = editsOf(trials.target);
    const involved = new Set([
      ...investigator.findings.flatMap((finding) => finding.involved),
      ...investigator.samples.differing.flatMap((judged) => investigator.involvedIn(judged)),
    ]);
    const foreign = bystanders.flatMap(({ id, edits = [] }) => (involved.has(id) ? edits : []));
    this.edits = new EditSet([...this.own, ...foreign]);
    this.footprints = new Footprints(probes, this.edits.all);
  }

  /** The head, in which of the edits `among` only the `kept` are made. It is the caller's to close. */
  mixture(among: readonly Edit[], kept: readonly Edit[]): Mixture {
    const launch: Launcher = (overlay) => (this.mixtures++, this.searched.launchWith(overlay));
    return new Mixture(this.searched.trials, launch, this.edits.toUndo(among, kept));
  }

  async runOnce(among: readonly Edit[], kept: readonly Edit[], references: readonly Trial[]): Promise<Effect[]> {
    const mixture = this.mixture(among, kept);
    return mixture.run(references).finally(() => mixture.close());
  }
}
