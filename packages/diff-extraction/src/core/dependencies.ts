import type { Position } from '../affected-function.js';
import type { Located } from './module.js';
import type { Meaning, Names } from './names.js';
import { lastSegmentOf, ownerOf, type Definition, type MemberUse, type Use } from './summary.js';

export interface Dependency {
  readonly at: Position;
  readonly target: Definition;
  /** The one key that is read of it. */
  readonly key?: string;
}

export function meaningOf(names: Names, { module, definition }: Located, use: Use, trail?: Set<string>): Meaning {
  const meaning = trail ? names.follow(module, use, trail) : names.meaningOf(module, use);
  if (!use.memberOnly || meaning.kind !== 'definition') return meaning;
  const isMember =
    ownerOf(meaning.definition.name) !== undefined && meaning.definition.name !== ownerOf(definition.name);
  return isMember ? meaning : { kind: 'unknown' };
}

/** What a definition uses, and where. */
export function dependenciesOf(names: Names, user: Located): Dependency[] {
  return names.remember(user.definition, () => findDependencies(names, user));
}

function findDependencies(names: Names, user: Located): Dependency[] {
  const named = user.definition.uses.flatMap((use) => {
    const meaning = meaningOf(names, user, use);
    const key = meaning.kind === 'definition' ? meaning.rest[0] : undefined;
    return names.usedBy(meaning).map((target) => ({ at: use, target, key }));
  });
  const validating = user.definition.types.flatMap((type) => {
    if (!('line' in type)) return [];
    const meaning = names.meaningOf(user.module, type);
    const validates = meaning.kind === 'definition' && meaning.definition.validates;
    return validates ? names.usedBy(meaning).map((target) => ({ at: type, target })) : [];
  });
  return [...named, ...validating, ...guessedDependencies(names, user)];
}

/**
 * `x.save()` is taken to use `Store.save` where the code names `Store`, as a value or as a type, and where `save` is a
 * private method in the same file, which can have no other callers.
 */
function guessedDependencies(names: Names, user: Located): Dependency[] {
  const { module, definition } = user;
  if (definition.memberUses.length === 0) return [];
  const owner = module.byName.get(ownerOf(definition.name) ?? '');
  const classesIn = (sources: readonly Definition[]): Located[] => {
    const meanings = sources
      .flatMap(({ uses, types }) => [...uses, ...types])
      .map((link) => names.meaningOf(module, link));
    const whole = meanings.flatMap((each) => (each.kind === 'definition' && each.rest.length === 0 ? [each] : []));
    return [...new Map(whole.map((each) => [each.definition, each])).values()].filter(mayHaveMembers);
  };
  const ofValues = [...classesIn([definition]), ...(owner ? [{ module, definition: owner }] : [])];
  const setUpOf = (holder: Definition): Located[] =>
    names.remember(`${module.file}\0${holder.name}`, () =>
      classesIn([holder, ...module.membersOf(holder.name).filter(({ partOfOwner }) => partOfOwner)]),
    );
  const ofFields = owner && definition.memberUses.some(({ onField }) => onField) ? setUpOf(owner) : [];

  const isPrivate = (member: Definition, use: MemberUse): boolean => {
    if (member.kind === 'constant' || (use.onField && ownerOf(member.name) === owner?.name)) return false;
    return member.hidden === true || module.exportedNameOf(member.name) === undefined;
  };
  const targetsOf = (use: MemberUse): Definition[] => {
    const typed = (use.onField ? ofFields : ofValues).flatMap((holder) => {
      const member = names.meaningOf(holder.module, { path: [...holder.definition.name.split('.'), use.name] });
      const found = member.kind === 'definition' && lastSegmentOf(member.definition.name) === use.name;
      return found && member.rest.length === 0 ? [member.definition] : [];
    });
    const local = module.membersNamed(use.name).filter((member) => isPrivate(member, use));
    return [...new Set([...typed, ...local])];
  };
  const known = new Map<string, Definition[]>();
  return definition.memberUses.flatMap((use) => {
    const key = `${Boolean(use.onField)} ${use.name}`;
    const targets = known.get(key) ?? targetsOf(use);
    known.set(key, targets);
    return targets.map((target) => ({ at: use, target }));
  });
}

/** A large class names hundreds of functions, and looking for every member in each of them is slow. */
function mayHaveMembers({ module, definition: { kind, name } }: Located): boolean {
  return kind === 'constant' || module.membersOf(name).length > 0;
}
