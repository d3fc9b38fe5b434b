/** About a SQLite that is in the place of another database. */
import type { Outcome } from '@confidence-scorer/executor-api';
import type { Sides } from '../sides.js';

/** SQLite's code for all but a missing name and a broken constraint. */
const GENERAL_ERROR = 'HY000';
const MAX_SHOWN = 120;

/** The server and the query, where SQLite turned down one that the server may well take. */
export function refusedBySqlite({ base, head }: Sides<Outcome>): [server: string, sql: string] | undefined {
  for (const { database } of [base, head]) {
    const query = database?.queries.find(({ failed }) => failed === GENERAL_ERROR);
    if (query && database?.inPlaceOf) return [database.inPlaceOf, query.sql.replace(/\s+/g, ' ').slice(0, MAX_SHOWN)];
  }
  return undefined;
}

export const noteSqlite = (server: string | undefined): string[] =>
  server === undefined ? [] : [`SQLite stood in for ${server}, so what only ${server} does was not seen.`];
