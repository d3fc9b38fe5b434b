/** Command lines: by what the program's parser says that it takes, or else by the options that the code names. */
import type { Dice } from '../generate/dice.js';
import type { Lexicon } from '../generate/lexicon.js';
import { times } from '../model/lists.js';

export interface UsageWord {
  /** Absent for an operand. */
  readonly flag?: string;
  /** The least and the most values that follow it. */
  readonly values: readonly [least: number, most: number];
  readonly required?: boolean;
  readonly choices?: readonly string[];
  readonly type?: 'integer' | 'float';
}

/** One way to call a program. Each subcommand has its own, with its name as an operand of one choice. */
export type Usage = readonly UsageWord[];

/** Also finds both in `-t, --top <count>`. */
const FLAG = /(?<=^|[\s,|])--?[A-Za-z][\w-]*=?/g;
const WORD = /^\w[\w./-]{0,30}$/;
const PLAIN_WORDS = ['a.txt', 'b.txt', 'a'];

export function flagsIn({ strings }: Pick<Lexicon, 'strings'>): string[] {
  return [...new Set(strings.flatMap((text) => (text.startsWith('-') && text.match(FLAG)) || []))];
}

export function drawCommandLine(dice: Dice, lexicon: Lexicon, usages: readonly Usage[]): string[] {
  const number = (isWhole: boolean): string => {
    const named = dice.pickOr(lexicon.numbers, 1) * (dice.chance(0.2) ? -1 : 1) + dice.pick([0, 0, 1, -1]);
    const value = dice.chance(0.5) ? named : dice.pick([0, 1, 2, 3, 10, -1, 2.5, 1000, -1000]);
    return String(isWhole ? Math.trunc(value) : value);
  };
  const word = (): string => {
    if (dice.chance(0.3)) return number(true);
    const named = dice.chance(0.5) ? lexicon.strings.filter((text) => WORD.test(text)) : [];
    return dice.pickOr(named, dice.pick(PLAIN_WORDS));
  };
  if (usages.length > 0 && dice.chance(0.9)) {
    const valueOf = ({ choices, type }: UsageWord): string =>
      dice.pickOr(choices ?? [], type ? number(type === 'integer') : word());
    return dice.pick(usages).flatMap((one) => {
      if (!dice.chance(one.required ? 0.95 : 0.45)) return [];
      return [...(one.flag ? [one.flag] : []), ...times(dice.int(...one.values), () => valueOf(one))];
    });
  }
  const flags = flagsIn(lexicon);
  const options = times(flags.length > 0 ? dice.int(0, 3) : 0, () => {
    const flag = dice.pick(flags);
    return flag.endsWith('=') ? [flag + word()] : dice.chance(0.6) ? [flag, word()] : [flag];
  });
  const operands = times(dice.pick([0, 1, 1, 1, 2, 3]), word);
  return dice.chance(0.5) ? [...options.flat(), ...operands] : [...operands, ...options.flat()];
}
