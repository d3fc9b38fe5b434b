/** The tables that one input can fill for both revisions. */
import type { Cell } from '../recipe.js';
import type { Column, Table } from './catalogue.js';
import { cellOf, isNumeric } from './cells.js';
import { factsOf } from './sql.js';

export const isRequired = ({ nullable, hasDefault, computed }: Column): boolean =>
  !nullable && !hasDefault && !computed;

export const columnOf = (table: Table, name: string): Column | undefined =>
  table.columns.find((column) => column.name === name) ??
  table.columns.find((column) => column.name.toLowerCase() === name);

export const uniquesOf = ({ primaryKey, unique = [], foreignKeys = [] }: Table): (readonly string[])[] =>
  [primaryKey, ...unique, ...foreignKeys.map((key) => (key.always ? key.columns : []))].filter(
    (columns) => columns.length > 0,
  );

/** Takes in the checks that compare one column with constants. The database turns away the rows that break others. */
function withChecks(table: Table): Table {
  const conditions = (table.checks ?? []).map(factsOf).flatMap((it) => (it.names.has('or') ? [] : it.conditions));
  const narrowed = (column: Column): Column =>
    conditions.reduce((known, { column: name, op, operands }): Column => {
      if (name !== column.name.toLowerCase()) return known;
      const cells = operands.flatMap((one): Cell[] => {
        const cell = typeof one === 'string' ? cellOf(column, one) : undefined;
        return cell === undefined ? [] : [cell];
      });
      if (op === '=' && cells.length > 0) return { ...known, values: cells };
      if (!isNumeric(column) || cells.length !== 1) return known;
      if (op === '>' || op === '>=') return { ...known, min: Number(cells[0]) + Number(op === '>') };
      return op === '<' || op === '<=' ? { ...known, max: Number(cells[0]) - Number(op === '<') } : known;
    }, column);
  return { ...table, columns: table.columns.map(narrowed) };
}

function fittingBoth(old: Column, now: Column): Column {
  const tighter = (pick: typeof Math.min, ...all: (number | undefined)[]): number | undefined =>
    all.some((one) => one !== undefined) ? pick(...all.filter((one) => one !== undefined)) : undefined;
  const values = old.values && now.values ? old.values.filter((one) => now.values?.includes(one)) : undefined;
  return {
    ...old,
    nullable: old.nullable && now.nullable,
    // A row that was there before keeps its value when the default changes.
    hasDefault: old.hasDefault && now.hasDefault && old.default === now.default,
    values: values ?? old.values ?? now.values,
    min: tighter(Math.max, old.min, now.min),
    max: tighter(Math.min, old.max, now.max),
    maxLength: tighter(Math.min, old.maxLength, now.maxLength),
  };
}

/** A column that the head adds is left as its migration leaves it, unless it needs a value. */
function merged(old: Table, now: Table): Table {
  const columns = [
    ...old.columns.map((column) => fittingBoth(column, columnOf(now, column.name) ?? column)),
    ...now.columns.filter((column) => !columnOf(old, column.name) && isRequired(column)),
  ];
  const has = (names: readonly string[]): boolean => names.every((name) => columns.some((one) => one.name === name));
  const keys = new Map(
    [...(now.foreignKeys ?? []), ...(old.foreignKeys ?? [])].map((key) => [String(key.columns), key]),
  );
  return {
    ...old,
    columns,
    unique: [...(old.unique ?? []), ...uniquesOf(now)].filter(has),
    foreignKeys: [...keys.values()].filter((key) => has(key.columns)),
    behind: [...(old.behind ?? []), ...(now.behind ?? [])],
  };
}

/** By name, and each after those that it refers to, as far as circles allow. */
export function mergeCatalogues(base: readonly Table[], head: readonly Table[]): Map<string, Table> {
  const all = new Map(base.map((table) => [table.name, withChecks(table)]));
  for (const table of head.map(withChecks)) {
    const old = all.get(table.name);
    all.set(table.name, old ? merged(old, table) : table);
  }
  const ordered = new Map<string, Table>();
  const needs = (table: Table, strictly: boolean): boolean =>
    (table.foreignKeys ?? []).some(
      (key) =>
        key.table !== table.name &&
        all.has(key.table) &&
        !ordered.has(key.table) &&
        (!strictly || key.columns.every((name) => !columnOf(table, name)?.nullable)),
    );
  for (let left = [...all.values()]; left.length > 0; left = left.filter(({ name }) => !ordered.has(name))) {
    const free = left.filter((table) => !needs(table, false));
    const next = free.length > 0 ? free : [left.find((table) => !needs(table, true)) ?? (left[0] as Table)];
    for (const table of next) ordered.set(table.name, table);
  }
  return ordered;
}
