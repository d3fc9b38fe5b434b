import { tableKeys, MAX_QUERIES, type Query, type Written } from '@confidence-scorer/executor-api';
import type { Cell, Row, Table } from '@confidence-scorer/input-generation';
import { committedSchema } from '../schema/committed.js';
import { database, type Ending, type Engine } from '../state.js';
import { quote, readCatalogue, type Select } from './catalogue.js';

/** What the synchronous drivers have in common. */
export interface Handle {
  exec(sql: string): unknown;
  prepare(sql: string): { all(): unknown[] };
}

const MESSAGES: readonly (readonly [RegExp, string])[] = [
  [/no such table/, '42P01'],
  [/no such column|has no column/, '42703'],
  [/constraint failed/, '23000'],
];

export const codeOf = (error: unknown): string => MESSAGES.find(([text]) => text.test(String(error)))?.[1] ?? 'HY000';

function literal(cell: Cell): string {
  return typeof cell === 'string' ? `'${cell.replaceAll("'", "''").replaceAll('\0', '')}'` : String(cell);
}

function cellOf(value: unknown): Cell {
  if (typeof value === 'bigint') return Number(value);
  if (typeof value === 'object' && value !== null) return Buffer.from(value as Uint8Array).toString('hex');
  return typeof value === 'number' && !Number.isFinite(value) ? String(value) : (value as Cell);
}

function without(all: readonly Row[], others: readonly Row[]): Row[] {
  const left = others.map((row) => JSON.stringify(row));
  return all.filter((row) => {
    const index = left.indexOf(JSON.stringify(row));
    return index === -1 || left.splice(index, 1).length === 0;
  });
}

/**
 * One file in the scratch folder, in the place of every database that the code opens. Transactions are the code's own,
 * so each input begins by putting back the rows that the schema came with.
 */
export class Store implements Engine {
  readonly dialect = 'sqlite';
  /** The code's own connections. */
  readonly handles = new Set<Pick<Handle, 'exec'>>();
  private queries: Query[] = [];
  private refused: string[] = [];
  private catalogue: Table[] | undefined;
  private seeds = new Map<string, Row[]>();
  private before = new Map<string, Row[]>();
  private hasScripts = false;
  private problem: string | undefined;

  /** `own` is a connection that the code never sees. */
  constructor(readonly own: Handle) {
    own.exec('PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF; PRAGMA foreign_keys = OFF');
  }

  readonly select: Select = (sql) =>
    (this.own.prepare(sql).all() as object[]).map((row) =>
      Object.fromEntries(Object.entries(row).map(([name, value]) => [name, cellOf(value)])),
    );

  /** To be called before each statement of the code's. */
  begin(): void {
    if (database.engine || database.phase === 'idle') return;
    database.engine = this;
    if (database.phase === 'defining') return this.reset();
    if (!this.catalogue && readCatalogue(this.select).length === 0) this.runCommittedScripts();
    if (!this.catalogue) this.seeds = this.dump((this.catalogue = readCatalogue(this.select)));
    this.load(this.catalogue);
    this.before = this.dump(this.catalogue);
    for (const handle of this.handles)
      this.quietly(handle, `PRAGMA reverse_unordered_selects = ${database.rows?.reversed === true}`);
  }

  /** Only once a table is missing, since an application may run its migrations itself. False if that was done before. */
  runCommittedScripts(): boolean {
    if (this.hasScripts) return false;
    this.redefine(committedSchema('sqlite'));
    return true;
  }

  redefine(scripts: readonly string[]): void {
    this.hasScripts = true;
    this.reset();
    for (const script of scripts) {
      const error = this.quietly(this.own, script);
      if (error && !/already exists|duplicate column/.test(error)) this.problem ??= error;
      if (error) this.quietly(this.own, 'ROLLBACK');
    }
  }

  note(query: Query): void {
    if (database.engine === this && this.queries.length < MAX_QUERIES) this.queries.push(query);
  }

  finish(): Ending {
    const { queries, refused, catalogue = [], problem } = this;
    [this.queries, this.refused] = [[], []];
    // What was never committed is lost.
    for (const handle of this.handles) this.quietly(handle, 'ROLLBACK');
    if (database.phase === 'defining') this.catalogue = undefined;
    if (database.phase === 'defining' || queries.length === 0) return {};
    const after = this.dump(catalogue);
    const written = catalogue.flatMap((table): Written[] => {
      const { name } = table;
      const [old = [], now = []] = [this.before.get(name), after.get(name)];
      const [removed, added] = [without(old, now), without(now, old)];
      if (removed.length + added.length === 0) return [];
      const keys = tableKeys(table, ({ type, hasDefault }) => type === 'integer' || hasDefault === true);
      return [{ table: name, removed, added, keys }];
    });
    const lists = { ...(written.length > 0 && { written }), ...(refused.length > 0 && { refused }) };
    return { use: { queries, problem, ...lists, ...(!database.rows && { catalogue }) } };
  }

  /** Leaves only the rows that the schema came with. */
  private reset(): void {
    if (this.catalogue) this.load(this.catalogue, false);
    this.catalogue = undefined;
  }

  private load(catalogue: readonly Table[], withInput = true): void {
    const insert = (table: Table, row: Row): string | undefined => {
      const names = table.columns.flatMap(({ name, computed }) => (name in row && !computed ? [name] : []));
      const values = `(${names.map(quote).join()}) VALUES (${names.map((name) => literal(row[name] ?? null)).join()})`;
      return this.quietly(this.own, `INSERT INTO ${quote(table.name)} ${names.length > 0 ? values : 'DEFAULT VALUES'}`);
    };
    this.quietly(this.own, 'PRAGMA foreign_keys = OFF; BEGIN');
    for (const { name } of catalogue) this.quietly(this.own, `DELETE FROM ${quote(name)}`);
    this.quietly(this.own, 'DELETE FROM sqlite_sequence');
    for (const table of catalogue) for (const row of this.seeds.get(table.name) ?? []) insert(table, row);
    this.quietly(this.own, 'COMMIT; PRAGMA foreign_keys = ON; BEGIN');
    for (const { name, rows } of withInput ? (database.rows?.tables ?? []) : []) {
      const table = catalogue.find((one) => one.name === name);
      rows.forEach((row, index) => table && insert(table, row) && this.refused.push(`${name} ${index}`));
    }
    if (this.quietly(this.own, 'COMMIT')) this.quietly(this.own, 'ROLLBACK');
  }

  private dump(catalogue: readonly Table[]): Map<string, Row[]> {
    const present = new Set(this.select('SELECT name FROM sqlite_master').map(({ name }) => name));
    return new Map(
      catalogue.map(({ name }) => [name, present.has(name) ? this.select(`SELECT * FROM ${quote(name)}`) : []]),
    );
  }

  /** Gives the error's message, if there is one. */
  private quietly(handle: Pick<Handle, 'exec'>, sql: string): string | undefined {
    try {
      handle.exec(sql);
      return undefined;
    } catch (error) {
      return (error as Error).message;
    }
  }
}
