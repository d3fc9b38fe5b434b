import type { Side } from '../git/revisions.js';
import { groupBy } from './collections.js';
import type { Located, Module } from './module.js';
import { idOf, spelledName } from './summary.js';
import { sameSyntax, similarity } from './syntax-diff.js';

/** One definition across the change. An added one has no `base`, and a removed one no `head`. */
export interface Pair extends Partial<Readonly<Record<Side, Located>>> {
  /** The head's version, if there is one. */
  readonly latest: Located;
  readonly id: string;
  readonly edited: boolean;
}

export type FilePair = Partial<Readonly<Record<Side, Module>>>;

/** Two definitions in different files share a name by chance too; then they share little else. */
const MIN_SIMILARITY = 0.35;

export function pairOf(latest: Located, base: Located | undefined, head: Located | undefined): Pair {
  const edited = !base || !head || !sameSyntax(base.definition.syntax, head.definition.syntax);
  return { latest, base, head, edited, id: idOf(latest.module.file, latest.definition.name) };
}

export function isFunction({ base, head }: Pair): boolean {
  return [base, head].some((version) => version && version.definition.kind !== 'constant');
}

export function isOneSided(pair: Pair): boolean {
  return !pair.base || !pair.head;
}

/** Pairs the definitions of the changed files: by name, then by exported name, then across files. */
export function matchDefinitions(files: readonly FilePair[]): Pair[] {
  const pairs: Pair[] = [];
  const left = { base: new Set(locate(files, 'base')), head: new Set(locate(files, 'head')) };
  const fileOf = new Map(files.flatMap((file, index) => [[file.base, index] as const, [file.head, index] as const]));

  function match(keyOf: (item: Located) => string | undefined, score: (base: Located, head: Located) => number): void {
    const heads = groupBy(left.head, keyOf);
    heads.delete(undefined);
    const options = [...left.base]
      .flatMap((base) => (heads.get(keyOf(base)) ?? []).map((head) => ({ base, head, score: score(base, head) })))
      .filter((option) => option.score >= MIN_SIMILARITY && areComparable(option.base, option.head))
      .sort((one, other) => other.score - one.score);
    for (const { base, head } of options) {
      if (!left.base.has(base) || !left.head.has(head)) continue;
      left.base.delete(base);
      left.head.delete(head);
      pairs.push(pairOf(head, base, head));
    }
  }

  const inFile = (item: Located, name?: string): string | undefined => name && `${fileOf.get(item.module)}:${name}`;
  const certain = (): number => 1;
  const alike = (base: Located, head: Located): number => similarity(base.definition.syntax, head.definition.syntax);
  const moved = (base: Located, head: Located): number => {
    // A file that now imports what it used to define has moved it, however much it was rewritten on the way.
    const summary = files[fileOf.get(base.module) ?? -1]?.head?.summary;
    const [name = ''] = base.definition.name.split('.');
    const imported = (summary?.links.get(name) ?? summary?.exports.get(name))?.from !== undefined;
    return alike(base, head) + (imported ? MIN_SIMILARITY : 0);
  };

  // A static member stays the same one when an instance member of its name comes or goes.
  match(
    (item) => (item.definition.kind === 'static' ? inFile(item, spelledName(plainName(item))) : undefined),
    certain,
  );
  match((item) => inFile(item, plainName(item)), certain);
  match((item) => inFile(item, item.module.exportedNameOf(plainName(item))), certain);
  // The members of `module.exports = {}` are named exports, and those of `export default {}` are not.
  match((item) => inFile(item, item.module.exportedNameOf(plainName(item))?.replace(/^default\./, '')), certain);
  match(plainName, moved);
  match((item) => item.module.exportedNameOf(plainName(item)), alike);

  return [
    ...pairs,
    ...[...left.base].map((base) => pairOf(base, base, undefined)),
    ...[...left.head].map((head) => pairOf(head, undefined, head)),
  ];
}

function locate(files: readonly FilePair[], side: Side): Located[] {
  return files.flatMap(
    ({ [side]: module }) => module?.summary.definitions.map((definition) => ({ module, definition })) ?? [],
  );
}

/** A constructor function goes by the name that it would have in a class, which it may have become. */
function plainName({ definition: { name, kind }, module }: Located): string {
  const becameClass = kind === 'constructor' && module.membersOf(name).length > 0;
  return becameClass ? `${name}.constructor` : name;
}

/** A function may become a computed constant, as in `const f = memoize(g)`, but not a plain value. */
function areComparable({ definition: base }: Located, { definition: head }: Located): boolean {
  if ((base.kind === 'constant') === (head.kind === 'constant')) return true;
  return Boolean(base.computed ?? head.computed);
}
