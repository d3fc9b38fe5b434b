/** Says in words what the inputs that show a difference have in common, and the others lack. */
import type { Input, Signature } from '@confidence-scorer/input-generation';
import type { Origin } from '../confirm/finding.js';
import { type Fact, FactReader } from './facts.js';

const MAX_CONDITIONS = 2;
/** A condition is told only if so many inputs would seldom all meet it by chance. */
const MAX_CHANCE = 0.05;
/** Nor is one that more of the other inputs meet too. */
const MAX_SHARE = 0.75;
/** A condition that is earlier in the list is taken, though it lets this share more of the other inputs through. */
const SLACK = 0.03;
const MAX_VALUE_CHARACTERS = 24;

type Facts = ReadonlyMap<string, Fact>;

interface Condition {
  readonly words: string;
  readonly isAtBoundary?: boolean;
  /** Inputs that are varied from one another meet it by the way, so it is told only where it explains the whole. */
  readonly isIncidental?: boolean;
  holds(fact: Fact): boolean;
}

const lengthOf = (fact: Fact): number => (typeof fact === 'string' ? fact.length : isList(fact) ? fact.length : NaN);
const isList = (fact: Fact): fact is { readonly length: number } => typeof fact === 'object' && fact !== null;
const numberOf = (fact: Fact): number => (typeof fact === 'number' ? fact : NaN);
const textLike = (pattern: RegExp) => (fact: Fact) => typeof fact === 'string' && pattern.test(fact);

export function describeInputs(
  showing: readonly Input[],
  others: readonly Input[],
  signature: Signature,
): Pick<Origin, 'when' | 'isAtBoundary'> {
  const reader = new FactReader(signature);
  const read = (inputs: readonly Input[]): Facts[] =>
    [...new Map(inputs.map((input) => [JSON.stringify(input), input])).values()].map((input) => reader.read(input));
  const positives = read(showing);
  let negatives = read(others);
  if (negatives.length === 0) return { when: positives.length > 1 ? 'every input tried' : undefined };

  const names = [...new Set(positives.flatMap((facts) => [...facts.keys()]))];
  const candidates = names.flatMap((name) => {
    const values = positives.map((facts) => facts.get(name));
    const conditions = conditionsOn(name, values, signature.constants.numbers).filter((one) => values.every(one.holds));
    return conditions.map((condition) => ({ ...condition, name }));
  });
  const chosen: typeof candidates = [];
  while (chosen.length < MAX_CONDITIONS && negatives.length > 0) {
    const options = candidates
      .filter(({ name }) => chosen.every((one) => one.name !== name))
      .map((condition) => ({
        condition,
        left: negatives.filter((facts) => condition.holds(facts.get(condition.name))),
      }));
    const fewest = Math.min(...options.map(({ left }) => left.length));
    const best = options.find(({ left }) => left.length <= fewest + negatives.length * SLACK);
    const share = best && (best.left.length + 1) / (negatives.length + 1);
    // One value of a sole parameter may be all that there is.
    const isSole = positives.length === 1 && names.length === 1 && best?.left.length === 0;
    if (!best || !share || (!isSole && (share > MAX_SHARE || share ** positives.length > MAX_CHANCE))) break;
    chosen.push(best.condition);
    negatives = best.left;
  }
  const isWhole = negatives.length * 4 <= positives.length;
  const words = chosen.flatMap((one) => (isWhole || !one.isIncidental ? [one.words] : [])).join(' and ');
  const when = isWhole ? words || 'most inputs' : words ? `some inputs with ${words}` : 'some inputs';
  return { when, isAtBoundary: chosen.some((one) => one.isAtBoundary) };
}

function conditionsOn(name: string, values: readonly Fact[], constants: readonly number[]): Condition[] {
  const [first] = values;
  if (!name.startsWith('`')) return [{ words: name, holds: (fact) => fact !== undefined }];
  const literal = isList(first) ? undefined : JSON.stringify(first);
  const equal = {
    words: typeof first === 'number' ? `${name} of ${first}` : `${name} ${literal}`,
    isAtBoundary: typeof first === 'number' && constants.includes(first),
    holds: (fact: Fact) => fact === first,
  };
  const incidental: Condition[] = [
    { words: `${name} with capitals`, holds: textLike(/[A-Z]/) },
    { words: `a non-empty ${name}`, holds: (fact) => lengthOf(fact) > 0 },
    { words: `${name} of length ${lengthOf(first)}`, holds: (fact) => lengthOf(fact) === lengthOf(first) },
    ...rangesOf(`${name} of length`, values.map(lengthOf), constants, lengthOf),
    { words: `${name} given`, holds: (fact) => fact !== undefined && fact !== null },
  ];
  return [
    { words: `no ${name}`, holds: (fact) => fact === undefined || fact === null },
    { words: `an empty ${name}`, holds: (fact) => lengthOf(fact) === 0 },
    { words: `a negative ${name}`, holds: (fact) => numberOf(fact) < 0 },
    ...(literal !== undefined && literal.length <= MAX_VALUE_CHARACTERS ? [equal] : []),
    { words: `a fractional ${name}`, holds: (fact) => Math.abs(numberOf(fact)) % 1 > 0 },
    ...rangesOf(name, values.map(numberOf), constants, numberOf),
    { words: `${name} with a space at an end`, holds: textLike(/^\s|\s$/) },
    { words: `${name} in capitals`, holds: textLike(/^[^a-z]*[A-Z][^a-z]*$/) },
    { words: `${name} beyond ASCII`, holds: textLike(/[^\0-~]/) },
    ...incidental.map((condition) => ({ ...condition, isIncidental: true })),
  ];
}

/** Only a bound that the code names and that an input lies at: the extremes seen say nothing of what was not tried. */
function rangesOf(
  subject: string,
  values: readonly number[],
  constants: readonly number[],
  measure: (fact: Fact) => number,
): Condition[] {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const low = Math.max(...[0, ...constants].filter((bound) => bound <= least && bound >= least - 1));
  const high = Math.min(...[0, ...constants].filter((bound) => bound >= most && bound <= most + 1));
  const from = { words: `${low < least ? 'above' : 'from'} ${low}`, holds: (n: number) => n > low || n === least };
  const to = { words: `${high > most ? 'below' : 'up to'} ${high}`, holds: (n: number) => n < high || n === most };
  const ends = [...(Number.isFinite(low) ? [from] : []), ...(Number.isFinite(high) ? [to] : [])];
  return [...ends.map((end) => [end]), ...(ends.length > 1 ? [ends] : [])].map((bounds) => ({
    words: `${subject} ${bounds.map(({ words }) => words).join(', ')}`,
    holds: (fact) => bounds.every(({ holds }) => holds(measure(fact))),
  }));
}
