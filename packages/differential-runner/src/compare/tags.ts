import type { Snapshot, TaggedSnapshot } from '@confidence-scorer/executor-api';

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
