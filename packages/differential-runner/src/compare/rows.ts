/** Compares what the tables hold afterwards. How it got there is no difference. */
import type { DatabaseUse, Dialect, Effect, Outcome } from '@confidence-scorer/executor-api';
import type { Row } from '@confidence-scorer/input-generation';
import type { Difference, Notice } from './difference.js';
import { sameValue, unmatched } from './equality.js';

const MAX_ROWS = 8;
/** A query that is made this often in one call is made for each row. */
const REPEATS = 4;

export function compareRows({ database: base }: Outcome, { database: head }: Outcome, dialect: Dialect): Difference[] {
  const tables = new Set([base, head].flatMap((use) => use?.written?.map(({ table }) => table) ?? []));
  return [...tables].sort().flatMap((table) => {
    const [old, now] = [base, head].map((use) => use?.written?.find((one) => one.table === table));
    // Both began with the same rows, so a row that only one removed is one that the other still has.
    const baseHas = [...(old?.added ?? []), ...(now?.removed ?? [])];
    const headHas = [...(now?.added ?? []), ...(old?.removed ?? [])];
    const given = new Set([old, now].flatMap((written) => written?.removed.map(({ id }) => id) ?? []));
    const isNew = (row: Row): boolean => !given.has(row.id);
    const unlike = (one: Row, other: Row): string[] =>
      Object.keys(one).filter((name) => {
        // Which key a new row gets depends on the order of the writes, and on those that failed.
        if (!(name in other) || (name === 'id' && isNew(one) && isNew(other))) return false;
        return !sameValue(one[name] ?? null, other[name] ?? null, dialect);
      });
    const [onlyBase, onlyHead] = unmatched(baseHas, headHas, (one, other) => unlike(one, other).length === 0);
    const difference = (before?: Row, after?: Row): Difference & { kind: 'effect' } => ({
      ...{ kind: 'effect', name: `table ${table}` },
      ...{ base: before && left(table, before), head: after && left(table, after) },
    });
    const altered = onlyBase.slice(0, MAX_ROWS).flatMap((row) => {
      const twins = onlyHead.filter((other) => other.id === row.id || (isNew(other) && isNew(row)));
      const [twin] = twins.sort((one, other) => unlike(row, one).length - unlike(row, other).length);
      if (!twin) return [difference(row)];
      onlyHead.splice(onlyHead.indexOf(twin), 1);
      const at = (name: string) => ({ path: `.${name}`, base: row[name], head: twin[name] });
      return unlike(row, twin).map((name) => ({ ...difference(row, twin), at: at(name) }));
    });
    return [
      ...altered,
      ...onlyHead.slice(0, onlyBase.length > MAX_ROWS ? 0 : MAX_ROWS).map((row) => difference(undefined, row)),
    ];
  });
}

function left(table: string, row: Row): Effect {
  return { kind: 'row', table, row: { $: 'object', entries: Object.entries(row) } };
}

export function noticesOfQueries({ database: base }: Outcome, { database: head }: Outcome): Notice[] {
  if ([base, head].some((use) => use?.queries.some(({ failed }) => failed))) return [];
  const countsOf = (use: DatabaseUse | undefined): Map<string, number> =>
    (use?.queries ?? []).reduce(
      (counts, { sql }) => counts.set(sql, (counts.get(sql) ?? 0) + 1),
      new Map<string, number>(),
    );
  const [old, now] = [countsOf(base), countsOf(head)];
  const notices: Notice[] = old.size === now.size && [...old.keys()].every((sql) => now.has(sql)) ? [] : ['sql'];
  const most = (counts: Map<string, number>): number => Math.max(0, ...counts.values());
  return most(now) >= REPEATS && most(old) <= 1 ? [...notices, 'queries-grow'] : notices;
}
