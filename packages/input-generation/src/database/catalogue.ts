/** What an executor says of its database, in words that every database and ORM can be put into. */
import type { Cell } from '../recipe.js';
import { factsOf } from './sql.js';

/** `binary` and `other` get empty text, or the first of the column's `values`. */
// prettier-ignore
export const COLUMN_TYPES = [
  'integer', 'float', 'decimal', 'boolean', 'text', 'uuid', 'date', 'time', 'timestamp', 'json', 'binary', 'other',
] as const;

export interface Column {
  readonly name: string;
  readonly type: (typeof COLUMN_TYPES)[number];
  /** An array of that type. Its cell is the text of a JSON list. */
  readonly list?: boolean;
  readonly nullable?: boolean;
  /** A row may leave it out. */
  readonly hasDefault?: boolean;
  /** That default, if it is a constant. */
  readonly default?: Cell;
  /** The database works it out, so a row always leaves it out. */
  readonly computed?: boolean;
  /** All that it may hold: an enum's labels, a field's choices. */
  readonly values?: readonly Cell[];
  readonly maxLength?: number;
  readonly min?: number;
  readonly max?: number;
  /** Without it, a text's format is guessed from the column's name. */
  readonly format?: 'email' | 'url' | 'slug';
}

export interface ForeignKey {
  readonly columns: readonly string[];
  readonly table: string;
  readonly references: readonly string[];
  /** Every row of that table has exactly one row here, as a user has a profile. */
  readonly always?: boolean;
}

export interface Table {
  /** As SQL names it, without quotes. Outside the default schema it is `schema.table`. */
  readonly name: string;
  readonly columns: readonly Column[];
  /** Empty where there is none. */
  readonly primaryKey: readonly string[];
  readonly unique?: readonly (readonly string[])[];
  readonly foreignKeys?: readonly ForeignKey[];
  /** The SQL of its check constraints. */
  readonly checks?: readonly string[];
  /** The views and functions whose SQL names it, so that a query which names one of them touches it. */
  readonly behind?: readonly string[];
}

/** Without its schema, and in lower case. */
export const shortNameOf = ({ name }: Pick<Table, 'name'>): string => name.replace(/^.*\./, '').toLowerCase();

export function isTouchedBy(table: Table, sql: string): boolean {
  const { names } = factsOf(sql);
  return names.has(shortNameOf(table)) || (table.behind ?? []).some((name) => names.has(name.toLowerCase()));
}
