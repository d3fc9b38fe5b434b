import type { Trial } from '../process/executor-pair.js';
import { forSides, SIDES, type Sides } from '../sides.js';

/**
 * The methods that each version reads through, over all inputs. Where each has one that the other never uses, as with
 * many `findById` and one `findMany`, a stand-in's answers to them are unrelated.
 */
export class Reads {
  private readonly names = forSides(() => new Set<string>());

  add(trial: Trial): void {
    for (const side of SIDES) {
      for (const { name, role, ignored } of trial[side].calls ?? []) {
        if (role === 'read' && !ignored) this.names[side].add(name);
      }
    }
  }

  /** Each version's own methods, if this trial's outcome may rest on one of them. */
  unrelatedIn(trial: Trial): Sides<readonly string[]> | undefined {
    if (!trial.base.calls && !trial.head.calls) return undefined;
    const own = forSides((side) =>
      [...this.names[side]].filter((name) => SIDES.some((other) => !this.names[other].has(name))),
    );
    const used = SIDES.some((side) => trial[side].calls?.some(({ name }) => own[side].includes(name)));
    return used && SIDES.every((side) => own[side].length > 0) ? own : undefined;
  }
}
