import { hasTag, type Outcome } from '@confidence-scorer/executor-api';
import type { Side } from '@confidence-scorer/input-generation';
import type { Target, TargetVersion } from '../contract.js';
import { isComparable } from '../sessions/comparable.js';
import { forSides, type Sides } from '../sides.js';
import { type Delegation, methodOf } from './reads.js';

/** `user.address.city`, and a parenthesis if it is called. */
const MEMBER = /(?<![\w$.])([\w$]+(?:[?!]?\.[\w$]+)+)(\()?/g;
/** An object that was made up from the fields that the base reads, and the member that it lacks. */
const GUESS_LACKS = /^'types\.SimpleNamespace' object has no attribute '(\w+)'/;

/**
 * Tells where the head asks a stand-in for what the base worked out from its fields: `user.fullName()` for `user.first`
 * and `user.last`. Nothing relates a stand-in's method to its fields, nor says that a guess has one.
 */
export function delegation(
  targets: readonly Target[],
  textOf: (side: Side, version: TargetVersion) => string,
): Delegation {
  let swaps: Sides<string[]>[] | undefined;
  return ({ head }) => {
    const asked = methodsAsked(head);
    if (asked.length === 0) return undefined;
    swaps ??= targets
      .filter(isComparable)
      .filter(({ edited }) => edited)
      .flatMap((target) => findSwaps(forSides((side) => textOf(side, target[side]))));
    return swaps.find((swap) => swap.head.some((name) => asked.includes(methodOf(name))));
  };
}

function methodsAsked({ calls = [], result }: Outcome): string[] {
  const reads = calls.filter(({ role, ignored }) => role === 'read' && !ignored).map(({ name }) => methodOf(name));
  const lacked =
    result.kind === 'threw' && hasTag(result.error, 'error') && GUESS_LACKS.exec(result.error.message)?.[1];
  return lacked ? [...reads, lacked] : reads;
}

/** For each object on which the head calls a new method, the fields of it that only the base reads. */
function findSwaps(text: Sides<string>): Sides<string[]>[] {
  const uses = forSides((side) =>
    [...text[side].matchAll(MEMBER)].map(([, path = '', call]) => ({ path: path.replace(/[?!]/g, ''), call })),
  );
  const isUsedBy = (side: Side, path: string): boolean =>
    uses[side].some((use) => `${use.path}.`.startsWith(`${path}.`));
  return uses.head.flatMap(({ path, call }) => {
    if (!call || isUsedBy('base', path)) return [];
    const owner = path.split('.').slice(0, -1);
    const dropped = uses.base.flatMap((old) => {
      const parts = old.path.split('.');
      const field = parts.slice(0, owner.length + 1).join('.');
      const isField = field.startsWith(`${owner.join('.')}.`) && (!old.call || parts.length > owner.length + 1);
      return isField && !isUsedBy('head', field) ? [field] : [];
    });
    return dropped.length > 0 ? [{ base: [...new Set(dropped)], head: [path] }] : [];
  });
}
