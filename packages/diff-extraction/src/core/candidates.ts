import type { AffectedFunction } from '../affected-function.js';
import { repointedExports } from './account.js';
import { describeName } from './describe.js';
import type { Impact } from './impact.js';
import { isFunction, type Pair } from './matching.js';
import type { Meaning } from './names.js';
import type { Sources } from './sources.js';

const NAMED_AS_DATA = /^[A-Z\d_]+$/;

/**
 * The computed constants that a change alters, which only a run can tell from functions: `createFormatter('de')`. One
 * that is affected through functions alone is left to their checks.
 */
export function findComputed({ effects }: Impact): Pair[] {
  const functions = new Set([...effects.keys()].filter(isFunction).map(({ id }) => id));
  return [...effects].flatMap(([pair, { causes }]) => {
    const { name, computed } = pair.latest.definition;
    const mayBeOne = pair.base?.definition.computed && pair.head && computed && !isFunction(pair);
    const isOwnChange = [...causes].some((id) => !functions.has(id));
    return mayBeOne && isOwnChange && !name.includes('.') && !NAMED_AS_DATA.test(name) ? [pair] : [];
  });
}

/** The exports that now stand for another function. */
export function findRepointed(
  { changed, names, pairs }: Sources,
  language: AffectedFunction['language'],
): AffectedFunction[] {
  const pairOf = (meaning: Meaning): Pair | undefined =>
    meaning.kind === 'definition' && meaning.definition.kind === 'function' ? pairs.get(meaning.definition) : undefined;
  return changed.flatMap(({ base, head }) => {
    if (!base || !head || head.summary.internal) return [];
    return repointedExports(base, head)
      .filter((name) => {
        const [before, after] = [pairOf(names.base.exported(base, [name])), pairOf(names.head.exported(head, [name]))];
        return before && after && before !== after;
      })
      .map((name) => ({ ...describeName(name, { base: base.file, head: head.file }, language), edited: true }));
  });
}
