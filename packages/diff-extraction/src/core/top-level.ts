import type { Revision } from '../git/revisions.js';
import type { Impact } from './impact.js';
import type { ImporterIndex, Language } from './language.js';
import { isFunction, type Pair } from './matching.js';
import type { Module } from './module.js';
import type { Names } from './names.js';
import type { Paths, Sources } from './sources.js';
import type { Definition, Link } from './summary.js';
import { sameSyntax } from './syntax-diff.js';

export const TYPESCRIPT = /\.[cm]?tsx?$/;
const PYTHON_TYPING = /^(typing|__future__|collections\.abc)$/;

export const pairsIn = ({ summary }: Module, { pairs }: Sources): Pair[] =>
  summary.definitions.flatMap((each) => pairs.get(each) ?? []);

/** The modules of both revisions that may no longer load: what they do at the top, or what they import, has changed. */
export async function findEndangered(
  sources: Sources,
  { effects }: Impact,
  importersOf: ImporterIndex,
  language: Language,
): Promise<Required<Paths>[]> {
  const stranded = await findStranded(sources, importersOf);
  await sources.readUnchanged(stranded);
  const { names, pairs, changed } = sources;
  const unchanged = [...names.head.modules.values()].filter((module) => names.base.modules.get(module.file) === module);

  const isAffected = (pair: Pair | undefined): boolean => pair !== undefined && effects.has(pair);
  const runsAffectedCode = (module: Module): boolean =>
    module.summary.definitions.some(
      (each) => each.kind === 'constant' && each.computed && isAffected(pairs.get(each)),
    ) ||
    (module.summary.restUses ?? []).some((link) =>
      names.head.usedBy(names.head.meaningOf(module, link)).some((each) => isAffected(pairs.get(each))),
    );
  // Python evaluates a new function's defaults and decorators where it is defined.
  const mattersAtLoad = (pair: Pair): boolean =>
    pair.edited && (!isFunction(pair) || !pair.head || (!pair.base && language.name === 'python'));
  const differs = (base: Module, head: Module): boolean =>
    base.file !== head.file ||
    !sameSyntax(base.summary.rest, head.summary.rest) ||
    base.summary.annotations !== head.summary.annotations ||
    moduleSyntaxOf(base) !== moduleSyntaxOf(head) ||
    [base, head].some((module) => pairsIn(module, sources).some(mattersAtLoad));

  return [...changed, ...unchanged.map((module) => ({ base: module, head: module }))].flatMap(({ base, head }) => {
    if (!base || !head || !language.isSource(head.file)) return [];
    const isEndangered = stranded.has(base.file) || runsAffectedCode(head) || (base !== head && differs(base, head));
    return isEndangered ? [{ base: base.file, head: head.file }] : [];
  });
}

/** By what it uses, the modules whose top-level code the change left as it was. That code is a caller too. */
export function findUneditedLoadUses({ names, changed }: Sources): Map<Definition, Set<string>> {
  const edited = changed.filter(({ base, head }) => !sameSyntax(base?.summary.rest, head?.summary.rest));
  const users = new Map<Definition, Set<string>>();
  for (const module of names.head.modules.values()) {
    if (edited.some(({ head }) => head === module)) continue;
    const used = module.summary.restUses?.flatMap((link) => names.head.usedBy(names.head.meaningOf(module, link)));
    for (const each of used ?? []) users.set(each, (users.get(each) ?? new Set<string>()).add(module.file));
  }
  return users;
}

/** The files of the base that import a file or a name that the head no longer has. */
async function findStranded(sources: Sources, importersOf: ImporterIndex): Promise<Set<string>> {
  const { names } = sources;
  const searches = sources.changed.map(async ({ base, head }) => {
    if (!base) return [];
    if (head?.file !== base.file) return importersOf(base.file);
    const kept = new Set(names.head.exportNames(head, false));
    const lost = names.base.exportNames(base, false).filter((name) => !kept.has(name));
    const importers = lost.length > 0 ? importersOf(base.file) : [];
    const words = await Promise.all(
      importers.map(async (file) => String(await sources.content(file)).split(/[^\w$]+/)),
    );
    return importers.filter((_, index) => lost.some((name) => name === 'default' || words[index]?.includes(name)));
  });
  return new Set((await Promise.all(searches)).flat());
}

/** The files of the base that a changed module imports only in the head, or that have taken in a moved function. */
export function findNewlyImported(sources: Sources, base: Revision, language: Language): string[] {
  const importedBy = (module: Module | undefined, names: Names): string[] =>
    module
      ? importedNamesOf(module).flatMap(
          ([, link]) => names.resolve(module.file, link.from ?? '', link.path)?.file ?? [],
        )
      : [];
  const files = sources.changed.flatMap((file) => {
    const before = importedBy(file.base, sources.names.base);
    const moved = file.head
      ? pairsIn(file.head, sources).some((pair) => pair.base && pair.base.module !== file.base)
      : false;
    const added = importedBy(file.head, sources.names.head).filter((path) => !before.includes(path));
    return moved && file.head ? [...added, file.head.file] : added;
  });
  return [...new Set(files)].filter((file) => language.isSource(file) && base.has(file));
}

/** The names that a module imports or passes on when it runs. */
export function importedNamesOf({ file, summary }: Module): [string, Link][] {
  const { links, exports, stars, definitions, typeImports = [] } = summary;
  const namesIn = (field: 'uses' | 'types'): Set<string | undefined> =>
    new Set(definitions.flatMap((definition) => definition[field].map(({ path }) => path[0])));
  const [values, types] = [namesIn('uses'), namesIn('types')];
  const isErased = (name: string): boolean =>
    typeImports.includes(name) || (TYPESCRIPT.test(file) && types.has(name) && !values.has(name));
  const starred = stars.map((from): [string, Link] => [`* from ${from}`, { from, path: [] }]);
  return [...[...links].filter(([name]) => !isErased(name)), ...exports, ...starred].filter(([, { from }]) => from);
}

export const isForTypes = ({ from = '' }: Link): boolean => PYTHON_TYPING.test(from);

export const spellLink = ({ from, path }: Link): string => [from, ...path].join(' ');

/** Its imports and exports, in a form that can be compared. */
function moduleSyntaxOf(module: Module): string {
  const links = [...importedNamesOf(module), ...module.summary.exports]
    .filter(([name]) => !module.byName.has(name))
    .map(([, link]) => link);
  return [...new Set(links.map(spellLink))].sort().join('\n');
}
