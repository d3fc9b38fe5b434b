/** The values of columns. Keys, owners and tokens come from one small pool, so that rows, arguments and requests meet. */
import type { Dice } from '../generate/dice.js';
import { type Lexicon, wordsOf } from '../generate/lexicon.js';
import type { Cell } from '../recipe.js';
import type { Column } from './catalogue.js';

/** The pinned clock's time, to the second. */
const NOW = Date.parse('2024-05-15T10:20:30Z');
const HOUR = 3_600_000;
/** Code that catches up day by day would take long over a distant past, which only a record's own history gets. */
const PAST = [-1, -2, -30, -50, -24 * 8];
const HISTORY = [...PAST, -24 * 40, -24 * 400];
const FUTURE = [1, 30, 24 * 8, 24 * 400];
const NUMBERS = [0, 1, 1, 2, 3, 5, 7, 10, 99, 100, 101, 1000];
const TEXTS = ['a', 'b', 'B', 'ab', 'Ab c', 'c', '<b> & "c"'];
const UUID = /^[\da-f]{8}(?:-?[\da-f]{4}){3}-?[\da-f]{12}$/i;

const named = ({ name }: Column, pattern: RegExp): boolean => wordsOf(name).some((word) => pattern.test(word));

/** It names a row of some table, whether or not the schema says so. */
export const isReference = (column: Column): boolean =>
  !column.list &&
  /^(?:integer|text|uuid)$/.test(column.type) &&
  /^(?:id|uid|uuid|by|owner)$/.test(wordsOf(column.name).at(-1) ?? '');

export function keyCell({ type }: Column, n: number): Cell {
  if (type === 'uuid') return `00000000-0000-4000-8000-${String(n).padStart(12, '0')}`;
  return type === 'text' ? String(n) : n;
}

export function timeCell({ type }: Column, milliseconds: number): string {
  const [date = '', time = ''] = new Date(milliseconds)
    .toISOString()
    .replace(/(?:\.000)?Z$/, '')
    .split('T');
  return type === 'date' ? date : type === 'time' ? time : `${date} ${time}`;
}

export function timeOf(text: string): number {
  const iso = text.replace(/^(\d{4}-\d\d-\d\d) /, '$1T').replace(/(T.*[+-]\d\d)$/, '$1:00');
  return /^\d{4}-\d\d-\d\d/.test(iso) ? Date.parse(/T[\d:.]+$/.test(iso) ? `${iso}Z` : iso) : NaN;
}

export const isTime = ({ type }: Column): boolean => type === 'date' || type === 'timestamp';
export const isNumeric = ({ type }: Column): boolean => type === 'integer' || type === 'float' || type === 'decimal';

function numberCell({ type, min = -Infinity, max = Infinity }: Column, wanted: number): Cell {
  const value = Math.max(min, Math.min(max, type === 'integer' ? Math.trunc(wanted) : wanted));
  return type === 'decimal' ? String(value) : value;
}

function plainText(column: Column, n: number): string {
  const { format, maxLength = Infinity } = column;
  const word = wordsOf(column.name).at(-1) ?? 'text';
  const choose = (): string => {
    if (format === 'email' || /^e?mail$/.test(word)) return `user${n}@example.com`;
    if (format === 'url' || /^(?:url|uri|link|website)$/.test(word)) return `https://example.com/${n}`;
    if (named(column, /^currency$/)) return n % 2 === 1 ? 'USD' : 'EUR';
    return /^(?:timezone|tz)$/.test(word) ? 'UTC' : `${word}-${n}`;
  };
  return choose().length <= maxLength ? choose() : String(n).slice(-maxLength);
}

/** What row `n` holds where nothing calls for more. It differs from row to row where it can. */
export function plainCell(column: Column, n: number): Cell {
  const { type, values } = column;
  if (column.list) return '[]';
  if (values?.length) return values[(n - 1) % values.length] ?? null;
  if (isReference(column) || type === 'uuid') return keyCell(column, n);
  if (isNumeric(column)) return numberCell(column, n);
  if (isTime(column) || type === 'time') {
    const isAhead = named(column, /^(?:expir\w*|until|due|ends?|deadline|next)$/);
    return timeCell(column, NOW + (isAhead ? 24 * n : column.type === 'date' ? 24 * (n - 4) : n - 72) * HOUR);
  }
  if (type === 'boolean') return false;
  if (type === 'json')
    return /[^s]s$/.test(column.name) && !named(column, /^(?:settings|options|pref\w*|details)$/) ? '[]' : '{}';
  return type === 'text' ? plainText(column, n) : '';
}

/** `compared` is what queries have compared the column with. */
export function drawCell(column: Column, n: number, dice: Dice, lexicon: Lexicon, compared: readonly Cell[]): Cell {
  const { type, values } = column;
  if (column.list) {
    const item = (): Cell => drawCell({ ...column, list: false, nullable: false }, n, dice, lexicon, []);
    return type === 'json' ? '[]' : JSON.stringify([...new Set([item(), item()].slice(dice.int(0, 2)))]);
  }
  if (column.nullable && dice.chance(0.25)) return null;
  if (values?.length) return dice.pick(values);
  if (isReference(column)) return keyCell(column, dice.int(1, 2));
  const known = [...compared, ...(column.default === undefined ? [] : [column.default])];
  if (known.length > 0 && dice.chance(0.5)) return dice.pick(known);
  if (type === 'boolean') return dice.chance(0.5);
  if (isNumeric(column)) {
    const near = lexicon.numbers.filter((number) => number > 0 && number < 1e9);
    const value = near.length > 0 && dice.chance(0.4) ? dice.pick(near) + dice.int(-1, 1) : dice.pick(NUMBERS);
    return numberCell(column, Math.max(0, value) + (type !== 'integer' && dice.chance(0.4) ? 0.25 : 0));
  }
  if (isTime(column)) {
    const hours = named(column, /^(?:\w+ed|last)$/) ? HISTORY : [...PAST, ...FUTURE];
    return timeCell(column, NOW + dice.pick(hours) * HOUR);
  }
  const plain = plainCell(column, dice.chance(0.5) ? n : dice.int(1, 3));
  if (type !== 'text' || column.format || !String(plain).includes('-')) return plain;
  // Such a column holds one of a few words, which only the code knows.
  const isWord = named(column, /^(?:status|state|role|type|kind|level|plan|tier|mode|visibility|priority)$/);
  const text = dice.chance(isWord ? 1 : 0.2) ? dice.pickOr(lexicon.keys, plain) : dice.pick([plain, dice.pick(TEXTS)]);
  return cellOf(column, String(text)) ?? plain;
}

/** The cell that equals a query's value, if the column can hold it. */
export function cellOf(column: Column, text: string | null): Cell | undefined {
  const { type, values, min = -Infinity, max = 2 ** 53, maxLength = 200 } = column;
  if (text === null) return column.nullable ? null : undefined;
  if (column.list || type === 'json' || type === 'binary' || type === 'other') return undefined;
  if (values?.length) return values.find((value) => String(value) === text);
  if (type === 'boolean') return /^(?:t|true|1)$/i.test(text) || (/^(?:f|false|0)$/i.test(text) ? false : undefined);
  if (type === 'uuid')
    return UUID.test(text) ? text.replace(/^(.{8})-?(.{4})-?(.{4})-?(.{4})-?/, '$1-$2-$3-$4-') : undefined;
  if (isTime(column)) return Math.abs(timeOf(text) - NOW) < 2e12 ? timeCell(column, timeOf(text)) : undefined;
  if (!isNumeric(column)) return text.length <= maxLength && !/[\0\p{Cs}]/u.test(text) ? text : undefined;
  const fits = (type === 'integer' ? /^-?\d+$/ : /^-?\d+(?:\.\d+)?$/).test(text) && +text >= min && +text <= max;
  return fits ? numberCell(column, Number(text)) : undefined;
}

/** The next value up or down, for a column that has an order. */
export function cellBeside(column: Column, cell: Cell, step: 1 | -1): Cell | undefined {
  if (cell === null) return undefined;
  if (isTime(column)) return timeCell(column, timeOf(String(cell)) + step * (column.type === 'date' ? 24 : 1) * HOUR);
  return isNumeric(column) ? cellOf(column, String(Number(cell) + step)) : undefined;
}
