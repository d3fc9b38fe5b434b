/** Changes a text's length and leaves alone the parts of it that the code has accepted, such as a prefix and a suffix. */
import { resized } from '../generate/text.js';
import { MAX_TEXT } from '../model/containers.js';
import { times } from '../model/lists.js';
import type { Comparison } from '../spec.js';
import { outcomeOf } from './outcome.js';

/** The texts that the comparisons sought and found. Of a pattern, those are its runs of plain characters. */
export function partsFound(comparisons: Iterable<Comparison>): string[] {
  return [...comparisons].flatMap((comparison) => {
    const [, op, left, right] = comparison;
    if (typeof left !== 'string' || outcomeOf(comparison) !== 'met') return [];
    if (typeof right !== 'string') return [left];
    if (op === 'matches') return right.replace(/\\(\W)/g, '$1').split(/\\\w|\[.*?\]|\{.*?\}|[()|^$*+?]/);
    return op === 'parses' ? [] : [right];
  });
}

/** Nothing where the kept parts alone are longer. */
export function refitted(text: string, length: number, kept: readonly string[]): string | undefined {
  if (length > MAX_TEXT) return undefined;
  const spans = kept.flatMap((part) => spansOf(text.toLowerCase(), part.toLowerCase()));
  const isFree = (at: number) => spans.every(([from, to]) => at < from || at >= to);
  const free = times(text.length, (at) => at).filter(isFree);
  if (length <= text.length) {
    if (text.length - length > free.length) return undefined;
    const dropped = new Set(free.slice(free.length - (text.length - length)));
    return times(text.length, (at) => (dropped.has(at) ? '' : text[at])).join('');
  }
  // With nothing free, the first part is taken for a prefix.
  const cut = free.length > 0 ? (free.at(-1) ?? 0) + 1 : Math.min(text.length, ...spans.map(([, to]) => to));
  return resized(text.slice(0, cut), length - (text.length - cut)) + text.slice(cut);
}

function spansOf(text: string, part: string): [from: number, to: number][] {
  const starts = part === '' ? [] : [text.indexOf(part), text.lastIndexOf(part)];
  return starts.flatMap((at) => (at < 0 ? [] : [[at, at + part.length] as [number, number]]));
}
