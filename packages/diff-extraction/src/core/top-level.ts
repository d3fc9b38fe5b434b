import type { Impact } from './impact.js';
import { isFunction, isOneSided, type Pair } from './matching.js';
import type { Module } from './module.js';
import type { Sources } from './sources.js';
import { sameSyntax } from './syntax-diff.js';

const TYPESCRIPT = /\.[cm]?tsx?$/;
const PYTHON_TYPING = /^(typing|__future__|collections\.abc)$/;

/** The functions of each module whose top-level code changed, and which no affected function would load. */
export function findUnloaded({ changed, pairs }: Sources, { effects }: Impact): Pair[] {
  return changed.flatMap(({ base, head }) => {
    if (!base || !head) return [];
    const pairsOf = ({ summary }: Module): Pair[] => summary.definitions.flatMap((each) => pairs.get(each) ?? []);
    const kept = pairsOf(head).filter((pair) => isFunction(pair) && !isOneSided(pair));
    if (kept.some((pair) => effects.has(pair))) return [];
    const differs =
      !sameSyntax(base.summary.rest, head.summary.rest) ||
      importsOf(base) !== importsOf(head) ||
      [base, head].flatMap(pairsOf).some((pair) => pair.edited && !isFunction(pair));
    return differs ? kept.filter((pair) => pair.base?.module === base) : [];
  });
}

/** What a module imports when it runs, in a form that can be compared. */
function importsOf({ file, summary }: Module): string {
  const { links, exports, stars, definitions, typeImports = [] } = summary;
  const namesIn = (field: 'uses' | 'types'): Set<string | undefined> =>
    new Set(definitions.flatMap((definition) => definition[field].map(({ path }) => path[0])));
  const [values, types] = [namesIn('uses'), namesIn('types')];
  const isErased = (name: string): boolean =>
    typeImports.includes(name) || (TYPESCRIPT.test(file) && types.has(name) && !values.has(name));
  const imports = [...[...links].filter(([name]) => !isErased(name)), ...exports].flatMap(([, { from, path }]) =>
    from && !PYTHON_TYPING.test(from) ? [[from, ...path].join(' ')] : [],
  );
  return [...new Set([...imports, ...stars])].sort().join('\n');
}
