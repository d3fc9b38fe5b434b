import type { Report } from '@confidence-scorer/report';
import { compareText } from '../text.js';

type Suggested = NonNullable<Report['inputSuggestions']>;

/** Adds up the rounds of one run, or the shards of a split one. */
export function joinSuggestions(parts: readonly Suggested[]): Suggested | undefined {
  const sum = (term: (part: Suggested) => number): number => parts.reduce((total, part) => total + term(part), 0);
  return (
    parts[0] && {
      label: parts[0].label,
      functions: [...new Set(parts.flatMap(({ functions }) => functions))].sort(compareText),
      tokens: { input: sum(({ tokens }) => tokens.input), output: sum(({ tokens }) => tokens.output) },
      cached: parts.every(({ cached }) => cached),
      milliseconds: sum(({ milliseconds }) => milliseconds),
    }
  );
}
