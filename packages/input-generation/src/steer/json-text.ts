/** Text that holds JSON is changed as the value that it holds, so that it still parses. */
import { parseJson } from '../model/documents.js';
import { take } from '../model/lists.js';
import { isObject } from '../read/json.js';
import type { Operand } from '../spec.js';

export const MAX_KEYS = 12;
const MAX_DEPTH = 8;
const MAX_REWRITES = 24;

/** The text with one of its parts changed, for each change that `change` offers. */
export function rewrittenJson(text: string, change: (part: unknown) => readonly unknown[]): string[] {
  function* rewrite(part: unknown, depth: number): Generator<unknown> {
    yield* change(part);
    if (typeof part !== 'object' || part === null || depth > MAX_DEPTH) return;
    for (const [key, inner] of Object.entries(part)) {
      for (const changed of rewrite(inner, depth + 1)) {
        yield Array.isArray(part) ? part.with(Number(key), changed) : { ...part, [key]: changed };
      }
    }
  }
  const root = /^\s*[[{]/.test(text) ? parseJson(text) : undefined;
  return root === undefined ? [] : [...take(rewrite(root, 0), MAX_REWRITES)].map((value) => JSON.stringify(value));
}

/** Objects with every key that the code names. No two values are alike, so that an operand tells its key. */
export function jsonSeeds(keys: readonly string[]): string[] {
  const filled = (value: (index: number) => unknown) =>
    Object.fromEntries(keys.map((key, index) => [key, value(index)]));
  const numbers = filled((index) => 101 + index);
  const nested = filled((outer) => filled((inner) => 1001 + outer * MAX_KEYS + inner));
  return [numbers, nested, filled((index) => `v${index}x`), [numbers], {}, [], null].map((value) =>
    JSON.stringify(value),
  );
}

/** The object with one field of another kind, or left out. Tests of kind are not traced, so these are tried blind. */
export function jsonRetyped(text: string, keys: readonly string[]): string[] {
  const root = parseJson(text);
  if (!isObject(root)) return [];
  const nested = Object.fromEntries(keys.map((key, index) => [key, 201 + index]));
  const names = [...new Set([...Object.keys(root), ...keys])].slice(0, MAX_KEYS);
  return [nested, 7, 'text', [nested], true, undefined, null].flatMap((value) =>
    names.map((name) => JSON.stringify({ ...root, [name]: value })),
  );
}

/** `models` are documents that show what the key may hold. */
export function jsonWithKey(
  text: string,
  key: Operand,
  among: readonly Operand[],
  models: readonly string[],
): string[] {
  const shown = models.flatMap((model) => valuesAt(parseJson(model), String(key)));
  const values = shown.length > 0 ? shown.slice(0, 2) : [`${key}1`, 31];
  return rewrittenJson(text, (part) => {
    if (!isObject(part) || !among.every((other) => Object.hasOwn(part, String(other)))) return [];
    return (Object.hasOwn(part, String(key)) ? [undefined] : values).map((value) => ({
      ...part,
      [String(key)]: value,
    }));
  });
}

function valuesAt(part: unknown, key: string): unknown[] {
  if (typeof part !== 'object' || part === null) return [];
  return Object.entries(part).flatMap(([name, inner]) => (name === key ? [inner] : valuesAt(inner, key)));
}
