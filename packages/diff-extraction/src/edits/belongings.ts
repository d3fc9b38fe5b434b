/** The helpers, constants, imports and data files that an edit brought in or left behind. They are a part of it. */
import type { DataFiles } from '../core/data-files.js';
import { dependenciesOf } from '../core/dependencies.js';
import { isOneSided } from '../core/matching.js';
import type { Located } from '../core/module.js';
import type { Sources } from '../core/sources.js';
import { type Link, ownerOf } from '../core/summary.js';
import { spellLink } from '../core/top-level.js';
import type { Patch } from '../edit.js';
import type { Side } from '../git/revisions.js';
import type { SourceText } from './source-text.js';
import { shapeOf, wordsIn } from './trees.js';

export type ImportWriter = (name: string, link: Link, isModule: boolean) => string;

const isNamedBy = (words: ReadonlySet<string>, { definition }: Located): boolean =>
  definition.name.split('.').some((segment) => words.has(segment));

const wordsOf = ({ definition: { syntax } }: Located): Set<string> => wordsIn(syntax ? [syntax] : []);

/** What a definition uses that the other revision lacks, or has under another name. */
function usedOnlyIn(side: Side, user: Located, { names, pairs }: Sources): Located[] {
  const used = new Set(dependenciesOf(names[side], user).flatMap(({ target }) => pairs.get(target) ?? []));
  return [...used].flatMap((pair) => {
    const isRenamed = side === 'base' && pair.base?.definition.name !== pair.head?.definition.name;
    return isOneSided(pair) || isRenamed ? (pair[side] ?? []) : [];
  });
}

function withAllTheyUse(side: Side, first: readonly Located[], sources: Sources): Located[] {
  const all = new Map(first.map((one) => [one.definition, one]));
  for (const one of all.values()) {
    // Any member of a new class may be called where no name shows it.
    const members = one.module.membersOf(one.definition.name).map((definition) => ({ module: one.module, definition }));
    for (const used of [...members, ...usedOnlyIn(side, one, sources)]) {
      if (!all.has(used.definition)) all.set(used.definition, used);
    }
  }
  return [...all.values()];
}

/** The syntax of new definitions and of all that is new behind them. */
export function spellAdded(added: readonly Located[], sources: Sources, data: DataFiles): string[] {
  return withAllTheyUse('head', added, sources)
    .flatMap((one) => {
      const { name, syntax } = one.definition;
      const files = data.namedBy(one).map(({ content }) => content);
      return [`${name} ${syntax ? shapeOf(syntax) : ''}`, ...importsIn(one, wordsOf(one)), ...files];
    })
    .sort();
}

/** What the head's side of an edit rests on. `claimed` are the words of all the definition's edits. */
export function spellBelongings(
  { base, head }: Readonly<Record<Side, Located>>,
  words: ReadonlySet<string>,
  claimed: ReadonlySet<string>,
  sources: Sources,
  data: DataFiles,
): string[] {
  const own = usedOnlyIn('head', head, sources).filter((one) => isNamedBy(words, one) || !isNamedBy(claimed, one));
  const files = data.namedBy(head, base).filter(({ text, isNew }) => words.has(text) || (isNew && !claimed.has(text)));
  return [...spellAdded(own, sources, data), ...importsIn(head, words), ...files.map(({ content }) => content)];
}

function importsIn({ module }: Located, words: ReadonlySet<string>): string[] {
  return [...module.summary.links].flatMap(([name, link]) => (words.has(name) ? [spellLink(link)] : [])).sort();
}

/** Puts back what the base's side of an edit uses and the head's file has lost. */
export function restoreBelongings(
  { base, head }: Readonly<Record<Side, Located>>,
  words: ReadonlySet<string>,
  { sources, text, writeImport }: { sources: Sources; text: SourceText; writeImport: ImportWriter },
): Patch[] {
  const { byName, summary } = head.module;
  const isLost = (name: string): boolean => !byName.has(name) && !summary.links.has(name);
  const before = (line: number, code: string): Patch => {
    const start = text.offsetOf(line);
    return { start, end: start, text: `${code}\n` };
  };
  const top = (byName.get(head.definition.name.split('.')[0] ?? '') ?? head.definition).line;
  const named = usedOnlyIn('base', base, sources).filter((one) => isNamedBy(words, one));
  const lost = withAllTheyUse('base', named, sources)
    .filter(({ definition }) => isLost(definition.name))
    .sort((one, other) => one.definition.line - other.definition.line);
  const imports = [{ user: base, words }, ...lost.map((user) => ({ user, words: wordsOf(user) }))].flatMap((one) =>
    [...one.user.module.summary.links]
      .filter(([name, { from }]) => from && one.words.has(name) && isLost(name))
      .filter(([name]) => !lost.some(({ definition }) => definition.name === name))
      .map(([name, link]) => before(top, writeImport(name, link, summary.linked !== undefined))),
  );
  const definitions = lost.flatMap(({ definition: { name, source } }) => {
    const owner = ownerOf(name);
    if (owner === undefined) return [before(top, source)];
    return owner === ownerOf(head.definition.name) ? [before(head.definition.line, source)] : [];
  });
  return [...imports, ...definitions];
}

export const writeScriptImport: ImportWriter = (name, { from, path: [first] }, isModule) => {
  const [source, key] = [JSON.stringify(from), JSON.stringify(first)];
  if (isModule) return `import ${first === undefined ? `* as ${name}` : `{ ${first} as ${name} }`} from ${source};`;
  return `const ${name} = require(${source})${first === undefined ? '' : `[${key}]`};`;
};

export const writePythonImport: ImportWriter = (name, { from, path: [first] }) =>
  `${first === undefined ? `import ${from}` : `from ${from} import ${first}`} as ${name}`;
