import { COLUMN_TYPES } from '@confidence-scorer/input-generation';
import { type Check, flag, listOf, number, oneOf, optional, shape, text, union } from './read-snapshot.js';

const cell: Check = (value, depth) =>
  value === null || typeof value === 'boolean' || text(value, depth) || number(value, depth);
const anyRecord = shape({});
const rows = listOf(
  (value, depth) => anyRecord(value, depth) && Object.values(value as object).every((one) => cell(one, depth)),
);
const names = listOf(text);

const column = shape({
  name: text,
  type: oneOf(...COLUMN_TYPES),
  list: flag,
  nullable: flag,
  hasDefault: flag,
  default: optional(cell),
  computed: flag,
  values: optional(listOf(cell)),
  maxLength: optional(number),
  min: optional(number),
  max: optional(number),
  format: optional(oneOf('email', 'url', 'slug')),
});

const table = shape({
  name: text,
  columns: listOf(column),
  primaryKey: names,
  unique: optional(listOf(names)),
  foreignKeys: optional(listOf(shape({ columns: names, table: text, references: names, always: flag }))),
  checks: optional(names),
  behind: optional(names),
});

const parameters = optional(listOf((value, depth) => value === null || text(value, depth)));

export const databaseUse = shape({
  queries: listOf(shape({ sql: text, parameters, rows: number, failed: optional(text) })),
  written: optional(listOf(shape({ table: text, removed: rows, added: rows }))),
  catalogue: optional(listOf(table)),
  refused: optional(names),
  problem: optional(text),
  inPlaceOf: optional(text),
});

const database = shape({ tables: listOf(shape({ name: text, rows })), reversed: flag });

export const databaseCall = union('op', {
  open: { schema: names },
  begin: { database: optional(database), now: text, seed: number, defining: flag },
  send: { connection: number, data: text },
  close: { connection: number },
  end: {},
});
