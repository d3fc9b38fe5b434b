/** What a query asks of a row, and the rows that meet it or only just miss it. */
import { times } from '../model/lists.js';
import type { Cell, Row } from '../recipe.js';
import { type Column, shortNameOf, type Table } from './catalogue.js';
import { cellBeside, cellOf, isTime, plainCell, timeOf } from './cells.js';
import type { Contents } from './contents.js';
import { columnOf, uniquesOf } from './schema.js';
import { type Condition, factsOf } from './sql.js';

export interface Asked {
  readonly sql: string;
  readonly parameters?: readonly (string | null)[];
}

export interface Demand {
  readonly table: Table;
  readonly column: Column;
  readonly op: Condition['op'];
  readonly text: string | null;
  /** It is written in the SQL. */
  readonly isLiteral: boolean;
}

export function demandsOf({ sql, parameters = [] }: Asked, tables: readonly Table[]): Demand[] {
  const { names, aliases, conditions } = factsOf(sql);
  const named = [...names].flatMap((name) => tables.filter((table) => shortNameOf(table) === name));
  return conditions.flatMap(({ owner = '', column: name, op, operands: [operand = null] }) => {
    const owners = named.filter((table) => [owner, aliases.get(owner)].includes(shortNameOf(table)));
    const table = [...owners, ...named].find((one) => columnOf(one, name));
    const column = table && columnOf(table, name);
    const text = typeof operand === 'number' ? parameters[operand] : operand;
    if (!table || !column || column.computed || text === undefined) return [];
    // A parameter without a text may be one that could not be read.
    if (text === null && typeof operand === 'number') return [];
    return [
      {
        table,
        column,
        op,
        text: op === 'like' ? (text?.replace(/%|\\(?=.)/g, '') ?? null) : text,
        isLiteral: typeof operand !== 'number',
      },
    ];
  });
}

export function limitOf({ sql, parameters = [] }: Asked): number {
  const { limit } = factsOf(sql);
  return Number(typeof limit === 'number' ? parameters[limit] : limit) || 0;
}

function otherThan(column: Column, cell: Cell): Cell | undefined {
  if (typeof cell === 'boolean') return !cell;
  return (
    [1, 2, 3].map((n) => plainCell(column, n)).find((other) => other !== cell) ?? (column.nullable ? null : undefined)
  );
}

function isMet({ column, op, text }: Demand, row: Row): boolean {
  const [held = column.default ?? null, wanted] = [row[column.name], cellOf(column, text)];
  if (row[column.name] === undefined && column.hasDefault && column.default === undefined) return false;
  if (op === '=' || op === '<>') return (held === wanted) === (op === '=');
  if (held === null || text === null) return false;
  if (op === 'like') return String(held).includes(text);
  const gap = isTime(column) ? timeOf(String(held)) - timeOf(text) : Number(held) - Number(text);
  return (op.includes('=') && gap === 0) || (op.includes('<') && gap < 0) || (op.includes('>') && gap > 0);
}

function meeting({ column, op, text }: Demand): Cell | undefined {
  const cell = cellOf(column, text);
  if (cell === undefined || op === '=' || op === 'like') return cell;
  return op === '<>' ? otherThan(column, cell) : cellBeside(column, cell, op.includes('<') ? -1 : 1);
}

/** The values on and beyond a demand's boundary. */
export function nearMisses({ column, op, text }: Demand): Cell[] {
  const cell = cellOf(column, text);
  if (cell === undefined) return [];
  const beyond = op.startsWith('<') ? cellBeside(column, cell, 1) : cellBeside(column, cell, -1);
  const cells = {
    '=': [otherThan(column, cell), cell !== null && column.nullable ? null : undefined],
    '<>': [cell, column.nullable ? null : undefined],
    like: [`a${text}a`, text?.toUpperCase() === text ? text?.toLowerCase() : text?.toUpperCase()].map((one) =>
      cellOf(column, one ?? null),
    ),
  };
  return (op === '=' || op === '<>' || op === 'like' ? cells[op] : [cell, beyond]).filter((one) => one !== undefined);
}

const isUnique = ({ table, column }: Demand): boolean =>
  uniquesOf(table).some((names) => names.length === 1 && names[0] === column.name);

/** For each table, the row that comes nearest to the demands. It is added where there is none. */
export function nearestRows(contents: Contents, demands: readonly Demand[]): Map<Table, Record<string, Cell>> {
  const nearest = new Map<Table, Record<string, Cell>>();
  for (const table of new Set(demands.map((demand) => demand.table))) {
    const own = demands.filter((demand) => demand.table === table);
    const score = (row: Row): number =>
      own.reduce((sum, one) => sum + (isMet(one, row) ? (isUnique(one) ? 9 : 1) : 0), 0);
    const [best] = contents.of(table).toSorted((one, other) => score(other) - score(one));
    nearest.set(table, best ?? contents.add(table, () => 0));
  }
  return nearest;
}

export function meet(contents: Contents, demands: readonly Demand[]): Map<Table, Record<string, Cell>> {
  const nearest = nearestRows(contents, demands);
  for (const demand of demands) {
    const [row, cell] = [nearest.get(demand.table), meeting(demand)];
    if (row && cell !== undefined && !isMet(demand, row)) contents.assign(demand.table, row, demand.column.name, cell);
  }
  // A join finds them only if they refer to each other.
  for (const [table, row] of nearest) {
    for (const foreign of table.foreignKeys ?? []) {
      const [, parent] = [...nearest].find(([other]) => other !== table && other.name === foreign.table) ?? [];
      const isTaken = demands.some((one) => one.table === table && foreign.columns.includes(one.column.name));
      if (parent && !isTaken) contents.refer(row, foreign, parent);
    }
  }
  return nearest;
}

/** Adds rows that meet the demands too, as far as keys allow. */
export function crowd(contents: Contents, table: Table, demands: readonly Demand[], count: number): void {
  const own = demands.filter((demand) => demand.table === table && !isUnique(demand));
  times(count, () => {
    const row = contents.add(table, () => 0);
    for (const demand of own) {
      const cell = meeting(demand);
      if (cell !== undefined && !isMet(demand, row)) contents.assign(table, row, demand.column.name, cell);
    }
  });
}

/** Gives a row a value other than the default wherever no demand says otherwise, so that a write of the default shows. */
export function leaveNoDefault(table: Table, row: Record<string, Cell>, demands: readonly Demand[]): void {
  const keys = [...uniquesOf(table), ...(table.foreignKeys ?? []).map(({ columns }) => columns)].flat();
  for (const column of table.columns) {
    const isOpen = !(column.name in row) && !column.computed && !keys.includes(column.name);
    const isPlain =
      !/^(?:json|other|binary)$/.test(column.type) && !(column.type === 'text' && column.hasDefault && !column.values);
    if (!isOpen || !isPlain || demands.some((demand) => demand.column === column)) continue;
    const cell = otherThan(column, column.default ?? (column.type === 'boolean' ? false : null));
    if (cell !== undefined) row[column.name] = cell;
  }
}
