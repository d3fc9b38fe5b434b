import type { RenamedMember } from '../../refactoring.js';
import { SIDES, type Side } from '../../git/revisions.js';
import type { Influence } from '../impact.js';
import type { Pair } from '../matching.js';
import type { Sources } from '../sources.js';
import { idOf, lastSegmentOf, ownerOf } from '../summary.js';
import { sameSyntax } from '../syntax-diff.js';
import { type Context, isUnchanged } from './context.js';
import { nameOf } from './pair-renamed.js';
import type { Substitutions } from './substitutions.js';
import { anyOf, plain, receiversIn, variablesOfType } from './words.js';

/** Such a variable holds one thing here and another there. */
const ANY_OBJECT = /^(|self|this|obj|it|item|value|client|session|conn|connection|db|cache|api|service|store|\w)$/;

export interface MemberRename extends Readonly<Record<Side, string>> {
  readonly id: string;
  /** Where the base declares it. */
  readonly file: string;
  /** The names of its class or interface, in either revision. */
  readonly owners: readonly string[];
  readonly kept?: boolean;
}

/** Of classes among `renamed`, and of interfaces. A method that the repository does not declare cannot be renamed. */
export function findMemberRenames(renamed: readonly Pair[], sources: Sources, found: Substitutions): MemberRename[] {
  const ofClasses = [...renamed, ...findForwarded(sources, found)].flatMap(({ id, base, head }) => {
    const owners = [base, head].flatMap((version) => ownerOf(version?.definition.name ?? '') ?? []);
    if (!base || !head || owners.length === 0 || base.definition.kind === 'constant') return [];
    const alias = `${owners.at(-1)}.${nameOf(base)}`;
    const kept = head.module.byName.has(alias) || head.module.summary.links.has(alias);
    return [
      { id, file: base.module.file, base: nameOf(base), head: nameOf(head), owners: owners.map(lastSegmentOf), kept },
    ];
  });
  const [before = [], after = []] = SIDES.map((side) =>
    sources.changed.flatMap(({ [side]: module }) =>
      (module?.summary.declaredMethods ?? []).map((method) => ({ ...method, file: module?.file ?? '' })),
    ),
  );
  const declares = (methods: typeof before, owner: string, name?: string): boolean =>
    methods.some((method) => method.owner === owner && method.name === (name ?? method.name));
  const ofInterfaces = before.flatMap((old) => {
    if (declares(after, old.owner, old.name)) return [];
    const now = after.find(({ owner, name, type }) => {
      if (type !== old.type || !found.has(old.name, name)) return false;
      const isSameOwner = owner === old.owner || (!declares(after, old.owner) && !declares(before, owner));
      const tookItsPlace = !declares(after, owner, old.name) && !declares(before, old.owner, name);
      return isSameOwner && tookItsPlace;
    });
    if (!now) return [];
    const id = idOf(now.file, `${now.owner}.${now.name}`);
    return [{ id, file: old.file, base: old.name, head: now.name, owners: [old.owner, now.owner] }];
  });
  return [...ofClasses, ...ofInterfaces];
}

/** The methods whose code went to a new name, and whose old name now only passes its calls on. */
function findForwarded({ pairs }: Sources, found: Substitutions): Pair[] {
  return [...new Set(pairs.values())].flatMap(({ base, head, edited }) => {
    if (!edited || base?.definition.kind !== 'method' || !head) return [];
    return head.definition.uses.flatMap(({ path }) => {
      const definition = head.module.byName.get(path.join('.'));
      const added = definition && pairs.get(definition);
      const isMove = added && !added.base && sameSyntax(base.definition.syntax, definition.syntax);
      return isMove && found.has(nameOf(base), nameOf(added.latest)) ? [{ ...added, base }] : [];
    });
  });
}

export interface TracedMember {
  readonly member: RenamedMember;
  /** Set for a function that still calls the old name on its owner, which the head's real object would refuse. */
  influenceOn(pair: Pair): Influence | undefined;
}

/** Finds out which variables hold the owner of each method, and reads the files that may have forgotten a use. */
export async function traceMembers(
  renames: readonly MemberRename[],
  found: Substitutions,
  context: Context,
): Promise<TracedMember[]> {
  if (renames.length === 0) return [];
  const { sources, revisions, language } = context;
  const lines = await revisions.grepBase([...new Set(renames.map(({ base }) => base))], language.extensions);
  const unchanged = lines.filter(({ file }) => isUnchanged(file, context));
  const changed = sources.changed.flatMap(({ head }) => head?.file ?? []);
  const traced: TracedMember[] = [];
  for (const { id, file, base, head, owners, kept } of renames) {
    const declaration = new RegExp(`^\\s*(\\w+ )*(def ${anyOf([base])}\\(|${anyOf([base])}\\(.*\\)( ?\\{|: ))`);
    const hasNamesake =
      unchanged.some(({ line }) => declaration.test(line)) ||
      sources.changed.some((each) => each.head?.membersNamed(base).length) ||
      sources.changed.some((each) => each.head?.summary.declaredMethods?.some(({ name }) => name === base));
    const usual = hasNamesake ? [] : found.receiversOf(base, head).map(plain);
    const holders = [...new Set([...owners.map(plain), ...usual.filter((name) => !ANY_OBJECT.test(name))])];

    const importers = new Set(context.importersOf(file));
    const suspects = unchanged.filter(({ file: user, line }) =>
      receiversIn(line, base).some((name) => importers.has(user) || holders.includes(plain(name))),
    );
    const stale = new Map<string, (name: string) => boolean>();
    for (const user of new Set([...changed, ...suspects.map((each) => each.file)])) {
      const code = String((await revisions.head.read(user, context.maxFileBytes)) ?? '');
      const known = [...holders, ...variablesOfType(code, owners).map(plain)];
      const holdsOwner = (name: string): boolean => known.includes(plain(name));
      if (!kept && receiversIn(code, base).some(holdsOwner)) stale.set(user, holdsOwner);
    }
    await sources.readUnchanged(stale.keys());
    const influenceOn = (pair: Pair): Influence | undefined => {
      const holdsOwner = stale.get(pair.head?.module.file ?? '');
      const at = pair.head?.definition.memberUses.filter(({ name }) => name === base) ?? [];
      const forgot = holdsOwner && at.length > 0 && receiversIn(pair.latest.definition.source, base).some(holdsOwner);
      return forgot ? { cause: id, at: { base: [], head: at } } : undefined;
    };
    traced.push({ member: { base, head, holders, ...(kept && { kept }) }, influenceOn });
  }
  return traced;
}
