const MAX_DEPTH = 8;
const MAX_ITEMS = 200;
const DIGITS = 9;

/** A value's public content as plain data: floats to nine digits, keys in order, a class by its public fields. */
export function observe(value: unknown, within: readonly unknown[] = []): unknown {
  if (typeof value === 'number') return Number.isSafeInteger(value) ? value + 0 : Number(value.toPrecision(DIGITS));
  if (typeof value === 'function') return '[function]';
  if (typeof value === 'symbol') return value.toString();
  if (typeof value !== 'object' || value === null) return value;
  if (within.includes(value) || within.length > MAX_DEPTH) return '[deeper]';
  if (value instanceof Error) return `[${value.name}]`;
  if (value instanceof Date || value instanceof RegExp) return `[${String(value)}]`;

  const inner = (part: unknown): unknown => observe(part, [...within, value]);
  if (Symbol.iterator in value) {
    const items: unknown[] = [];
    for (const item of value as Iterable<unknown>) if (items.push(inner(item)) === MAX_ITEMS) break;
    return Array.isArray(value) ? items : { iterates: items };
  }
  const isPlain = [Object.prototype, null].includes(Object.getPrototypeOf(value) as object | null);
  const fields = Object.entries(value).filter(([key]) => isPlain || !key.startsWith('_'));
  return Object.fromEntries(fields.map(([key, field]) => [key, inner(field)]));
}
