import { hasTag } from '@confidence-scorer/executor-api';
import type { Signature } from '@confidence-scorer/input-generation';
import { crashed } from '../compare/endings.js';
import type { Trial } from '../sessions/session-pair.js';
import { forSides, type Sides } from '../sides.js';
import { methodOf } from './reads.js';
import { partsOf } from './typing.js';

/** What each version reads in its own way, if this trial's outcome may rest on that. */
export type Delegation = (trial: Trial) => Sides<readonly string[]> | undefined;

/** `user.address.city`, and a parenthesis if it is called. */
const MEMBER = /(?<![\w$.])([\w$]+(?:[?!]?\.[\w$]+)+)(\()?/g;

/**
 * Tells where the head asks an untyped object for what the base worked out from its fields: `user.fullName()` for
 * `user.first` and `user.last`. Nothing relates a guess's method to its fields, nor says that it has one.
 */
export function delegation(signature: Signature, textOf: () => Sides<string>): Delegation {
  const guessed = new Set(
    partsOf(signature).parameters.flatMap(({ name, origin }) => (origin === 'declared' ? [] : name)),
  );
  let swaps: Sides<string[]>[] | undefined;
  return ({ head }) => {
    if (guessed.size === 0) return undefined;
    swaps ??= findSwaps(guessed, textOf());
    const error = crashed(head.result) && head.result.kind === 'threw' ? head.result.error : undefined;
    const lacks = (name: string): boolean =>
      hasTag(error, 'error') && error.message.split(/[^\w$]+/).includes(methodOf(name)) && !hasOwnType(error.message);
    const reads = (name: string): boolean =>
      head.calls?.some((call) => call.role === 'read' && !call.ignored && methodOf(call.name) === methodOf(name)) ===
      true;
    return swaps.find((swap) => swap.head.some((name) => lacks(name) || reads(name)));
  };
}

/** The error names a type of the language's own, whose methods are known. */
function hasOwnType(message: string): boolean {
  return /^'(?:str|bytes|int|float|bool|list|tuple|set|dict|NoneType)'/.test(message);
}

/** For each object on which the head calls a new method, the fields of it that only the base reads. */
function findSwaps(guessed: ReadonlySet<string>, text: Sides<string>): Sides<string[]>[] {
  const uses = forSides((side) =>
    [...text[side].matchAll(MEMBER)].map(([, path = '', call]) => ({ path: path.replace(/[?!]/g, ''), call })),
  );
  const isUsedBy = (side: keyof typeof uses, path: string): boolean =>
    uses[side].some((use) => `${use.path}.`.startsWith(`${path}.`));
  return uses.head.flatMap(({ path, call }) => {
    const owner = path.split('.').slice(0, -1);
    const isGuessed = guessed.has(
      (/^(this|self)$/.test(owner[0] ?? '') ? owner[1] : owner[0])?.replace(/^_/, '') ?? '',
    );
    if (!call || !isGuessed || isUsedBy('base', path)) return [];
    const dropped = uses.base.flatMap((old) => {
      const parts = old.path.split('.');
      const field = parts.slice(0, owner.length + 1).join('.');
      const isField = field.startsWith(`${owner.join('.')}.`) && (!old.call || parts.length > owner.length + 1);
      return isField && methodOf(field) !== 'length' && !isUsedBy('head', field) ? [field] : [];
    });
    return dropped.length > 0 ? [{ base: [...new Set(dropped)], head: [path] }] : [];
  });
}
