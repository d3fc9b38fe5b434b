import type { Cell, Database } from '../recipe.js';
import type { Column, Table } from './catalogue.js';
import { plainCell } from './cells.js';
import { Contents, type Schema } from './contents.js';
import { isRequired, uniquesOf } from './schema.js';

type Edit = (contents: Contents) => void;

function* fewerRows(name: string, count: number): Generator<Edit> {
  for (let size = count; size > 0; size >>= 1) {
    for (let end = count; end > 0; end -= size)
      yield ({ rows }) => rows.get(name)?.splice(Math.max(0, end - size), Math.min(size, end));
  }
}

function plainer(table: Table, row: Record<string, Cell>, column: Column, n: number): void {
  const keys = [...uniquesOf(table), ...(table.foreignKeys ?? []).map(({ columns }) => columns)].flat();
  const isKey = keys.includes(column.name);
  if (!isRequired(column) && (!isKey || column.nullable)) Reflect.deleteProperty(row, column.name);
  else if (!isKey) row[column.name] = plainCell(column, n);
}

/** Boldest first: fewer rows, then fewer and plainer values. Each is a step towards the plainest, so shrinking ends. */
export function* simplerRows(database: Database, schema: Schema): Generator<Database> {
  const filled = database.tables.flatMap(({ name, rows }) => (rows.length > 0 ? (schema.get(name) ?? []) : []));
  const before = new Contents(schema, database);
  const inTable =
    (table: Table, columns: readonly Column[], only?: number): Edit =>
    (contents) =>
      contents.of(table).forEach((row, index) => {
        for (const column of only === undefined || only === index ? columns : [])
          plainer(table, row, column, index + 1);
      });
  function* edits(): Generator<Edit> {
    yield ({ rows }) => rows.forEach((own) => own.splice(0));
    for (const table of filled) yield* fewerRows(table.name, before.of(table).length);
    yield (contents) => filled.forEach((table) => inTable(table, table.columns)(contents));
    for (const table of filled) yield inTable(table, table.columns);
    for (const table of filled) for (const column of table.columns) yield inTable(table, [column]);
    for (const table of filled) {
      for (const index of before.of(table).keys())
        for (const column of table.columns) yield inTable(table, [column], index);
    }
  }
  const seen = new Set([JSON.stringify(database)]);
  for (const edit of filled.length > 0 ? edits() : []) {
    const contents = new Contents(schema, database);
    edit(contents);
    const simpler = contents.toDatabase();
    if (seen.size < seen.add(JSON.stringify(simpler)).size) yield simpler;
  }
}
