/** The typed ways into a snapshot. */
import type { Effect, Fields, Result, Snapshot, TaggedSnapshot } from './protocol/outcome.js';

export type Tagged<Tag extends TaggedSnapshot['$']> = Extract<TaggedSnapshot, { $: Tag }>;

export function isTagged(value: Snapshot | undefined): value is TaggedSnapshot {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function hasTag<Tag extends TaggedSnapshot['$']>(value: Snapshot | undefined, tag: Tag): value is Tagged<Tag> {
  return isTagged(value) && value.$ === tag;
}

/** Of a plain object, a dict or a map. */
export function keysOf(value: Snapshot | undefined): Snapshot[] {
  return hasTag(value, 'object') || hasTag(value, 'map') ? value.entries.map(([key]) => key) : [];
}

/** Whether the value, or anything inside it, passes the test. */
export function snapshotHolds(value: Snapshot, test: (part: Snapshot) => boolean): boolean {
  return test(value) || partsOf(value).some((part) => snapshotHolds(part, test));
}

export function snapshotsOfResult(result: Result): readonly Snapshot[] {
  if (result.kind === 'returned') return [result.value, ...(result.args ?? [])];
  return result.kind === 'threw' ? [result.error] : [];
}

export function snapshotsOfEffect(effect: Effect): readonly Snapshot[] {
  if (effect.kind === 'request') return [...valuesOf(effect.headers), effect.body];
  return effect.kind === 'file' ? [effect.content] : [];
}

function valuesOf(fields: Fields = []): Snapshot[] {
  return fields.map(([, value]) => value);
}

function partsOf(value: Snapshot): readonly Snapshot[] {
  if (typeof value !== 'object' || value === null) return [];
  if (!isTagged(value)) return value;
  switch (value.$) {
    case 'binary':
      return value.values;
    case 'tuple':
    case 'set':
      return value.items;
    case 'object':
    case 'error':
      return valuesOf(value.entries);
    case 'map':
      return value.entries.flatMap((entry) => entry);
    case 'instance':
      return [
        ...valuesOf(value.entries),
        ...valuesOf(value.answers),
        ...(value.content === undefined ? [] : [value.content]),
      ];
    case 'iterator':
      return value.end ? [...value.items, ...snapshotsOfResult(value.end)] : value.items;
    case 'result':
      return snapshotsOfResult(value.result);
    case 'element':
      return [...valuesOf(value.entries), ...value.children];
    case 'undefined':
    case 'hole':
    case 'float':
    case 'bigint':
    case 'scalar':
    case 'named':
    case 'function':
    case 'stand-in':
    case 'cycle':
    case 'long-text':
    case 'opaque':
      return [];
  }
}
