import type { Reference, Side } from '../recipe.js';

/** What a change renamed together with its uses. */
export interface Renames {
  readonly definitions: readonly Readonly<Record<Side, Pick<Reference, 'module' | 'name'>>>[];
  readonly members: readonly RenamedMember[];
  /** `holder` is the last word of their class's name, in lower case. */
  readonly fields: readonly Readonly<Record<Side | 'holder', string>>[];
  /** `of` is the last name of their function in the base, or of its class for a constructor. */
  readonly parameters: readonly Readonly<Record<Side | 'of', string>>[];
}

export interface RenamedMember extends Readonly<Record<Side, string>> {
  /** The names of the types and variables that are known to stand for its owner, in lower case and without `_`. */
  readonly holders: readonly string[];
  /** The old name still works, and passes its calls on. */
  readonly kept?: boolean;
}

export const otherSide = (side: Side): Side => (side === 'base' ? 'head' : 'base');

export const lastName = (name: string): string => name.slice(name.lastIndexOf('.') + 1);

/** One side's reference as the other side spells it. */
export function respell(reference: Reference, from: Side, { definitions }: Renames): Reference {
  const [found] = definitions
    .filter(
      ({ [from]: { module, name } }) => module === reference.module && `${reference.name}.`.startsWith(`${name}.`),
    )
    .sort((one, other) => other[from].name.length - one[from].name.length);
  if (!found) return reference;
  const { module, name } = found[otherSide(from)];
  return { module, name: name + reference.name.slice(found[from].name.length) };
}
