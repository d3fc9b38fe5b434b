import type { Cell, Database } from '../recipe.js';
import type { Comparison, Operand } from '../spec.js';
import type { Column } from './catalogue.js';
import { cellBeside, cellOf, isTime, timeCell, timeOf } from './cells.js';
import { Contents, type Schema } from './contents.js';

/** Small numbers are in many cells by chance. */
const MAX_TWINS = 3;

function pairsOf([, op, left, right]: Comparison): [seen: Operand, wanted: Operand][] {
  if (op === 'in') return right.slice(0, 4).map((member) => [left, member]);
  if (op === 'matches' || op === 'parses' || op === 'split') return [];
  return [
    [left, right],
    [right, left],
  ];
}

function holds(column: Column, cell: Cell | undefined, seen: Operand): boolean {
  if (cell === undefined || cell === null || typeof cell === 'boolean') return false;
  return isTime(column) && typeof seen === 'number' ? timeOf(String(cell)) === seen : String(cell) === String(seen);
}

/** Where the code compared a row's value with something: the rows with that something in its place, or next to it. */
export function* steeredRows(
  database: Database,
  schema: Schema,
  comparisons: readonly Comparison[],
): Generator<Database> {
  const places = database.tables.flatMap(({ name, rows }) => {
    const table = schema.get(name);
    const columns = table?.columns.filter((column) => !table.primaryKey.includes(column.name)) ?? [];
    return table
      ? rows.flatMap((row, index) =>
          columns.map((column) => ({ table, index, column, cell: row[column.name] ?? column.default })),
        )
      : [];
  });
  for (const comparison of comparisons) {
    for (const [seen, wanted] of pairsOf(comparison)) {
      for (const { table, index, column, cell } of places
        .filter((it) => holds(it.column, it.cell, seen))
        .slice(0, MAX_TWINS)) {
        const isInstant = isTime(column) && typeof wanted === 'number' && wanted > 0 && wanted < 4e12;
        const equal = isInstant ? timeCell(column, wanted) : cellOf(column, wanted === null ? null : String(wanted));
        if (equal === undefined) continue;
        const beside = /[<>]/.test(comparison[1]) ? [cellBeside(column, equal, 1), cellBeside(column, equal, -1)] : [];
        for (const value of [equal, ...beside]) {
          if (value === undefined || value === cell) continue;
          const contents = new Contents(schema, database);
          const row = contents.of(table)[index];
          if (row) contents.assign(table, row, column.name, value);
          yield contents.toDatabase();
        }
      }
    }
  }
}
