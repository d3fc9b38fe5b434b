import { distinct } from '../model/lists.js';
import type { Input, Recipe, Reference } from '../recipe.js';
import type { Signature, Spec } from '../spec.js';

/** The classes and constants of the code that are needed to build it, each once. */
export function referencesOf(holder: Signature | Input | Spec | Recipe): Reference[] {
  const found: Reference[] = [];
  const visited = new Set<unknown>();
  const visit = (part: unknown): void => {
    if (typeof part !== 'object' || part === null || visited.has(part)) return;
    visited.add(part);
    if (isReference(part)) found.push(part);
    else Object.values(part).forEach(visit);
  };
  visit(holder);
  return distinct(found, ({ module, name, headModule }) => [module, name, headModule]);
}

/** A copy in which each part that `change` answers for is replaced. */
export function rewritten<Holder>(holder: Holder, change: (part: object) => unknown): Holder {
  const visit = (part: unknown): unknown => {
    if (typeof part !== 'object' || part === null) return part;
    if (Array.isArray(part)) return part.map(visit);
    return change(part) ?? Object.fromEntries(Object.entries(part).map(([key, inner]) => [key, visit(inner)]));
  };
  return visit(holder) as Holder;
}

/** Nothing else has text under both keys: a record's fields hold specs, and an object's recipe lists its entries. */
export function isReference(part: object): part is Reference {
  return 'module' in part && typeof part.module === 'string' && 'name' in part && typeof part.name === 'string';
}
