import type { Spec } from '../../spec.js';
import { BOOLEANS, INTEGERS, NUMBERS, TEXT } from '../specs.js';

/** By the last word of a name. */
const CONVENTIONS: readonly (readonly [RegExp, Spec])[] = [
  [
    /^(i|j|n|idx|index|count|length|len|size|limit|offset|page|depth|port|quantity|qty|digits|precision|position|pos)$/,
    INTEGERS,
  ],
  [
    /^(num|number|amount|price|total|rate|ratio|percent|width|height|weight|ms|seconds|milliseconds|timeout|delay|min|max)$/,
    NUMBERS,
  ],
  [
    /^(str|string|text|name|title|label|message|msg|prefix|suffix|separator|delimiter|path|url|key|id|word|line|email|slug|char|type)$/,
    TEXT,
  ],
  [/^(cb|callback|done|next|handler|listener)$/, { kind: 'callbacks' }],
  [/^(fn|func|mapper|iteratee)$/, { kind: 'callbacks', returns: { kind: 'anything' } }],
  [/^predicate$/, { kind: 'callbacks', returns: BOOLEANS }],
  [/^(err|error)$/, { kind: 'errors', class: { module: '', name: 'Error' } }],
  [/^(arr|array|list|items|values)$/, { kind: 'lists', elements: { kind: 'anything' } }],
  [/^(opts|options|config|settings)$/, { kind: 'records', fields: {} }],
];

/** What a value of this name usually is: the last resort. */
export function specByName(name: string): Spec | undefined {
  if (/^(is|has|should|can|allow|enable)[A-Z_]|[a-z](Is|Has)[A-Z]/.test(name)) return BOOLEANS;
  // Dashes are for the names of headers and attributes.
  if (name.includes('-')) return TEXT;
  if (/^on[A-Z]/.test(name)) return { kind: 'callbacks' };
  const word =
    name
      .split(/_|(?<=[a-z])(?=[A-Z])/)
      .at(-1)
      ?.toLowerCase() ?? '';
  return CONVENTIONS.find(([pattern]) => pattern.test(word))?.[1];
}
