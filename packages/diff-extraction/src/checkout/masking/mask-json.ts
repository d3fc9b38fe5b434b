import type { Masks } from './masks.js';

/** Throws where the text is not JSON. */
export function maskJson(text: string, masks: Masks): string {
  return JSON.stringify(mask(JSON.parse(text), masks, false));
}

/** For a literal that code may parse. Undefined where it holds no JSON object or array. */
export function maskEmbeddedJson(text: string, masks: Masks): string | undefined {
  try {
    return /^\s*[[{]/.test(text) ? maskJson(text, masks) : undefined;
  } catch {
    return undefined;
  }
}

function mask(value: unknown, masks: Masks, listed: boolean): unknown {
  if (typeof value === 'string') return masks.text(value, listed);
  if (typeof value === 'number') return (Math.sign(value) || 1) * Number(masks.number(`${Math.abs(value)}`, listed));
  if (Array.isArray(value)) return value.map((item) => mask(item, masks, true));
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [masks.key(key), mask(item, masks, false)]));
}
