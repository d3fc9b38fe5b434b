import { SIDES } from '../../git/revisions.js';
import { groupBy } from '../collections.js';
import { isFunction, isOneSided, pairOf, type Pair } from '../matching.js';
import type { Located } from '../module.js';
import type { Sources } from '../sources.js';
import { lastSegmentOf, ownerOf, type Definition, type SyntaxNode } from '../summary.js';
import { similarity } from '../syntax-diff.js';
import { type Outline, outlineOf, type Substitutions } from './substitutions.js';

/** Where the uses show the rename, the two texts need share no more than a moved function's do. */
const MIN_SIMILARITY = 0.35;
/** Code with fewer names, such as an empty class, is the same as other code by chance. */
const MIN_NAMES = 2;
/** A change that removes and adds a thousand names each is a rewrite, and trying every match would take long. */
const MAX_OPTIONS = 1_000_000;

export const nameOf = ({ definition }: Located): string => lastSegmentOf(definition.name);

/** Joins what seemed removed with what seemed added, where it is one thing under two names. */
export function pairRenamed(sources: Sources, substitutions: Substitutions, keepsName: ReadonlySet<Definition>): void {
  const judge = new RenameJudge(sources, substitutions);
  // The uses inside one renamed function show further renames.
  for (let left = Infinity; ;) {
    const loose = [...sources.pairs.values()].filter(isOneSided);
    if (loose.length === left) return;
    left = loose.length;
    for (const found of findPairs(loose, sources, judge, keepsName)) {
      // A function's name is part of its text, so it is listed, and so are the calls that still use the old one.
      const pair = { ...found, edited: found.edited || (isFunction(found) && isRenamed(found)) };
      for (const side of SIDES) if (pair[side]) sources.pairs.set(pair[side].definition, pair);
      substitutions.add(pair);
    }
  }
}

/** Owners come before their members, which are looked for once those are paired. */
function* findPairs(
  loose: readonly Pair[],
  sources: Sources,
  judge: RenameJudge,
  keepsName: ReadonlySet<Definition>,
): Generator<Pair> {
  const depthOf = ({ latest }: Pair): number => latest.definition.name.split('.').length;
  const ownerPairOf = ({ latest: { module, definition } }: Pair): Pair | undefined => {
    const owner = module.byName.get(ownerOf(definition.name) ?? '');
    return owner && sources.pairs.get(owner);
  };
  for (const [, level] of [...groupBy(loose, depthOf)].sort(([one], [other]) => one - other)) {
    for (const siblings of groupBy(level, ownerPairOf).values()) {
      const removed = siblings.flatMap(({ base }) => (base && !keepsName.has(base.definition) ? [base] : []));
      const added = siblings.flatMap(({ head }) => head ?? []);
      if (removed.length * added.length > MAX_OPTIONS) continue;
      const options = removed.flatMap((base) => added.map((head) => ({ base, head, score: judge.score(base, head) })));
      const taken = new Set<Located>();
      for (const { base, head } of options.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score)) {
        if (taken.has(base) || taken.has(head)) continue;
        taken.add(base).add(head);
        yield pairOf(head, base, head);
      }
    }
  }
}

export function isRenamed({ base, head }: Pair): boolean {
  if (!base || !head || nameOf(base) === nameOf(head)) return false;
  // A constructor function that became a class is paired with that class's constructor.
  return ![base, head].map(nameOf).includes('constructor');
}

class RenameJudge {
  private readonly texts = new Map<Located, Outline & { readonly tree: SyntaxNode }>();

  constructor(
    private readonly sources: Sources,
    private readonly substitutions: Substitutions,
  ) {}

  /** Zero where nothing shows that they are one thing. */
  score(base: Located, head: Located): number {
    if (base.definition.kind !== head.definition.kind) return 0;
    const [old, now] = [nameOf(base), nameOf(head)];
    if (old === now) return ownerOf(base.definition.name) === undefined ? 0 : Infinity;
    const [before, after] = [this.textOf(base), this.textOf(head)];
    const isTwin = before.skeleton === after.skeleton;
    if (this.substitutions.has(old, now)) {
      const alike = isTwin ? 1 : similarity(before.tree, after.tree);
      return alike >= MIN_SIMILARITY ? 1 + alike : 0;
    }
    if (this.sharesMethods(base, head)) return MIN_SIMILARITY;
    if (!isTwin) return 0;
    const parts = [base.definition, ...base.module.membersOf(base.definition.name)];
    // Its own name and those of its members, as far as it uses them, change with it.
    const ownPaths = parts.flatMap(({ uses }) => uses.filter(({ path }) => path.includes(old)));
    const own = new Set(ownPaths.flatMap(({ path }) => path.slice(path.indexOf(old), path.indexOf(old) + 2)));
    const follows = (name: string, other = ''): boolean =>
      name === other || (own.has(name) && !after.names.includes(name)) || this.substitutions.has(name, other);
    const isCopy = before.names.every((name, index) => follows(name, after.names[index]));
    return Number(isCopy && before.names.length >= MIN_NAMES);
  }

  /** Two classes with the same methods, one of which took the other's place in some function. */
  private sharesMethods(base: Located, head: Located): boolean {
    const [old, now] = [methodsOf(base), methodsOf(head)];
    if (old.length === 0 || !old.every((name) => now.includes(name))) return false;
    const names = (user: Located | undefined, used: Located): boolean =>
      user?.definition.uses.some(({ path }) => path.includes(nameOf(used))) === true;
    return [...this.sources.pairs.values()].some((pair) => names(pair.base, base) && names(pair.head, head));
  }

  private textOf(located: Located): Outline & { readonly tree: SyntaxNode } {
    const known = this.texts.get(located);
    if (known) return known;
    const { module, definition } = located;
    const children = [definition, ...module.membersOf(definition.name)].flatMap(({ syntax }) => syntax ?? []);
    const tree = { label: 'whole', line: 1, column: 0, children };
    const text = { ...outlineOf(tree), tree };
    this.texts.set(located, text);
    return text;
  }
}

export function methodsOf({ module, definition }: Located): string[] {
  const methods = module.membersOf(definition.name).filter(({ kind }) => kind === 'method' || kind === 'accessor');
  return methods.map(({ name }) => lastSegmentOf(name));
}
