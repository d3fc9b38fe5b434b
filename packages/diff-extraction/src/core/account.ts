import { diffArrays } from 'diff';
import type { Unchecked } from '../affected-function.js';
import { SIDES } from '../git/revisions.js';
import type { Impact } from './impact.js';
import { isFunction, isOneSided, type FilePair, type Pair } from './matching.js';
import type { Module } from './module.js';
import type { Sources } from './sources.js';
import { ownerOf, spelledName, type SyntaxNode } from './summary.js';
import { importedNamesOf, isForTypes, pairsIn, spellLink } from './top-level.js';

const reason = 'outside any function';

/** By changed source file, the changed code that no affected function stands for, so that it is not taken for checked. */
export function findUnchecked(
  sources: Sources,
  impact: Impact,
  isSource: (file: string) => boolean,
): Map<string, Unchecked[]> {
  const causes = new Set([...impact.effects].flatMap(([pair, effect]) => (isFunction(pair) ? [...effect.causes] : [])));
  // What an edit brought in or dropped is part of that edit.
  const isCovered = (pair: Pair): boolean =>
    causes.has(pair.id) ||
    (isOneSided(pair) &&
      (impact.callersOf(pair, SIDES).length > 0 || holdsFunctions(pair) || isFieldOfNewOwner(pair, sources)));

  const parsed = sources.changed.flatMap((file): [string, Unchecked[]][] => {
    const latest = file.head ?? file.base;
    if (!latest || !isSource(latest.file)) return [];
    const pairs = SIDES.flatMap((side) => (file[side] ? pairsIn(file[side], sources) : []));
    const constants = [...new Set(pairs)]
      .filter((pair) => pair.edited && !isFunction(pair) && !isCovered(pair))
      .filter(({ latest: { module } }) => module === file.base || module === file.head)
      .map(({ id, head, latest: { definition } }): Unchecked => {
        const name = spelledName(definition.name);
        return head ? { reason, what: name, line: definition.line, id } : { reason, what: `${name}, removed` };
      });
    const links = changedLinks(file).filter(({ id = '' }) => !causes.has(id));
    return [[latest.file, [...constants, ...changedStatements(file), ...links]]];
  });
  const unread = sources.unread.map(({ path, fault }): [string, Unchecked[]] => [path, [{ reason: fault.reason }]]);
  return new Map([...parsed, ...unread]);
}

function holdsFunctions({ latest: { module, definition } }: Pair): boolean {
  return module.membersOf(definition.name).some(({ kind }) => kind !== 'constant');
}

function isFieldOfNewOwner({ latest: { module, definition } }: Pair, { pairs }: Sources): boolean {
  const owner = module.byName.get(ownerOf(definition.name) ?? '');
  const pair = owner && pairs.get(owner);
  return pair !== undefined && isOneSided(pair);
}

function changedStatements({ base, head }: FilePair): Unchecked[] {
  const spell = ({ label, children }: SyntaxNode): string => `${label}(${children.map(spell).join()})`;
  const statementsOf = (module?: Module): { text: string; line: number }[] =>
    module?.summary.rest?.children.map((node) => ({ text: spell(node), line: node.line })) ?? [];
  const [before, after] = [statementsOf(base), statementsOf(head)];
  const runs = diffArrays(before, after, { comparator: (one, other) => one.text === other.text });
  return runs.flatMap(({ added, removed, value }, index): Unchecked[] => {
    if (added) return value.map(({ line }) => ({ reason, what: 'a statement', line }));
    const next = runs[index + 1];
    const dropped = removed ? value.slice(next?.added ? next.count : 0) : [];
    return dropped.map(({ line }) => ({ reason, what: `the old line ${line}, removed` }));
  });
}

/** The imports that no definition uses, and the exports that now stand for something else. */
function changedLinks({ base, head }: FilePair): Unchecked[] {
  if (!head) return [];
  const linksOf = (module?: Module): Map<string, string> => {
    const imported = module ? importedNamesOf(module).filter(([, link]) => !isForTypes(link)) : [];
    return new Map(imported.map(([name, link]) => [name, spellLink(link)]));
  };
  const [before, after] = [linksOf(base), linksOf(head)];
  const definitions = [base, head].flatMap((module) => module?.summary.definitions ?? []);
  const used = new Set(definitions.flatMap(({ uses, types }) => [...uses, ...types].map(({ path }) => path[0])));
  const imports = [...new Set([...before.keys(), ...after.keys()])].filter(
    (name) => before.get(name) !== after.get(name) && !used.has(name),
  );
  const names = new Set([...imports, ...(base ? repointedExports(base, head) : [])]);
  return [...names].map((name) => ({ reason, what: `the import or export of ${name}`, id: `${head.file}::${name}` }));
}

/** The exports that both revisions have, and that name another thing: `export const parse = parseFast`. */
export function repointedExports(base: Module, head: Module): string[] {
  const targetOf = (module: Module, name: string): string | undefined => {
    const link = module.summary.exports.get(name);
    const alias = link?.from === undefined ? module.summary.links.get(link?.path.join('.') ?? '') : undefined;
    const isOwn = link?.from === undefined && !alias && link?.path.join('.') === name;
    return link && !isOwn ? spellLink(alias ?? link) : undefined;
  };
  return [...head.summary.exports.keys()].filter((name) => {
    const [before, after] = [targetOf(base, name), targetOf(head, name)];
    return before !== undefined && after !== undefined && before !== after;
  });
}
