/** What the snapshot of one kind of value needs of the walk that it is part of. */
import type { Fields, Snapshot, TaggedSnapshot } from '@confidence-scorer/executor-api';
import type { Members } from '../realm/kinds.js';

export type Instance = Extract<TaggedSnapshot, { $: 'instance' }>;

/** A promise or iterator, and the opaque snapshot that holds its place until it has been waited for or run. */
export interface Pending {
  readonly kind: 'promise' | 'iterator' | 'async-iterator';
  readonly source: object;
  readonly place: { $: 'opaque'; type?: string };
}

export interface Walker {
  value(value: unknown): Snapshot;
  list(items: ArrayLike<unknown>): Snapshot[];
  fields(owner: object, keys: readonly (string | symbol)[]): Fields;
  whole(size: number, look: () => Snapshot): Snapshot;
  computed(read: () => unknown, steps?: number): Snapshot;
  later(kind: Pending['kind'], source: () => object): Snapshot;
  noteSilent(seen: Instance, instance: object): void;
}

/** The snapshot of a library's own kind of object. Undefined for any other. */
export type ValueKind = (value: Members, walk: Walker) => Snapshot | undefined;

/** Those of the adapters, which are asked first. */
export const valueKinds: ValueKind[] = [];

export const opaque = (type: string): Snapshot & Pending['place'] => ({ $: 'opaque', type });
