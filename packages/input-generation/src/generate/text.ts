import { string } from 'fast-check';
import { MAX_TEXT } from '../model/containers.js';
import { times } from '../model/lists.js';
import { samplePattern } from '../patterns/sample.js';
import { lazily, type Dice } from './dice.js';
import { FORMATS, suggestedBy, word, WORDS } from './formats.js';
import type { Lexicon } from './lexicon.js';
import { nearNumber } from './numbers.js';

export const EDGE_TEXTS = ['', 'a', ' ', 'A', '0', '1', 'Hello World', ' a ', 'a b  c', 'é', '😀', 'a\nb', '-1', '1.5']
  .concat(['.', '/', 'a.', '%', 'a,b', 'a-b_c', 'fooBar', 'AB1', 'abab', '1e3', '1,000', 'true', 'null', '{}', '[]'])
  .concat(['2024-02-29', '1.2.3', 'a/b', 'https://example.com/a/?b=c/d#e', 'a@example.com', '"a"', '<a>&', '\\', '\t'])
  .concat(['a\r\nb', '%20', '$&', 'ß', 'e\u0301', '中文', '..', '*', 'false']);

const SEPARATORS = [' ', ' ', ',', ', ', '.', '/', '-', '_', ':', '=', ';', '|', '&', '\n'];
const CHARACTERS = [...'aabzAZ019   \t\n\r.,;:/\\-_+=*?!#%&@$^~|"\'`()[]{}<>éÉßñİ中😀\u00a0\u0301\u200d'];
const ALL_FORMATS = Object.values(FORMATS);

const anyAscii = lazily(() => string({ maxLength: 12 }));

type Maker = (dice: Dice, lexicon: Lexicon) => string;

const constant: Maker = (dice, lexicon) => dice.pickOr(lexicon.strings, dice.pick(WORDS));
const separator: Maker = (dice, { separators }) =>
  dice.pick(separators.length > 0 && dice.chance(0.6) ? separators : SEPARATORS);
const formatted: Maker = (dice, lexicon) => dice.pick(ALL_FORMATS)(dice, lexicon);

const fromPattern: Maker = (dice, lexicon) => {
  if (lexicon.patterns.length === 0) return formatted(dice, lexicon);
  const { source, flags } = dice.pick(lexicon.patterns);
  return samplePattern(dice, source, flags, dice.chance(0.3)) ?? constant(dice, lexicon);
};

const FRAGMENTS: readonly (readonly [number, Maker])[] = [
  [5, word],
  [5, constant],
  [3, separator],
  [3, (dice) => dice.pick(CHARACTERS)],
  [2, (dice) => String(dice.int(0, dice.pick([9, 12, 999])))],
  [2, (dice, lexicon) => (lexicon.patterns.length > 0 ? fromPattern : word)(dice, lexicon)],
];
const fragment: Maker = (dice, lexicon) => dice.weighted(FRAGMENTS)(dice, lexicon);

const MAKERS: readonly (readonly [number, Maker])[] = [
  [14, word],
  [3, () => ''],
  [8, (dice) => dice.pick(EDGE_TEXTS)],
  [10, constant],
  [14, (dice, lexicon) => times(dice.int(2, 5), () => fragment(dice, lexicon)).join('')],
  [8, (dice, lexicon) => times(dice.int(2, 4), () => word(dice, lexicon)).join(separator(dice, lexicon))],
  [14, fromPattern],
  [14, formatted],
  [4, (dice) => times(dice.int(1, 8), () => dice.pick(['a', 'b'])).join('')],
  [3, (dice) => anyAscii(dice)],
  [2, (dice, lexicon) => resized(fragment(dice, lexicon), dice.pickOr(lexicon.sizes, 40) + dice.int(-1, 1))],
  [4, (dice, lexicon) => variantOf(dice, drawText(dice, lexicon, ''))],
];

export function drawText(dice: Dice, lexicon: Lexicon, name: string): string {
  const suggested = dice.chance(0.45) ? suggestedBy(name) : undefined;
  return (suggested?.format ?? dice.weighted(MAKERS))(dice, lexicon);
}

/** The same text to a lenient reader: in another case, or with blanks around it. */
export function variantOf(dice: Dice, text: string): string {
  const capitalised = text.slice(0, 1).toUpperCase() + text.slice(1);
  return dice.pick([text.toUpperCase(), text.toLowerCase(), capitalised, ` ${text}`, `${text} `, `${text}\n`]);
}

/** Text that has to do with another: a variant, a part of it, or a list or path that it is a part of. */
export function relatedText(dice: Dice, lexicon: Lexicon, text: string): string {
  const characters = [...text];
  const cut = dice.int(0, characters.length);
  if (dice.chance(0.4)) return variantOf(dice, text);
  if (dice.chance(0.35)) return (dice.chance(0.5) ? characters.slice(0, cut) : characters.slice(cut)).join('');
  if (dice.chance(0.2)) return text + text;
  const other = word(dice, lexicon);
  return (dice.chance(0.6) ? [text, other] : [other, text]).join(separator(dice, lexicon));
}

/** Cut or padded at its end. */
export function resized(text: string, length: number): string {
  const size = Math.max(0, Math.min(MAX_TEXT, length));
  return text.slice(0, size).padEnd(size, /\d$/.test(text) ? '1234567890' : 'abcdefghij');
}

type Edit = (dice: Dice, lexicon: Lexicon, text: string) => string;

function splice(dice: Dice, text: string, removed: number, added: string): string {
  const characters = [...text];
  const last = Math.max(0, characters.length - removed);
  characters.splice(dice.chance(0.35) ? dice.pick([0, last]) : dice.int(0, last), removed, added);
  return characters.join('');
}

/** Changes one of the runs that the pattern finds. */
function rewrite(dice: Dice, text: string, runs: RegExp, change: (run: string) => string): string {
  const found = [...text.matchAll(runs)];
  if (found.length === 0) return text + change('');
  const { index, 0: run } = dice.pick(found);
  return text.slice(0, index) + change(run) + text.slice(index + run.length);
}

const EDITS: readonly (readonly [number, Edit])[] = [
  [6, (dice, lexicon, text) => splice(dice, text, 0, fragment(dice, lexicon))],
  [3, (dice, _, text) => splice(dice, text, 0, dice.pick(CHARACTERS))],
  [3, (dice, _, text) => splice(dice, text, 1, dice.pick(CHARACTERS))],
  [3, (dice, _, text) => splice(dice, text, dice.pick([1, 1, 2, 4]), '')],
  [3, (dice, lexicon, text) => rewrite(dice, text, /[\p{L}\p{N}]+/gu, () => fragment(dice, lexicon))],
  [3, (dice, lexicon, text) => rewrite(dice, text, /\d+/g, (run) => nearDigits(dice, lexicon, run))],
  [2, (dice, _, text) => rewrite(dice, text, /[^]/gu, (run) => run + run)],
  [2, (dice, _, text) => rewrite(dice, text, /[^\s,;&/]+[\s,;&/]*/g, (run) => dice.pick(['', run + run]))],
  [1, (dice, _, text) => rewrite(dice, text, /\p{L}+/gu, (run) => variantOf(dice, run))],
  [2, (dice, lexicon, text) => text + separator(dice, lexicon) + dice.pick([text, drawText(dice, lexicon, '')])],
  [3, relatedText],
  [1, (dice, { sizes }, text) => resized(text, dice.pickOr(sizes, text.length) + dice.int(-1, 1))],
];

export function nearText(dice: Dice, lexicon: Lexicon, text: string): string {
  return dice.weighted(EDITS)(dice, lexicon, text).slice(0, MAX_TEXT);
}

function nearDigits(dice: Dice, lexicon: Lexicon, digits: string): string {
  const value = dice.chance(0.3) ? dice.pickOr(lexicon.numbers, 10) : nearNumber(dice, lexicon, Number(digits));
  return String(Math.abs(Math.round(value))).padStart(dice.chance(0.6) ? digits.length : 0, '0');
}
