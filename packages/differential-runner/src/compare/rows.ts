/** Compares what the tables hold afterwards. How it got there is no difference. */
import type { DatabaseUse, Dialect, Effect, Outcome, Written } from '@confidence-scorer/executor-api';
import type { Cell, Row } from '@confidence-scorer/input-generation';
import type { Difference, Notice } from './difference.js';
import { sameValue, unmatched } from './equality.js';

const MAX_ROWS = 8;
/** A query that is made this often in one call is made for each row. */
const REPEATS = 4;

/** A UUID, CUID, ULID or Nano ID, which an ORM or the code draws. Those that an input brings begin with zeros. */
const DRAWN_KEY = /^(?!0{8})(?=.*[\dA-Z])[\w-]{20,36}$/;
/** How many references are followed from one row. */
const MAX_DEPTH = 4;

/** What the two versions wrote to one table. */
class Writes {
  readonly old: Written | undefined;
  readonly now: Written | undefined;
  readonly keys: Written['keys'];
  private readonly given: ReadonlySet<string>;

  constructor(table: string, uses: readonly (DatabaseUse | undefined)[]) {
    const sides = uses.map((use) => use?.written?.find((one) => one.table === table));
    [this.old, this.now] = sides;
    this.keys = this.old?.keys ?? this.now?.keys;
    this.given = new Set(sides.flatMap((written) => written?.removed.map((row) => this.identityOf(row)) ?? []));
  }

  get primary(): readonly string[] {
    return this.keys?.primary ?? ['id'];
  }

  identityOf(row: Row): string {
    return JSON.stringify(this.primary.map((name) => row[name]));
  }

  isNew(row: Row): boolean {
    return !this.given.has(this.identityOf(row));
  }

  /** Which such key a new row gets depends on the order of the writes, and on those that failed. */
  hasArbitraryKey(row: Row, name: string): boolean {
    const { primary, keys } = this;
    if (primary.length !== 1 || name !== primary[0] || !this.isNew(row)) return false;
    const value = row[name];
    return (keys?.generated ?? typeof value === 'number') || (typeof value === 'string' && DRAWN_KEY.test(value));
  }

  /** The new row, with a key of that kind, that a reference leads to. */
  referredTo(side: 'old' | 'now', value: Cell | undefined): Row | undefined {
    const [name = ''] = this.primary;
    return this[side]?.added.find((row) => row[name] === value && this.hasArbitraryKey(row, name));
  }
}

export function compareRows({ database: base }: Outcome, { database: head }: Outcome, dialect: Dialect): Difference[] {
  const names = new Set([base, head].flatMap((use) => use?.written?.map(({ table }) => table) ?? []));
  const tables = new Map([...names].sort().map((table) => [table, new Writes(table, [base, head])]));
  const unlikeIn = (writes: Writes, one: Row, other: Row, depth: number): string[] =>
    Object.keys(one).filter((name) => {
      if (!(name in other) || sameValue(one[name] ?? null, other[name] ?? null, dialect)) return false;
      const parents = tables.get(writes.keys?.foreign[name] ?? '');
      const [old, now] = [parents?.referredTo('old', one[name]), parents?.referredTo('now', other[name])];
      if (parents && old && now) return depth < MAX_DEPTH && unlikeIn(parents, old, now, depth + 1).length > 0;
      return ![one, other].every((row) => writes.hasArbitraryKey(row, name));
    });
  return [...tables].flatMap(([table, writes]) => {
    const { old, now } = writes;
    // Both began with the same rows, so a row that only one removed is one that the other still has.
    const baseHas = [...(old?.added ?? []), ...(now?.removed ?? [])];
    const headHas = [...(now?.added ?? []), ...(old?.removed ?? [])];
    const unlike = (one: Row, other: Row): string[] => unlikeIn(writes, one, other, 0);
    const [onlyBase, onlyHead] = unmatched(baseHas, headHas, (one, other) => unlike(one, other).length === 0);
    const difference = (before?: Row, after?: Row): Difference & { kind: 'effect' } => ({
      ...{ kind: 'effect', name: `table ${table}` },
      ...{ base: before && left(table, before), head: after && left(table, after) },
    });
    const altered = onlyBase.slice(0, MAX_ROWS).flatMap((row) => {
      const twins = onlyHead.filter(
        (other) => writes.identityOf(other) === writes.identityOf(row) || (writes.isNew(other) && writes.isNew(row)),
      );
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

/** Each version writes to a column that only its own schema has, as after a rename, and they write other values there. */
export function writesOtherColumns({ database: base }: Outcome, { database: head }: Outcome): boolean {
  const ownValues = ({ added, removed }: Written, other: Written): string | undefined => {
    const [theirs = {}] = other.added;
    const names = Object.keys(added[0] ?? {}).filter((name) => !(name in theirs));
    const cellsOf = (rows: readonly Row[]): string[] =>
      rows.flatMap((row) => names.map((name) => JSON.stringify(row[name])));
    const [written] = unmatched(cellsOf(added), cellsOf(removed), Object.is);
    return names.length > 0 ? written.sort().join() : undefined;
  };
  return (base?.written ?? []).some((old) => {
    const now = head?.written?.find(({ table }) => table === old.table);
    const [one, other] = now ? [ownValues(old, now), ownValues(now, old)] : [];
    return one !== undefined && other !== undefined && one !== other;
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
