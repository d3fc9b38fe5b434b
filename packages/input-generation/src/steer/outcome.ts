import { parseJson } from '../model/documents.js';
import { matches } from '../patterns/match.js';
import type { Comparison } from '../spec.js';

/** `met` is the rare outcome, which chance seldom gives: equal, found, matched or parsed. */
export type Outcome = 'met' | 'below' | 'above' | 'missed' | 'absent';

const MAX_MATCHED = 200;

const PARSES = {
  json: (text: string) => typeof parseJson(text) === 'object',
  url: (text: string) => URL.canParse(text),
  date: (text: string) => /^\d{4}-\d\d-\d\d/.test(text),
  integer: (text: string) => /^-?\d+$/.test(text),
  float: (text: string) => text.trim() !== '' && !Number.isNaN(Number(text)),
};

export function outcomeOf(comparison: Comparison): Outcome {
  if (isMet(comparison)) return 'met';
  const [, op, left, right] = comparison;
  if (left === null || right === null) return 'absent';
  if (!/^[<>]/.test(op)) return 'missed';
  return left < right ? 'below' : 'above';
}

function isMet(comparison: Comparison): boolean {
  switch (comparison[1]) {
    case 'in':
      return comparison[3].includes(comparison[2]);
    case 'matches':
      return comparison[2].length <= MAX_MATCHED && matches(comparison[3], comparison[2]);
    case 'parses':
      return PARSES[comparison[3]](comparison[2]);
    case 'split':
      return comparison[2].includes(comparison[3]);
    case 'startsWith':
    case 'endsWith':
    case 'includes':
      return comparison[2][comparison[1]](comparison[3]);
    default:
      return comparison[2] === comparison[3];
  }
}
