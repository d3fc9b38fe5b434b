import type { StandInCall } from '@confidence-scorer/executor-api';
import type { Side } from '@confidence-scorer/input-generation';
import type { Target } from '../contract.js';
import type { Trial } from '../sessions/session-pair.js';
import { forSides, SIDES, type Sides } from '../sides.js';

/** Whether a call of the head's is on a stand-in for something that the base ran as it is. */
export type Hides = (call: StandInCall, trial: Trial) => boolean;

/** What each version reads in its own way, if this trial's outcome may rest on that. */
export type Delegation = (trial: Trial) => Sides<readonly string[]> | undefined;

export const methodOf = (name: string): string => name.slice(name.lastIndexOf('.') + 1);
const ownerOf = (name: string): string => name.slice(0, name.lastIndexOf('.') + 1);

const ASKS_FOR_PRESENCE =
  /^(?:(?:has|contains|includes)(?:_?[kK]ey)?|exists(?:_?[bB]y\w+)?|\w+(?:Exists|_exists)|__contains__)$/;
const LOOKS_UP = /^(?:get|find|load|fetch|read|lookup|__getitem__)/;

/** As `has(key)` and `get(key)`: a real collaborator's answers to the two go together, and a stand-in's do not. */
function asksWhetherItFinds(question: StandInCall, lookup: StandInCall): boolean {
  return (
    ASKS_FOR_PRESENCE.test(methodOf(question.name)) &&
    LOOKS_UP.test(methodOf(lookup.name)) &&
    ownerOf(lookup.name) === ownerOf(question.name) &&
    JSON.stringify(lookup.args[0]) === JSON.stringify(question.args[0])
  );
}

/** The names of the methods that a change removes, and of those that it adds. */
export function oneSidedMethods(targets: readonly Target[]): Sides<ReadonlySet<string>> {
  const names = (side: Side): string[] =>
    targets.flatMap((target) => {
      const version = target.base && target.head ? undefined : target[side];
      return version?.kind === 'method' ? [methodOf(version.name)] : [];
    });
  return forSides((side) => new Set(names(side)));
}

/**
 * The methods that each version reads through, over all inputs. Where each has one that the other never uses, as with
 * many `findById` and one `findMany`, a stand-in's answers to them are unrelated.
 */
export class Reads {
  private readonly names = forSides(() => new Set<string>());

  /** `ownMethods` are the repository's methods that only that version has. A stand-in for one hides what it does. */
  constructor(
    private readonly ownMethods = oneSidedMethods([]),
    private readonly hiding: readonly Hides[] = [],
    private readonly delegated?: Delegation,
  ) {}

  add(trial: Trial): void {
    for (const side of SIDES) {
      for (const { name, role, ignored } of trial[side].calls ?? []) {
        if ((role === 'read' || role === 'link') && !ignored) this.names[side].add(name);
      }
    }
  }

  /** Each version's own methods, if this trial's outcome may rest on one of them. */
  unrelatedIn(trial: Trial): Sides<readonly string[]> | undefined {
    const delegated = this.delegated?.(trial);
    if (delegated || (!trial.base.calls && !trial.head.calls)) return delegated;
    const hidden = trial.head.calls?.filter((call) => this.hiding.some((hides) => hides(call, trial))) ?? [];
    if (hidden.length > 0) return { base: [], head: [...new Set(hidden.map(({ name }) => name))] };
    const own = forSides((side) =>
      [...this.names[side]].filter((name) => SIDES.some((other) => !this.names[other].has(name))),
    );
    const used = SIDES.some((side) => trial[side].calls?.some(({ name }) => own[side].includes(name)));
    // Logic that moved into or out of a method is real code in one version, and a stand-in's answer in the other.
    const moved = SIDES.some((side) =>
      trial[side].calls?.some(({ name }) => own[side].includes(name) && this.ownMethods[side].has(methodOf(name))),
    );
    const replacesQuestion = (side: Side, other: Side): boolean =>
      (trial[side].calls ?? []).some(
        (call) =>
          own[side].includes(call.name) && trial[other].calls?.some((lookup) => asksWhetherItFinds(call, lookup)),
      );
    if (replacesQuestion('base', 'head') || replacesQuestion('head', 'base')) {
      return forSides((side) => [...this.names[side]]);
    }
    return moved || (used && SIDES.every((side) => own[side].length > 0)) ? own : undefined;
  }
}
