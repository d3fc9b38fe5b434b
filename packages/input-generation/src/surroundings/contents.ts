/** What a file might hold, by its name and by the code that reads it. */
import type { Dice } from '../generate/dice.js';
import { FORMATS } from '../generate/formats.js';
import type { Lexicon } from '../generate/lexicon.js';
import { times } from '../model/lists.js';

const WORDS = ['the', 'quick', 'fox', 'The', 'café', 'a', 'b'];
/** A property that is read, and not called. */
const FIELD = /(?<=[\w)\]]\??\.)[A-Za-z_]\w*\b(?!\s*[(.])/g;
const MAX_KEYS = 8;

type Format = 'json' | 'table' | 'yaml' | 'toml' | 'ini' | 'pairs' | 'text';

const FORMAT_SIGNS: readonly (readonly [Format, name: RegExp, code: RegExp])[] = [
  ['json', /\.jsonl?$/, /JSON\.parse|\bjson\.load/],
  ['table', /\.csv$/, /\bcsv\.|read_csv|split\(["'],["']\)/],
  ['yaml', /\.ya?ml$/, /\byaml\./i],
  ['toml', /\.toml$/, /\btoml\w*\./i],
  ['ini', /\.(ini|cfg)$/, /ConfigParser/],
  ['pairs', /\.(env|properties)$/, /["']=["']/],
];

export class Contents {
  readonly #keys: readonly string[];

  constructor(
    private readonly code: string,
    private readonly dice: Dice,
    private readonly lexicon: Lexicon,
  ) {
    const keys = [...new Set([...lexicon.keys, ...(code.match(FIELD) ?? [])])].slice(0, MAX_KEYS);
    this.#keys = keys.length > 0 ? keys : ['a', 'b'];
  }

  /** Well-formed for the most part. */
  draw(name: string): string {
    const { dice } = this;
    const known =
      FORMAT_SIGNS.find(([, sign]) => sign.test(name)) ?? FORMAT_SIGNS.find(([, , sign]) => sign.test(this.code));
    const lines = this.#lines(known?.[0] ?? 'text');
    if (known?.[0] !== 'json' && dice.chance(0.3))
      lines.splice(dice.int(0, lines.length), 0, dice.pick(['', '# note', ' a ']));
    return lines.join('\n') + (dice.chance(0.8) ? '\n' : '');
  }

  /** Names for the files of a folder that the code lists. */
  names(): string[] {
    const endings = this.lexicon.strings.flatMap((text) => /^\*?(\.\w{1,8})$/.exec(text)?.[1] ?? []);
    const [first = '.txt', second = '.log'] = endings;
    return [`a${first}`, `b${first}`, `c${second}`, '.hidden'];
  }

  #lines(format: Format): string[] {
    const { dice, lexicon } = this;
    const keys = this.#keys.filter(() => dice.chance(0.8));
    const pairs = (sign: string, write: (value: unknown) => string): string[] =>
      keys.map((key) => `${key}${sign}${write(this.#value())}`);
    switch (format) {
      case 'json': {
        if (dice.chance(0.2)) return [FORMATS.json(dice, lexicon)];
        const record = (): object => Object.fromEntries(keys.map((key) => [key, this.#value()]));
        return [JSON.stringify(dice.chance(0.75) ? record() : times(dice.int(0, 3), record))];
      }
      case 'table':
        return [keys.join(), ...times(dice.int(1, 3), () => keys.map(() => this.#value()).join())];
      case 'yaml':
        return pairs(': ', JSON.stringify);
      case 'toml':
        return pairs(' = ', JSON.stringify);
      case 'ini':
        return [`[${dice.pick(this.#keys)}]`, ...pairs(' = ', String)];
      case 'pairs':
        return pairs('=', (value) => String(value) + (dice.chance(0.15) ? '=b' : ''));
      case 'text':
        return times(dice.int(1, 4), () => times(dice.int(1, 4), () => this.#value()).join(' '));
    }
  }

  #value(): string | number {
    const { dice, lexicon } = this;
    if (dice.chance(0.4)) return dice.pick([0, 1, 7, ...lexicon.numbers]);
    return dice.pickOr(dice.chance(0.4) ? lexicon.strings : [], dice.pick(WORDS));
  }
}
