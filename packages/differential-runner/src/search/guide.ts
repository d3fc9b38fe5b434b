import type { Comparison } from '@confidence-scorer/input-generation';
import type { Target } from '../contract.js';
import type { Trial } from '../sessions/session-pair.js';
import { type Goal, type ProbeMap, signed } from './goals.js';

const PRIORITIES = { changed: 8, own: 5, helper: 3, other: 1 };

export type Directions = Pick<Guide, 'goals' | 'helperGoals' | 'changedSites' | 'priority'>;

/** Says which code matters to one function's search. */
export class Guide {
  readonly goals: readonly Goal[];
  /** The changed code of the affected functions that it calls. */
  readonly helperGoals: readonly Goal[];
  private readonly priorities = new Map<number, number>();

  constructor(probes: ProbeMap, target: Target, helpers: readonly Target[]) {
    this.goals = probes.goalsOf(target);
    this.helperGoals = helpers.flatMap((helper) => probes.goalsOf(helper));
    const rank = (sites: readonly number[], priority: number): void => {
      for (const site of sites) this.priorities.set(site, priority);
    };
    for (const helper of helpers) rank(probes.sitesOf(helper), PRIORITIES.helper);
    rank(probes.sitesOf(target), PRIORITIES.own);
    for (const one of [target, ...helpers]) rank(probes.changedComparisons(one), PRIORITIES.changed);
  }

  /** The sites at which the two versions' code is not the same. */
  get changedSites(): number[] {
    return [...this.goals, ...this.helperGoals].filter(({ changed }) => changed).map(({ site }) => site);
  }

  /** A guide that seeks only these goals. */
  towards(goals: readonly Goal[]): Directions {
    return { goals, helperGoals: [], changedSites: goals.map(({ site }) => site), priority: this.priority };
  }

  readonly priority = (site: number): number => this.priorities.get(site) ?? PRIORITIES.other;
}

/** The head's comparisons, and those of the base that the head did not make too. */
export function comparisonsOf({ base, head }: Trial): Comparison[] {
  const now = head.comparisons ?? [];
  // Most stand at the same place in both lists, which is far cheaper to see.
  const moved = (base.comparisons ?? []).filter((one, index) =>
    [1, 2, 3].some((part) => one[part] !== now[index]?.[part]),
  );
  if (moved.length === 0) return [...now];
  const content = (comparison: Comparison): string => JSON.stringify(comparison.slice(1));
  const made = new Set(now.map(content));
  const old = moved.filter((comparison) => !made.has(content(comparison)));
  return [...now, ...old.map(([site, ...rest]) => [signed('base', site), ...rest] as Comparison)];
}
