/** Puts an input's rows into the tables, and reads what became of them. */
import { tableKeys, type Written } from '@confidence-scorer/executor-api';
import type { Cell, Column, Database, Row } from '@confidence-scorer/input-generation';
import type { Schema } from './read-catalogue.js';
import { identifier, literal } from './wire.js';

function valueOf(cell: Cell | undefined, column: Column): string {
  if (cell === undefined || cell === null) return cell === null ? 'NULL' : 'DEFAULT';
  const text = String(cell).replaceAll('\0', '');
  return literal(column.list ? text.replace(/^\[(.*)\]$/s, '{$1}') : text);
}

/** One statement for each table or, `apart`, for each row. A row whose key a migration has used gives way. */
export function insertions(database: Database, schema: Schema, apart = false): { name: string; sql: string }[] {
  return database.tables.flatMap(({ name, rows }) => {
    const table = schema.tables.find((one) => one.name === name);
    const columns = table?.columns.filter(({ computed }) => !computed) ?? [];
    if (columns.length === 0 || rows.length === 0) return [];
    const start = `INSERT INTO ${schema.quoted.get(name)} (${columns.map((one) => identifier(one.name)).join()})`;
    const inOrder = <T>(items: T[]): T[] => (database.reversed ? items.toReversed() : items);
    const values = rows.map((row) => `(${columns.map((column) => valueOf(row[column.name], column)).join()})`);
    const statement = (some: string[]): string =>
      `${start} OVERRIDING SYSTEM VALUE VALUES ${some.join()} ON CONFLICT DO NOTHING`;
    if (!apart) return [{ name, sql: statement(inOrder(values)) }];
    return inOrder(values.map((one, index) => ({ name: `${name} ${index}`, sql: statement([one]) })));
  });
}

/** One statement, whose rows are a table's place among `names` and a row as JSON. A table that is `gone` has none. */
export function dump(names: readonly string[], { quoted }: Schema, gone: readonly string[]): string {
  const source = (name: string) => (gone.includes(name) ? '(SELECT WHERE false)' : quoted.get(name));
  return names.map((name, index) => `SELECT ${index}, to_json(t.*)::text FROM ${source(name)} t`).join(' UNION ALL ');
}

function rowOf(json: string): Row {
  const cell = (value: unknown): unknown =>
    typeof value === 'object' && value !== null ? JSON.stringify(value) : value;
  return Object.fromEntries(
    Object.entries(JSON.parse(json) as object).map(([key, value]) => [key, cell(value)]),
  ) as Row;
}

function without(all: readonly string[], others: readonly string[]): Row[] {
  const counts = new Map<string, number>();
  for (const one of others) counts.set(one, (counts.get(one) ?? 0) + 1);
  const isSpare = (one: string): boolean => {
    const left = counts.get(one) ?? 0;
    counts.set(one, left - 1);
    return left <= 0;
  };
  return all.filter(isSpare).map(rowOf);
}

export function writtenBetween(
  names: readonly string[],
  before: string[][],
  after: string[][],
  schema: Schema,
): Written[] {
  return names.flatMap((table, index) => {
    const [old = [], now = []] = [before, after].map((rows) =>
      rows.flatMap(([place, json = '']) => (Number(place) === index ? [json] : [])),
    );
    const [removed, added] = [without(old, now), without(now, old)];
    const facts = removed.length + added.length > 0 && schema.tables.find(({ name }) => name === table);
    return facts ? [{ table, removed, added, keys: tableKeys(facts, ({ hasDefault }) => hasDefault === true) }] : [];
  });
}
