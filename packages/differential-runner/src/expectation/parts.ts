import {
  type Dialect,
  type Fields,
  hasTag,
  isTagged,
  type Snapshot,
  type TaggedSnapshot,
} from '@confidence-scorer/executor-api';
import { sameValue } from '../compare/equality.js';
import type { Hop } from '../expected.js';
import { isPlainKey, literalOf } from './literals.js';

/** What the two versions hold at one place inside a value. */
export interface Part {
  readonly hop: Hop;
  readonly base: Snapshot;
  readonly head: Snapshot | undefined;
}

const CONTENTS: Readonly<Record<string, 'set' | 'map'>> = { set: 'set', map: 'map', object: 'map' };

/** The places that a test can reach in both of two containers of one kind. */
export function partsOf(base: Snapshot, head: Snapshot | undefined, dialect: Dialect): Part[] {
  if (Array.isArray(base) && Array.isArray(head)) return items(base, head);
  if (hasTag(base, 'tuple') && hasTag(head, 'tuple')) return items(base.items, head.items);
  if (hasTag(base, 'object') && hasTag(head, 'object')) {
    return fields(base.entries, head.entries, !dialect.keysAreFields).filter((part) => part.head !== undefined);
  }
  if (hasTag(base, 'instance') && hasTag(head, 'instance') && base.class === head.class) {
    return [...content(base.content, head.content, dialect), ...fields(base.entries, head.entries, false)];
  }
  if (hasTag(base, 'error') && hasTag(head, 'error')) return fields(base.entries, head.entries, false);
  return hasTag(base, 'map') && hasTag(head, 'map') ? entries(base, head, dialect) : [];
}

function items(base: readonly Snapshot[], head: readonly Snapshot[]): Part[] {
  return base.flatMap((item, key) =>
    key >= head.length || hasTag(item, 'opaque') || hasTag(item, 'hole') || hasTag(head[key], 'hole')
      ? []
      : { hop: { to: 'item', key }, base: item, head: head[key] },
  );
}

function fields(base: Fields, head: Fields, asItems: boolean): Part[] {
  const others = new Map(head);
  return base
    .filter(([name]) => isPlainKey(name) && (asItems || !name.startsWith('(')))
    .map(([name, value]) => ({
      hop: asItems ? { to: 'item', key: name } : { to: 'field', name },
      base: value,
      head: others.get(name),
    }));
}

type MapSnapshot = Extract<TaggedSnapshot, { $: 'map' }>;

function entries(base: MapSnapshot, head: MapSnapshot, dialect: Dialect): Part[] {
  return base.entries.flatMap(([written, value]) => {
    const key = literalOf(written, dialect);
    const other = head.entries.find(([candidate]) => sameValue(written, candidate, dialect));
    if (key === undefined || !other || (!dialect.testing.findsKeysByContent && typeof key === 'object')) return [];
    return { hop: { to: dialect.testing.lookUp, key }, base: value, head: other[1] };
  });
}

function content(base: Snapshot | undefined, head: Snapshot | undefined, dialect: Dialect): Part[] {
  if (base === undefined || (!dialect.testing.readsObjectContent && hasTag(base, 'object'))) return [];
  if (hasTag(base, 'tuple') && hasTag(head, 'tuple')) return items(base.items, head.items);
  const to = Array.isArray(base) ? 'list' : isTagged(base) ? CONTENTS[base.$] : undefined;
  return to ? [{ hop: { to }, base, head }] : [];
}
