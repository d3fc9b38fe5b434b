/** A view or a router knows nothing of where it is mounted, yet what stands there decides how its routes answer. */
import type { Position } from '../affected-function.js';
import { append, groupBy } from './collections.js';
import type { Influence } from './impact.js';
import type { Pair } from './matching.js';
import type { Module } from './module.js';
import type { Sources } from './sources.js';
import { idOf, type Definition, type Link, type Mount } from './summary.js';

/** An import may pass a name on through this many files. */
const MAX_HOPS = 4;

/** For each view and router, the changes to the terms on which it, or a router above it, is mounted. */
export async function findMountInfluences(sources: Sources): Promise<Map<Pair, Influence[]>> {
  const pending = sources.changed.flatMap(({ base, head }) =>
    base
      ? changedMounts(base, head).map((mount) => ({
          module: base,
          mount,
          cause: idOf((head ?? base).file, mount.holder),
        }))
      : [],
  );
  const influences = new Map<Pair, Influence[]>();
  for (const { module, mount, cause } of pending) {
    const pair = await pairBehind(sources, module, mount.link);
    if (!pair?.base || !pair.head || influences.get(pair)?.some((one) => one.cause === cause)) continue;
    append(influences, pair, {
      cause,
      at: { base: entryOf(pair.base.definition), head: entryOf(pair.head.definition) },
    });
    const { module: inner, definition } = pair.base;
    const beneath = inner.summary.mounts?.filter(({ holder }) => holder === definition.name) ?? [];
    pending.push(...beneath.map((one) => ({ module: inner, mount: one, cause })));
  }
  return influences;
}

/** Those of the base that the head no longer has on the same terms. */
function changedMounts(base: Module, head: Module | undefined): Mount[] {
  const terms = groupBy(head?.summary.mounts ?? [], ({ terms: text }) => text);
  return base.summary.mounts?.filter((mount) => !terms.has(mount.terms)) ?? [];
}

async function pairBehind(sources: Sources, module: Module, link: Link): Promise<Pair | undefined> {
  for (let hops = 0; hops < MAX_HOPS; hops++) {
    const meaning = sources.names.base.meaningOf(module, link);
    if (meaning.kind === 'definition') return sources.pairs.get(meaning.definition);
    if (meaning.kind !== 'unread') break;
    await sources.readUnchanged(meaning.files);
  }
  return undefined;
}

/** A route has to be asked, so the line of its `def` counts as changed. */
function entryOf({ kind, line, source }: Definition): Position[] {
  const lines = source.split('\n');
  const index = lines.findIndex((text) => /^\s*(async\s+)?def\s/.test(text));
  return kind === 'constant' || index < 0 ? [] : [{ line: line + index, column: lines[index]?.search(/\S/) ?? 0 }];
}
