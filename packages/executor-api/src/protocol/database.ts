/** The database as an outcome, and how an executor asks the engine for a PostgreSQL. */
import type { Column, Database, Row, Table } from '@confidence-scorer/input-generation';

/** An outcome lists no more queries than this. */
export const MAX_QUERIES = 200;

/** One statement of the code's. Those that begin or end a transaction are left out. */
export interface Query {
  readonly sql: string;
  /** What was bound to `$1`, `?` or `%s`, in order and as text. Null is also one that has no text. */
  readonly parameters?: readonly (string | null)[];
  /** How many rows it gave or changed. The one row of a count, a sum or an `EXISTS` that met nothing is none. */
  readonly rows: number;
  /** The SQLSTATE that it failed with. SQLite's errors are 42P01 (no table), 42703 (no column), 23000 or HY000. */
  readonly failed?: string;
}

/** How a table is left other than the input had it. An updated row is in both lists. Rows are whole, and in any order. */
export interface Written {
  readonly table: string;
  readonly removed: readonly Row[];
  readonly added: readonly Row[];
  /** Without it, the key is taken to be `id`, and to be generated where it is a number. */
  readonly keys?: {
    readonly primary: readonly string[];
    /** The database chooses a new row's primary key. */
    readonly generated: boolean;
    /** By column, the table that it refers to. */
    readonly foreign: Readonly<Record<string, string>>;
  };
}

/** `isGenerated` says whether the database fills a column that is a table's whole primary key. */
export function tableKeys(table: Table, isGenerated: (column: Column) => boolean): Written['keys'] {
  const { primaryKey: primary, columns, foreignKeys = [] } = table;
  const foreign = Object.fromEntries(foreignKeys.flatMap((key) => key.columns.map((name) => [name, key.table])));
  const own = columns.find(({ name }) => primary.length === 1 && name === primary[0] && !Object.hasOwn(foreign, name));
  return { primary, generated: own !== undefined && isGenerated(own), foreign };
}

/** Such a query gives one row even where it meets none. */
export function isAggregate(sql: string): boolean {
  return /\bselect\b(?:(?!\bfrom\b)[^])*\b(?:count|exists|sum|total|avg|min|max|\w+_agg)\s*\(/i.test(sql);
}

/** All that one input did with the database. Empty lists are left out. */
export interface DatabaseUse {
  readonly queries: readonly Query[];
  readonly written?: readonly Written[];
  /** Every table. Given whenever the input has no `database`. */
  readonly catalogue?: readonly Table[];
  /** The input's rows that a constraint kept out, as `table 0`. The input ran without them. */
  readonly refused?: readonly string[];
  /** The first statement of the schema that failed, with its error. */
  readonly problem?: string;
  /** The server that the code's settings name, where SQLite was in its place. */
  readonly inPlaceOf?: string;
}

/**
 * An executor sends one as `{ type: 'database', ... }` wherever it could send a reply, and reads one `DatabaseAnswer` from
 * descriptor 3 before anything else. It needs no socket, so it works at every isolation level.
 */
export type DatabaseCall =
  /** Chooses the PostgreSQL that these scripts make, run in order, and starts it if none runs. Holds until the next. */
  | { readonly op: 'open'; readonly schema: readonly string[] }
  /**
   * Waits for its turn and loads the rows. `now` is what `now()` gives, in ISO 8601. While `defining`, it is no error to
   * create what the schema has already, as an application does that runs its own migrations.
   */
  | {
      readonly op: 'begin';
      readonly database?: Database;
      readonly now: string;
      readonly seed: number;
      readonly defining?: boolean;
    }
  /** Bytes of PostgreSQL's wire protocol, in base64 and cut anywhere. A new number is a new connection. */
  | { readonly op: 'send'; readonly connection: number; readonly data: string }
  | { readonly op: 'close'; readonly connection: number }
  /** Rolls everything back. Connections stay, outside any transaction. */
  | { readonly op: 'end' };

export type DatabaseRequest = DatabaseCall & { readonly type: 'database' };

export interface DatabaseAnswer {
  readonly type: 'database';
  /** To `send`: all that the server says to it, in base64. */
  readonly data?: string;
  /** To `end`. */
  readonly use?: DatabaseUse;
  /** To `end`, if a statement changed the schema: all that wrote, as scripts for the next `open`. */
  readonly defined?: readonly string[];
  /** To `open`: the first statements of the scripts that failed, each with its error. The others have run. */
  readonly problems?: readonly string[];
  /** To any call: there is no database, or a query did not end. Only `end` and `open` make sense after it. */
  readonly failure?: string;
}
