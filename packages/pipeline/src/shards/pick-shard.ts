import type { AffectedFunction } from '@confidence-scorer/diff-extraction';
import { UsageError } from '../errors.js';
import type { Shard } from '../options.js';

type Linked = Pick<AffectedFunction, 'id' | 'causes' | 'callers'> &
  Partial<Pick<AffectedFunction, 'edited' | 'mentionedIn'>>;

const MAX_SHARDS = 1000;

export function validateShard({ index, count }: Shard): void {
  if (Number.isInteger(index) && Number.isInteger(count) && index >= 1 && index <= count && count <= MAX_SHARDS) return;
  throw new UsageError(`There is no shard ${index}/${count}. Give i/n, with 1 <= i <= n <= ${MAX_SHARDS}.`);
}

/** Deals the groups out, largest first, each to the shard that has least. Every shard works out the same deal. */
export function pickShard<Entry extends Linked>(functions: readonly Entry[], { index, count }: Shard): Entry[] {
  const loads = new Array<number>(count).fill(0);
  const own = new Set<Entry>();
  for (const group of connectedGroups(functions).sort((one, other) => other.length - one.length)) {
    const least = Math.min(...loads);
    const shard = loads.indexOf(least);
    loads[shard] = least + group.length;
    if (shard === index - 1) for (const entry of group) own.add(entry);
  }
  return functions.filter((entry) => own.has(entry));
}

/** The functions that `isWanted` picks, with all that must run beside them. */
export function pickGroups<Entry extends Linked>(
  functions: readonly Entry[],
  isWanted: (entry: Entry) => boolean,
): Entry[] {
  const picked = new Set(connectedGroups(functions).flatMap((group) => (group.some(isWanted) ? group : [])));
  return functions.filter((entry) => picked.has(entry));
}

/** Blame and acceptance look at a function's callers, its causes and the other members of its class, so those stay with it. */
function connectedGroups<Entry extends Linked>(functions: readonly Entry[]): Entry[][] {
  const parents = new Map<string, string>();
  const rootOf = (id: string): string => {
    let root = id;
    for (let parent = parents.get(root); parent !== undefined; parent = parents.get(root)) root = parent;
    if (root !== id) parents.set(id, root);
    return root;
  };
  const shared = new Set(functions.flatMap(filesThatMayBuild));
  for (const entry of functions) {
    const { id, causes, callers } = entry;
    const files = [fileOf(id), ...filesThatMayBuild(entry)].filter((file) => shared.has(file));
    for (const other of [ownerOf(id), ...files, ...causes, ...callers.map((caller) => caller.id)]) {
      if (rootOf(id) !== rootOf(other)) parents.set(rootOf(id), rootOf(other));
    }
  }
  const groups = new Map<string, Entry[]>();
  for (const entry of functions) {
    const group = groups.get(rootOf(entry.id)) ?? [];
    group.push(entry);
    groups.set(rootOf(entry.id), group);
  }
  return [...groups.values()];
}

const fileOf = (id: string): string => id.replace(/::.*$/, '');
const ownerOf = (id: string): string => id.replace(/(::[^.]+)\..*$/, '$1');

/** An edited method runs as another function's argument is built, and may be the one to blame for a difference there. */
function filesThatMayBuild({ id, edited, mentionedIn = [] }: Linked): string[] {
  return edited && ownerOf(id) !== id ? [fileOf(id), ...mentionedIn] : [];
}
