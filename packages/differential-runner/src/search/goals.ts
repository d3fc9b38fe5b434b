import type { Point, Probe } from '@confidence-scorer/executor-api';
import type { Side } from '@confidence-scorer/input-generation';
import type { Target, TargetVersion } from '../contract.js';
import { SIDES, type Sides } from '../sides.js';

/** A piece of changed code that some input has to run. */
export interface Goal {
  /** Names it alike in the checks of all functions. */
  readonly key: string;
  readonly side: Side;
  readonly line: number;
  readonly site: number;
  /** A `guard` may be ruled out by the types. An `operand` is sought, but its line has run once its statement has. */
  readonly need: 'required' | 'guard' | 'operand';
  /** False for the code around a changed guard or operand. */
  readonly changed: boolean;
}

/** One number for a site of either side: the base's are negative. */
export function signed(side: Side, site: number): number {
  return side === 'base' ? -site - 1 : site;
}

/** Finds functions' changed code among the probes of one loaded pair. */
export class ProbeMap {
  private readonly byFile = new Map<string, Probe[]>();
  private readonly goals = new Map<Target, Goal[]>();

  constructor(probes: Sides<readonly Probe[]>) {
    for (const side of SIDES) {
      for (const probe of probes[side]) {
        const key = `${side} ${probe.file}`;
        if (!this.byFile.get(key)?.push(probe)) this.byFile.set(key, [probe]);
      }
    }
  }

  /** Empty where the function's module is not loaded. */
  goalsOf(target: Target): Goal[] {
    const goals = this.goals.get(target) ?? SIDES.flatMap((side) => this.findGoals(side, target[side]));
    this.goals.set(target, goals);
    return goals;
  }

  /** The signed sites on the function's own lines. */
  sitesOf(target: Target, wanted: (probe: Probe) => boolean = () => true): number[] {
    return SIDES.flatMap((side) => {
      const version = target[side];
      const own = ({ start }: Probe): boolean => !!version && start[0] >= version.line && start[0] <= version.endLine;
      const probes = this.probesOf(side, version).filter((probe) => own(probe) && wanted(probe));
      return probes.map(({ site }) => signed(side, site));
    });
  }

  /** The signed sites of the comparisons on changed lines. */
  changedComparisons(target: Target): number[] {
    return SIDES.flatMap((side) => {
      const lines = new Set(target[side]?.changes.map(({ line }) => line));
      return this.probesOf(side, target[side])
        .filter(({ kind, start, end }) => kind === 'comparison' && (lines.has(start[0]) || lines.has(end[0])))
        .map(({ site }) => signed(side, site));
    });
  }

  /** The signed site of the innermost probe around a stretch of a file. It runs whenever that code does. */
  siteAround(side: Side, file: string, start: Point, end: Point): number | undefined {
    const [innermost] = this.probesOf(side, { file })
      .filter((probe) => probe.kind !== 'comparison' && order(probe.start, start) <= 0 && order(probe.end, end) >= 0)
      .sort((a, b) => order(b.start, a.start) || order(a.end, b.end));
    return innermost && signed(side, innermost.site);
  }

  private probesOf(side: Side, version: Pick<TargetVersion, 'file'> | undefined): readonly Probe[] {
    return (version && this.byFile.get(`${side} ${version.file}`)) ?? [];
  }

  private findGoals(side: Side, version: TargetVersion | undefined): Goal[] {
    if (!version || version.changes.length === 0) return [];
    const lines = version.changes.map(({ line }) => line);
    const [first, last] = [lines.reduce((a, b) => Math.min(a, b)), lines.reduce((a, b) => Math.max(a, b))];
    const innermostFirst = this.probesOf(side, version)
      .filter(({ kind, start, end }) => kind !== 'comparison' && start[0] <= last && end[0] >= first)
      .sort((a, b) => order(b.start, a.start) || order(a.end, b.end));
    const goals = new Map<Probe, Goal>();
    for (const { line, column } of version.changes) {
      let changed = true;
      for (const probe of innermostFirst) {
        if (order(probe.start, [line, column]) > 0 || order(probe.end, [line, column]) <= 0) continue;
        const need = probe.kind === 'operand' ? 'operand' : probe.guard ? 'guard' : 'required';
        const key = `${side} ${probe.file} ${String(probe.start)} ${String(probe.end)}`;
        if (!goals.get(probe)?.changed)
          goals.set(probe, { key, side, line, site: signed(side, probe.site), need, changed });
        if (need === 'required') break;
        if (need === 'guard') changed = false;
      }
    }
    return [...goals.values()];
  }
}

export function order(one: Point, other: Point): number {
  return one[0] - other[0] || one[1] - other[1];
}

/** What stands between these goals and a pass. Only declared types can rule out all of a change. */
export function missingGoals(goals: readonly Goal[], ran: (goal: Goal) => boolean, declared: boolean): Goal[] {
  const guardsWaived = declared || goals.some((goal) => goal.changed && ran(goal));
  return goals.filter((goal) => !ran(goal) && (goal.need === 'required' || (goal.need === 'guard' && !guardsWaived)));
}
