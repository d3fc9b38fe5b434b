import type { Cell, Database, Row } from '../recipe.js';
import type { ForeignKey, Table } from './catalogue.js';
import { isReference, isTime, keyCell, plainCell } from './cells.js';
import { columnOf, isRequired, uniquesOf } from './schema.js';

export type Schema = ReadonlyMap<string, Table>;

const tupleOf = (row: Row, names: readonly string[]): string | undefined =>
  names.every((name) => row[name] != null) ? JSON.stringify(names.map((name) => String(row[name]))) : undefined;

/** The rows of one input while they are being changed. */
export class Contents {
  readonly rows: Map<string, Record<string, Cell>[]>;

  constructor(
    private readonly schema: Schema,
    database?: Database,
  ) {
    this.rows = new Map(database?.tables.map(({ name, rows }) => [name, rows.map((row) => ({ ...row }))]));
  }

  of(table: Table | string): Record<string, Cell>[] {
    return this.rows.get(typeof table === 'string' ? table : table.name) ?? [];
  }

  /** Adds a row with no more than it needs. `parentOf` chooses among the rows that it may refer to. */
  add(table: Table, parentOf: (count: number, place: number) => number): Record<string, Cell> {
    const rows = this.of(table);
    const [first, second] = table.primaryKey.map((name) => columnOf(table, name));
    const key = second ? undefined : first;
    let n = rows.length + 1;
    while (key && rows.some((row) => row[key.name] === keyCell(key, n))) n++;
    const row: Record<string, Cell> = {};
    for (const column of table.columns.filter(({ computed }) => !computed)) {
      const isUnique = uniquesOf(table).some((names) => names.length === 1 && names[0] === column.name);
      if (column === key && /^(?:integer|text|uuid)$/.test(key.type) && !key.values) row[key.name] = keyCell(key, n);
      else if (isUnique || table.primaryKey.includes(column.name)) row[column.name] = plainCell(column, n);
      // A time that is left to its default would be now, and a write of the time would not show.
      else if (isRequired(column) || (column.hasDefault && isTime(column)))
        row[column.name] = plainCell(column, isReference(column) ? parentOf(2, 0) + 1 : n);
    }
    table.foreignKeys?.forEach((foreign, place) => {
      const parents = this.of(foreign.table);
      const isOneEach = uniquesOf(table).some((names) => String(names) === String(foreign.columns));
      const parent = parents[isOneEach ? rows.length : parentOf(parents.length, place)];
      if (parent && (foreign.table !== table.name || !this.mayBeNull(table, foreign))) this.refer(row, foreign, parent);
    });
    this.rows.set(table.name, [...rows, row]);
    return row;
  }

  refer(row: Record<string, Cell>, foreign: ForeignKey, parent: Row): void {
    foreign.columns.forEach((name, index) => (row[name] = parent[foreign.references[index] ?? ''] ?? null));
  }

  /** Sets a cell. A key takes along the rows that refer to it, and a reference the row that it names, if need be. */
  assign(table: Table, row: Record<string, Cell>, name: string, cell: Cell, depth = 0): void {
    const old = row[name];
    if (old === cell || depth > this.schema.size) return;
    row[name] = cell;
    for (const foreign of cell === null ? [] : (table.foreignKeys ?? [])) {
      const [parent, key] = [this.schema.get(foreign.table), foreign.references[foreign.columns.indexOf(name)]];
      const parents = this.of(foreign.table);
      if (!parent || key === undefined || parents.some((one) => one[key] === cell)) continue;
      const meant = parents.find((one) => one[key] === old) ?? parents[0];
      if (meant) this.assign(parent, meant, key, cell, depth + 1);
    }
    for (const child of old == null ? [] : this.schema.values()) {
      for (const foreign of child.foreignKeys ?? []) {
        const own = foreign.table === table.name ? foreign.columns[foreign.references.indexOf(name)] : undefined;
        if (own === undefined || this.of(table).some((one) => one[name] === old)) continue;
        for (const one of this.of(child)) if (one[own] === old) this.assign(child, one, own, cell, depth + 1);
      }
    }
  }

  /** Without the rows that repeat a key or refer to nothing. A row that must have a companion goes when that does. */
  toDatabase(): Database {
    const tables = [...this.schema.values()].filter(({ name }) => this.rows.has(name));
    const count = (): number => tables.reduce((sum, table) => sum + this.of(table).length, 0);
    for (let before = -1; before !== count();) {
      before = count();
      for (const [place, table] of tables.entries()) this.settle(table, tables.slice(0, place + 1));
    }
    return { tables: tables.map(({ name }) => ({ name, rows: this.of(name) })) };
  }

  private settle(table: Table, loaded: readonly Table[]): void {
    const seen = new Set<string>();
    const isNew = (row: Row): boolean =>
      uniquesOf(table).every((names, index) => {
        const tuple = tupleOf(row, names);
        return tuple === undefined || seen.size < seen.add(index + tuple).size;
      });
    const holds = (row: Record<string, Cell>, foreign: ForeignKey): boolean => {
      const tuple = tupleOf(row, foreign.columns);
      const mayBeNull = this.mayBeNull(table, foreign);
      const isLoaded = !mayBeNull || loaded.some(({ name }) => name === foreign.table);
      if (!tuple || (isLoaded && this.of(foreign.table).some((one) => tupleOf(one, foreign.references) === tuple)))
        return true;
      for (const name of foreign.columns) if (mayBeNull && columnOf(table, name)?.nullable) row[name] = null;
      return mayBeNull;
    };
    const kept = this.of(table).filter(
      (row) => (table.foreignKeys ?? []).every((key) => holds(row, key)) && isNew(row),
    );
    this.rows.set(table.name, kept);
    for (const { always, table: parent, columns, references } of table.foreignKeys ?? []) {
      const accompanied = new Set(kept.map((row) => tupleOf(row, columns)));
      if (always && this.rows.has(parent))
        this.rows.set(
          parent,
          this.of(parent).filter((row) => accompanied.has(tupleOf(row, references))),
        );
    }
  }

  private mayBeNull(table: Table, { columns }: ForeignKey): boolean {
    return columns.some((name) => columnOf(table, name)?.nullable);
  }
}
