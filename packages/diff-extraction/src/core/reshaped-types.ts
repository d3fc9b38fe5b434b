import type { Influence } from './impact.js';
import type { Pair } from './matching.js';
import type { Sources } from './sources.js';

/**
 * A function that only names a class or an enum in its annotations still gets its values. They behave otherwise once
 * the bases or decorators change, or a member's value. A member that comes or goes alters none of the others.
 */
export function reshapedTypesOf({ base, head }: Pair, { names, pairs }: Sources): Influence[] {
  if (!base || !head || head.definition.kind === 'constant') return [];
  const types = head.definition.types.flatMap((link) => {
    const meaning = names.head.meaningOf(head.module, link);
    return (meaning.kind === 'definition' && meaning.rest.length === 0 && pairs.get(meaning.definition)) || [];
  });
  return [...new Set(types)].flatMap((type) => {
    const before = type.base?.definition.traits ?? {};
    const changed = Object.entries(type.head?.definition.traits ?? {})
      .filter(([key, value]) => Object.hasOwn(before, key) && before[key] !== value)
      .map(([key]) => {
        const member = type.head?.module.byName.get(`${type.head.definition.name}.${key}`);
        return (member && pairs.get(member)) ?? type;
      });
    return changed.filter(({ edited }) => edited).map(({ id }) => ({ cause: id, at: { base: [], head: [] } }));
  });
}
