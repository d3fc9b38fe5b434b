import { MAX_ITEMS } from '../model/containers.js';
import { LARGEST_ORDINARY } from '../model/exotic.js';
import { contains, numberOf, partsOfInput } from '../model/recipes.js';
import type { Constants, Signature } from '../spec.js';

/** What the code and its examples name, sorted by use. */
export interface Lexicon extends Constants {
  /** The strings that could be the name of a field. */
  readonly keys: readonly string[];
  /** The short strings with no letter or digit. */
  readonly separators: readonly string[];
  /** The numbers that could be the length of a list or a text. */
  readonly sizes: readonly number[];
}

const MAX_STRING = 500;

export function lexiconOf({ constants, examples }: Signature): Lexicon {
  const numbers = new Set(constants.numbers);
  const strings = new Set(constants.strings);
  for (const part of examples.flatMap(partsOfInput)) {
    contains(part, (leaf) => {
      const number = numberOf(leaf);
      if (typeof leaf === 'string') strings.add(leaf);
      else if (number !== undefined && Math.abs(number) <= LARGEST_ORDINARY) numbers.add(number);
      return false;
    });
  }
  const texts = [...strings].filter((text) => text !== '' && text.length <= MAX_STRING);
  return {
    numbers: [...numbers].filter(Number.isFinite),
    strings: texts,
    patterns: constants.patterns,
    keys: texts.filter((text) => /^[A-Za-z_$][\w$-]{0,30}$/.test(text)),
    separators: texts.filter((text) => /^[^\p{L}\p{N}]{1,3}$/u.test(text)),
    sizes: constants.numbers.filter((size) => Number.isInteger(size) && size > 2 && size < MAX_ITEMS),
  };
}

const wordsByName = new Map<string, readonly string[]>();

/** `billingEmail` and `billing_email` both give `billing` and `email`. */
export function wordsOf(name: string): readonly string[] {
  let words = wordsByName.get(name);
  if (!words) {
    if (wordsByName.size > 10_000) wordsByName.clear();
    words = (name.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g) ?? []).map((word) => word.toLowerCase());
    wordsByName.set(name, words);
  }
  return words;
}
