/** Dates, decimals and the other values that recipes write as text. */
import type { Language, Recipe, ScalarType } from '../recipe.js';
import type { Dice } from './dice.js';
import { EDGE_DAYS, FORMATS } from './formats.js';
import type { Lexicon } from './lexicon.js';
import { drawNumber, tidy } from './numbers.js';

export const DAY_MS = 86_400_000;

/** The simplest comes first, and the second is the one for a plain input. */
const EDGES: Readonly<Record<ScalarType, readonly string[]>> = {
  date: ['2000-01-01', '2024-03-15', ...EDGE_DAYS],
  datetime: ['2000-01-01T00:00:00', '2024-03-15T09:30:00', '2023-12-31T23:59:59'].concat(
    EDGE_DAYS.map((day) => `${day}T00:00:00`),
  ),
  time: ['00:00:00', '09:30:00', '12:00:00', '23:59:59'],
  timedelta: ['0', '90', '1', '-1', '0.5', '60', '3600', '86400', '90000'],
  decimal: ['0', '12.50', '1', '-1', '0.5', '0.1', '0.01', '0.005', '2.5', '0.125', '1.005', '100', '-2.5'],
  fraction: ['0', '1/2', '1', '-1/3', '7/2'],
  complex: ['0j', '1+2j', '1+0j', '-1j'],
  uuid: ['00000000-0000-0000-0000-000000000000', '00000000-0000-4000-8000-000000000001'],
  path: ['a', 'a/b.txt', '.', '..', '/a', '.hidden', 'a.tar.gz', 'a b'],
  url: ['https://example.com/', 'https://example.com/a?b=1', 'http://u:p@example.com:8080/a/b/?c=d&c=e#f'],
  regexp: ['/a/', '/[a-z]+/', '/a/g', '/A/i', '/^\\d+$/', '/\\s+/g', '/(a)(b)?/'],
  symbol: ['a', 'b', ''],
  class: ['Item', 'User'],
};

/** A JavaScript date is always an instant in UTC. Python's have no zone, so that any two can be compared. */
export function scalarRecipe(type: ScalarType, text: string, language: Language): Recipe {
  const needsZone = type === 'datetime' && language === 'javascript' && /T[\d:.]+$/.test(text);
  return { $: 'scalar', type, value: needsZone ? `${text}Z` : text };
}

export function scalarEdges(type: ScalarType, language: Language): Recipe[] {
  return EDGES[type].map((text) => scalarRecipe(type, text, language));
}

export function drawScalar(dice: Dice, lexicon: Lexicon, type: ScalarType): string {
  if (dice.chance(0.2)) return dice.pick(EDGES[type]);
  switch (type) {
    case 'date':
      return FORMATS.day(dice, lexicon);
    case 'datetime':
      return `${FORMATS.day(dice, lexicon)}T${FORMATS.time(dice, lexicon)}${dice.pick(['', '', '', '.500', '.999'])}`;
    case 'time':
      return FORMATS.time(dice, lexicon);
    case 'timedelta':
      return String(tidy((drawNumber(dice, lexicon, '') % 1e5) * dice.pick([1, 1, 60, 3600, 86_400])));
    case 'decimal':
      return (drawNumber(dice, lexicon, '') / dice.pick([1, 1, 10, 100])).toFixed(dice.pick([0, 1, 2, 2, 2, 3]));
    case 'fraction':
      return `${dice.int(-9, 20)}/${dice.int(1, 12)}`;
    case 'complex':
      return `${dice.int(-5, 5)}+${dice.int(0, 5)}j`;
    case 'uuid':
      return FORMATS.uuid(dice);
    case 'path':
      return FORMATS.path(dice, lexicon);
    case 'url':
      return FORMATS.url(dice, lexicon).replace(/^(?:\/\/|(?!\w+:\/\/))/, 'https://');
    case 'regexp':
    case 'symbol':
    case 'class':
      return dice.pick(EDGES[type]);
  }
}

/** A scalar as a point on a line, where it is one: `unit` is its natural step, and `write` gives the text of a point. */
export interface Scale {
  readonly value: number;
  readonly unit: number;
  write(value: number): string | undefined;
}

const ZONE = /(?:Z|[+-]\d\d:\d\d)$/;
const [FIRST_DAY, LAST_DAY] = [Date.parse('1000-01-01'), Date.parse('9000-01-01')];

export function scaleOf(type: ScalarType, text: string): Scale | undefined {
  if (type === 'decimal' || type === 'timedelta') {
    const write = (value: number) => (Math.abs(value) < 1e12 ? String(Number(value.toFixed(6))) : undefined);
    return { value: Number(text), unit: 1, write };
  }
  if (type !== 'date' && type !== 'datetime') return undefined;
  const zone = type === 'datetime' ? (ZONE.exec(text)?.[0] ?? '') : '';
  const value = Date.parse(type === 'date' ? text : `${text.slice(0, text.length - zone.length)}Z`);
  const write = (time: number) => {
    if (!(time >= FIRST_DAY && time <= LAST_DAY)) return undefined;
    const written = new Date(Math.round(time)).toISOString();
    return type === 'date' ? written.slice(0, 10) : written.replace(/(?:\.000)?Z$/, zone);
  };
  return Number.isNaN(value) ? undefined : { value, unit: DAY_MS, write };
}
