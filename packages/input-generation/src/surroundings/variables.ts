/** The values that a deployment might give an environment variable. */
import { type Lexicon, wordsOf } from '../generate/lexicon.js';

const MAX_NAMED = 10;
const MAX_VALUES = 20;
const SWITCH_WORD = /^(true|false|yes|no|on|off)$/i;
const SWITCH = ['true', 'false', '1', '0'];
const NUMBER = /^-?\d+(\.\d+)?$/;
const PARSES_NUMBER = /\b(?:int|float|Decimal|Number|parseInt|parseFloat|number)\(/;
/** What a setting may hold, unlike a message or a template. */
const SETTING = /^[\w.:/@*-][\w.:/@*,-]{0,60}$/;
const VARIABLE_NAME = /^[A-Z][A-Z\d]*(_[A-Z\d]+)+$/;
const LITERAL = /(["'`])((?:(?!\1)[^\\\n])*)\1|(?<![\w.])\d+(?:\.\d+)?(?![\w.])/g;

const GUESSES: readonly (readonly [words: RegExp, value: string])[] = [
  [/\b(database|db|postgres) (url|uri)$/, 'postgresql://user:secret@db.invalid/app'],
  [/\bredis (url|uri)$/, 'redis://cache.invalid'],
  [/\b(url|uri|endpoint|origins?|dsn)$/, 'https://service.invalid'],
  [/\b(hosts?|hostname|domain)$/, 'service.invalid'],
  [/\bport$/, '8080'],
  [/\b(email|from)$/, 'someone@example.com'],
  [/\b(secret|key|token|password|salt)$/, '0123456789abcdef0123456789abcdef'],
  [/\b(timeout|ttl|size|limit|count|retries|workers|seconds|ms|minutes|days|interval)$|^(max|min)\b/, '7'],
  [/\b(debug|verbose|ci|enabled?|disabled?)$|^(enable|disable|use|skip|is|no|force)\b/, 'true'],
];

/** A value that suits the name. */
export function guessVariable(name: string): string {
  const words = wordsOf(name).join(' ');
  return GUESSES.find(([pattern]) => pattern.test(words))?.[1] ?? 'sample';
}

/** `code` is the lines that read the variable or use what was read. The likeliest to be accepted come first. */
export function valuesOfVariable(name: string, code: string, examples: readonly string[], lexicon: Lexicon): string[] {
  const isSetting = (text: string): boolean => SETTING.test(text) && text !== name && !VARIABLE_NAME.test(text);
  const nearby = [...code.matchAll(LITERAL)].map(([whole, , inside]) => inside ?? whole).filter(isSetting);
  const guess = guessVariable(name);
  const shown = [...examples, ...nearby];
  if (PARSES_NUMBER.test(code) || [...examples, guess].some((text) => NUMBER.test(text))) {
    const numbers = shown.filter((text) => NUMBER.test(text)).slice(0, MAX_NAMED);
    const words = nearby.filter((text) => !NUMBER.test(text)).slice(0, 3);
    return [...new Set([...examples, NUMBER.test(guess) ? guess : '7', '', '0', ...numbers, ...words])];
  }
  const named = [...new Set([...shown, ...lexicon.strings.filter(isSetting)])].slice(0, MAX_NAMED);
  const isSwitch = [...named, guess].some((text) => SWITCH_WORD.test(text)) || shown.includes('1');
  const word = shown.find((text) => /[a-z]/i.test(text)) ?? guess;
  // What the code takes the trouble to tidy does occur.
  const untidy = [
    ...(/lower|upper|casefold/i.test(code) ? [word.toUpperCase(), word.toLowerCase()] : []),
    ...(/split\(/.test(code) ? ['a, b,', 'a,b'] : []),
    ...(/\b(?:trim|strip)\(\)/.test(code) ? [` ${word} `] : []),
    ...(/["']\/["']|\\\/\+?\$/.test(code) ? [`${word}/`] : []),
  ];
  return [...new Set([shown[0] ?? guess, '', ...untidy, ...shown, ...(isSwitch ? SWITCH : [guess]), ...named])].slice(
    0,
    MAX_VALUES,
  );
}
