import type { Side } from '../../git/revisions.js';
import type { Held, Refactoring, RenamedParameter } from '../../refactoring.js';
import { meaningOf } from '../dependencies.js';
import type { Influence } from '../impact.js';
import { isOneSided, type Pair } from '../matching.js';
import type { Located } from '../module.js';
import type { Sources } from '../sources.js';
import { lastSegmentOf, ownerOf, spelledName, type Definition, type SyntaxNode } from '../summary.js';
import { offeredBy } from '../visibility.js';
import type { Context } from './context.js';
import { findInternalFields, findRenamedFields } from './internal-fields.js';
import { findMemberRenames, traceMembers } from './members.js';
import { isRenamed, nameOf, pairRenamed } from './pair-renamed.js';
import { Substitutions } from './substitutions.js';

export interface Renaming {
  /** For the functions that still call a method by its old name. */
  influencesOn(pair: Pair): Influence[];
  /** To be asked once all the users have been read. Undefined where there is nothing to tell. */
  conclude(): Promise<Refactoring | undefined>;
}

/** Pairs the definitions that the change renamed, and then tells what of the change cannot be seen from outside. */
export async function findRefactoring(context: Context): Promise<Renaming> {
  const { sources, entryFiles } = context;
  const exported = entryFiles ? await offeredBy(sources, 'base', entryFiles) : new Set<Definition>();
  const substitutions = new Substitutions();
  for (const pair of new Set(sources.pairs.values())) substitutions.add(pair);
  for (const { base, head } of sources.changed) substitutions.addTrees(base?.summary.rest, head?.summary.rest);
  pairRenamed(sources, substitutions, exported);

  const inner = [...new Set(sources.pairs.values())].filter(({ base }) => base && !exported.has(base.definition));
  const renamed = inner.filter(isRenamed);
  const isOffered = (owner: string): boolean =>
    entryFiles?.some((file) => sources.names.base.modules.get(file)?.summary.linked?.names.includes(owner)) === true;
  const memberRenames = findMemberRenames(renamed, sources, substitutions).filter(
    ({ owners }) => !owners.some(isOffered),
  );
  const members = await traceMembers(memberRenames, substitutions, context);
  return {
    influencesOn: (pair) => members.flatMap((member) => member.influenceOn(pair) ?? []),
    async conclude() {
      const forgotten = renamed.length > 0 ? usedByOldName(sources) : new Set();
      const refactoring = {
        definitions: renamed.flatMap(({ base, head }) =>
          base && head && !forgotten.has(base.definition) ? [{ base: heldAt(base), head: heldAt(head) }] : [],
        ),
        members: members.map(({ member }) => member),
        parameters: inner.filter(({ edited }) => edited).flatMap((pair) => renamedParameters(pair, substitutions)),
        fields: findRenamedFields(inner, substitutions),
        internalFields: await findInternalFields(context, exported),
      };
      return Object.values(refactoring).some(({ length }) => length > 0) ? refactoring : undefined;
    },
  };
}

/** The renames that show in one definition's own text. */
export function renamedIn(
  { base, head }: Pair,
  { definitions, members, parameters, fields }: Refactoring,
): Record<Side, string>[] {
  const [before = [], after = []] = [base, head].map(
    (version): string[] => version?.definition.source.match(/[\w$#]+/g) ?? [],
  );
  const defined = definitions.map((each) => ({
    base: lastSegmentOf(each.base.name),
    head: lastSegmentOf(each.head.name),
  }));
  const shown = [...defined, ...members, ...parameters, ...fields].filter(
    (each) => before.includes(each.base) && after.includes(each.head) && !before.includes(each.head),
  );
  return [...new Map(shown.map((each) => [each.base, { base: each.base, head: each.head }])).values()];
}

function heldAt({ module, definition }: Located): Held {
  return { module: module.file, name: spelledName(definition.name) };
}

/** The base's definitions that the head still names where they no longer are. */
function usedByOldName({ pairs, names }: Sources): Set<Definition> {
  const stale = [...new Set(pairs.values())].flatMap(({ base, head }) => {
    if (!base || !head) return [];
    return head.definition.uses
      .filter((use) => meaningOf(names.head, head, use).kind === 'unknown')
      .map((use) => meaningOf(names.base, base, use));
  });
  return new Set(stale.flatMap((meaning) => (meaning.kind === 'definition' ? [meaning.definition] : [])));
}

/** One that can only be passed by name counts as renamed once some call was edited with it. */
function renamedParameters(pair: Pair, substitutions: Substitutions): RenamedParameter[] {
  const { base, head } = pair;
  if (!base || isOneSided(pair)) return [];
  const [before, after] = [parametersOf(base), parametersOf(head)];
  const { name, kind } = base.definition;
  const of = kind === 'constructor' ? lastSegmentOf(ownerOf(name) ?? name) : nameOf(base);
  const lacks = (list: typeof before, wanted: string): boolean => list.every((each) => each.name !== wanted);
  return before.flatMap((old, index) => {
    const now = after[index];
    if (now?.passing !== old.passing || !lacks(after, old.name) || !lacks(before, now.name)) return [];
    const isShown =
      old.passing === 'any' ? before.length === after.length : substitutions.hasKeyword(old.name, now.name);
    return isShown ? [{ of, base: old.name, head: now.name }] : [];
  });
}

/** Python's parameters, and the keys that JavaScript's are taken apart by. */
function parametersOf(located: Located | undefined): { passing: string; name: string }[] {
  const within = ({ label, children }: SyntaxNode): string[] =>
    /^(arguments|ObjectPattern|AssignmentPattern|ObjectProperty)$/.test(label) ? children.flatMap(within) : [label];
  const labels = located?.definition.syntax?.children[0]?.children.flatMap(within) ?? [];
  return labels.flatMap((label) => {
    const [, passing, name] = /^(any|keyword|key) (\w+)$/.exec(label) ?? [];
    return passing && name ? [{ passing, name }] : [];
  });
}
