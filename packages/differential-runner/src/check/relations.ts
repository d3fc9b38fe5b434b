import type { Target } from '../contract.js';

/** Who calls whom among the functions of one run. */
export class Relations {
  private readonly callersOf = new Map<Target, Set<Target>>();

  constructor(readonly targets: readonly Target[]) {
    const byId = new Map(targets.map((target) => [target.id, target]));
    for (const target of targets) {
      const found = new Set([target]);
      for (const { callers = [] } of found) {
        for (const caller of callers.flatMap(({ id }) => byId.get(id) ?? [])) found.add(caller);
      }
      for (const other of targets) if (other.causes?.includes(target.id)) found.add(other);
      found.delete(target);
      this.callersOf.set(target, found);
    }
  }

  /** Direct or not. */
  callers(target: Target): Target[] {
    return [...(this.callersOf.get(target) ?? [])];
  }

  /** The affected functions that it calls, directly or not. */
  helpers(target: Target): Target[] {
    return this.targets.filter((other) => this.callersOf.get(other)?.has(target));
  }

  /** The edited functions that it does not call, but which building an input or using a result may run. */
  bystanders(target: Target): Target[] {
    return this.targets.filter(
      (other) =>
        other !== target &&
        other.edited &&
        other.language === target.language &&
        !this.callersOf.get(other)?.has(target),
    );
  }
}
