/** The rows of the table of doubts that are about databases. */
import { writesOtherColumns } from '../compare/rows.js';
import { lacksSchema, restsOnDriverError, startsWithOtherRows } from './database-rules.js';
import type { Doubt } from './doubt.js';
import { refusedBySqlite } from './other-dialect.js';

export const DATABASE_DOUBTS = {
  'other-dialect': {
    effect: 'dismiss',
    reason: 'SQLite stands in for another database, and turns down a query',
    rules: { beforeComparing: (trial) => refusedBySqlite(trial) !== undefined },
    isGap: true,
    report: (server, sql) => `SQLite stands in for ${server} here, and turns down a query: ${sql}`,
    remedy: 'Test it against the real database.',
  },
  'no-schema': {
    effect: 'dismiss',
    reason: 'the database lacks a table or a column that a query names',
    rules: { beforeComparing: lacksSchema },
    isGap: true,
    report: (why) => `the database was made from the repository's migrations and models, but ${why}`,
    remedy: 'Commit a migration for it, or create it in a module under `setup:`.',
  },
  'uneven-rows': {
    effect: 'dismiss',
    reason: "only one version's schema admits its rows",
    rules: { beforeComparing: startsWithOtherRows },
    remedy: 'Check the new constraint against real data.',
  },
  'driver-error': {
    effect: 'dismiss',
    reason: "the database turns down a value of the base's, or the versions differ only in what its error quotes",
    rules: { afterComparing: restsOnDriverError },
    voidsNotices: true,
    report: (ending: string) => `no input was a valid one: the old version ${ending}`,
    remedy: 'Give it arguments that its columns can hold under `inputs:`.',
  },
  // Raised by database/row-order.ts.
  'row-order': { effect: 'dismiss', reason: 'the base depends on an order of rows that no ORDER BY gives' },
  // These two are told by database/tables.ts, but for what is written to such a column.
  'other-schema': {
    effect: 'inconclusive',
    reason: 'each version uses a table or a column that only its own schema has',
    rules: {
      afterComparing: ({ base, head }, { comparison }) =>
        comparison.differences.length === 0 && writesOtherColumns(base, head),
    },
    report: (call) => `the versions differ on ${call}, but each uses a table or a column that only its own schema has.`,
    remedy: 'Test the migration on real data.',
  },
  'met-no-row': {
    effect: 'inconclusive',
    reason: 'a changed query met no row',
    report: (sql) => `a changed query met no row: ${sql}.`,
    remedy: 'Give arguments that find one under `inputs:`.',
  },
  // Told by clients.ts.
  'foreign-sql': {
    effect: 'inconclusive',
    reason: 'the versions send other SQL to a stand-in',
    report: (call) => `the versions send other SQL to a database that only has a stand-in here, in ${call}.`,
    remedy: 'Test it against the real database.',
  },
} satisfies Record<string, Doubt>;
