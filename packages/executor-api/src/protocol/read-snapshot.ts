// Written by hand because it runs on every outcome, where a schema library costs more than the call under test.

export type Check = (value: unknown, depth: number) => boolean;

const MAX_DEPTH = 200;

export const text: Check = (value) => typeof value === 'string';
export const number: Check = (value) => Number.isFinite(value);
export const flag: Check = (value) => value === undefined || typeof value === 'boolean';

export function oneOf(...allowed: readonly unknown[]): Check {
  return (value) => allowed.includes(value);
}

export function optional(check: Check): Check {
  return (value, depth) => value === undefined || check(value, depth);
}

export function listOf(check: Check): Check {
  return (value, depth) => Array.isArray(value) && value.every((item) => check(item, depth));
}

export function pairOf(first: Check, second: Check): Check {
  return (value, depth) => Array.isArray(value) && first(value[0], depth) && second(value[1], depth);
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function shape(fields: Readonly<Record<string, Check>>): Check {
  const checks = Object.entries(fields);
  return (value, depth) => isRecord(value) && checks.every(([key, check]) => check(value[key], depth));
}

export function union(tag: string, shapes: Readonly<Record<string, Readonly<Record<string, Check>>>>): Check {
  const checks = new Map<unknown, Check>(Object.entries(shapes).map(([name, fields]) => [name, shape(fields)]));
  return (value, depth) => isRecord(value) && (checks.get(value[tag])?.(value, depth) ?? false);
}

export const snapshot: Check = (value, depth) => {
  if (typeof value !== 'object') return typeof value === 'string' || typeof value === 'boolean' || number(value, depth);
  if (value === null) return true;
  return depth < MAX_DEPTH && (Array.isArray(value) ? snapshots : tagged)(value, depth + 1);
};

export const snapshots = listOf(snapshot);
export const fields = listOf(pairOf(text, snapshot));

export const result = union('kind', {
  returned: { value: snapshot, promise: flag, args: optional(snapshots) },
  threw: { error: snapshot, promise: flag, native: flag, lookup: flag },
  exited: { code: number },
  hung: { why: oneOf('steps', 'never-settles', 'memory', 'stack') },
  unbuilt: { reason: text },
});

const specialFloat = oneOf('NaN', 'Infinity', '-Infinity', '-0');

const tagged = union('$', {
  undefined: {},
  hole: {},
  float: { value: (value, depth) => number(value, depth) || specialFloat(value, depth) },
  bigint: { value: text },
  scalar: { type: text, value: text },
  binary: { as: text, values: snapshots },
  tuple: { items: snapshots },
  set: { items: snapshots },
  object: { entries: fields },
  map: { entries: listOf(pairOf(snapshot, snapshot)) },
  instance: {
    class: text,
    entries: fields,
    content: optional(snapshot),
    hidden: flag,
    data: flag,
    ordered: flag,
    answers: optional(fields),
  },
  named: { name: text },
  function: { arity: number, stranger: flag },
  'stand-in': { name: text },
  error: { classes: listOf(text), message: text, entries: fields, foreign: flag },
  iterator: { items: snapshots, end: optional(result), async: flag },
  result: { result },
  element: { type: text, entries: fields, children: snapshots },
  cycle: { up: number },
  'long-text': { length: number, start: text, digest: text },
  opaque: { type: text, length: optional(number), digest: optional(text), exact: flag },
});
