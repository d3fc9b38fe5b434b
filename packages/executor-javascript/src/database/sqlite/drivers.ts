/** better-sqlite3, libsql and node:sqlite open the throw-away database, whatever file the code names. */
import { isAggregate, type Query } from '@confidence-scorer/executor-api';
import { asExecutor } from '../../realm/intrinsics.js';
import { type Callable, isObject, type Members } from '../../realm/kinds.js';
import { builtin, replace, wrap } from '../../realm/patching.js';
import { onRelease } from '../../realm/reuse.js';
import { clock } from '../../world/clock.js';
import { unobserved } from '../../world/journal.js';
import { committedSchema } from '../schema/committed.js';
import { database } from '../state.js';
import { codeOf, type Handle, Store } from './store.js';

type Driver = new (...args: unknown[]) => Handle;

const DRIVERS = /^(?:better-sqlite3|libsql)$/;
const IS_CONTROL = /^\s*(?:begin|commit|end|rollback|savepoint|release|pragma)\b/i;
const CLOCK_FUNCTIONS = ['date', 'time', 'datetime', 'julianday', 'unixepoch', 'strftime'];
const CLOCK_WORDS = { current_timestamp: 'datetime', current_date: 'date', current_time: 'time' };

const drivers = new WeakMap<object, Driver>();
let current: { readonly store: Store; readonly file: string } | undefined;
let hasSchema: boolean | undefined;
let files = 0;

onRelease(() => (current = hasSchema = undefined));

const work = <T>(action: () => T): T => asExecutor(() => unobserved(action));

/** A database in memory, or in a file that an argument names, is a call's own affair. */
function isApplications(location: unknown): boolean {
  if (database.phase !== 'input') return database.phase === 'defining';
  const isInMemory = typeof location !== 'string' || /^$|:memory:/.test(location);
  return !isInMemory && (current !== undefined || (hasSchema ??= work(() => committedSchema('sqlite')).length > 0));
}

/** SQLite reads the system's clock, so its functions are answered with the pinned one, by the untouched `plain`. */
function pinClock(handle: Handle, plain: Handle): void {
  const answer = (name: string, given: readonly unknown[]): unknown => {
    const now = new Date(clock.start + clock.elapsed).toISOString();
    const args =
      given.length < (name === 'strftime' ? 2 : 1) ? [...given, now] : given.map((one) => (one === 'now' ? now : one));
    const statement = plain.prepare(`SELECT ${name}(${args.map(() => '?').join()}) AS value`) as unknown as {
      get: Callable;
    };
    return (statement.get(...args) as Members).value;
  };
  const define = (name: string, body: Callable): void =>
    void (handle as unknown as { function: Callable }).function(name, { varargs: true, deterministic: true }, body);
  try {
    for (const name of CLOCK_FUNCTIONS) define(name, (...args) => answer(name, args));
    for (const [word, name] of Object.entries(CLOCK_WORDS)) define(word, () => answer(name, []));
  } catch {
    // libsql cannot define functions.
  }
}

function textsOf(args: readonly unknown[], sql: string): Query['parameters'] {
  const named = args.find((one): one is Members => isObject(one) && !Array.isArray(one) && !ArrayBuffer.isView(one));
  const values = named
    ? (sql.match(/[:@$][A-Za-z_]\w*/g) ?? []).map((name) => named[name] ?? named[name.slice(1)])
    : args.flat();
  return values.map((value) => (value === null || value === undefined || isObject(value) ? null : String(value)));
}

function countOf(sql: string, method: string, result: unknown): number {
  if (method === 'run') return Number((result as Members).changes);
  if (method === 'iterate') return 1;
  const rows: unknown[] = Array.isArray(result) && method === 'all' ? result : result === undefined ? [] : [result];
  if (rows.length !== 1 || !isAggregate(sql)) return rows.length;
  // libsql adds its timing to a row.
  const cells = isObject(rows[0]) ? Object.entries(rows[0]) : [['', rows[0]]];
  return Number(cells.some(([name, value]) => name !== '_metadata' && Boolean(value)));
}

function watch(handle: Handle, store: Store): void {
  /** `count` is left out for what only prepares. */
  const observed = (
    sql: string,
    args: unknown[],
    action: () => unknown,
    count?: (result: unknown) => number,
  ): unknown => {
    work(() => store.begin());
    const note = (rest: Pick<Query, 'rows' | 'failed'>): void =>
      IS_CONTROL.test(sql) ? undefined : store.note({ sql, parameters: textsOf(args, sql), ...rest });
    try {
      const result = action();
      if (count) note({ rows: count(result) || 0 });
      return result;
    } catch (error) {
      const isEarly = database.phase === 'defining' && codeOf(error) === '42P01';
      if (isEarly && work(() => store.runCommittedScripts())) return observed(sql, args, action, count);
      note({ rows: 0, failed: codeOf(error) });
      throw error;
    }
  };
  const own = { exec: handle.exec.bind(handle) };
  store.handles.add(own);
  wrap(handle, 'close', (proceed, args) => (store.handles.delete(own), proceed(args)));
  wrap(handle, 'exec', (proceed, args) =>
    observed(
      String(args[0]),
      [],
      () => proceed(args),
      () => 1,
    ),
  );
  // Its statements for BEGIN and COMMIT are prepared out of sight, and the rows have to be there first.
  wrap(handle, 'transaction', (proceed, args) => {
    const transaction = proceed(args) as Members & Callable;
    const begun = (real: Callable): Callable =>
      function (this: unknown, ...given) {
        work(() => store.begin());
        return real.apply(this, given);
      };
    const modes = ['default', 'deferred', 'immediate', 'exclusive'].map((mode) => [
      mode,
      begun(transaction[mode] as Callable),
    ]);
    return Object.assign(begun(transaction), Object.fromEntries(modes));
  });
  wrap(handle, 'prepare', (proceed, args) => {
    const sql = String(args[0]);
    const statement = observed(sql, [], () => proceed(args)) as object;
    let isInside = false;
    for (const method of ['run', 'get', 'all', 'iterate']) {
      wrap(statement, method, (run, given) => {
        // One method may be written with another.
        if (isInside) return run(given);
        isInside = true;
        try {
          return observed(
            sql,
            given,
            () => run(given),
            (result) => countOf(sql, method, result),
          );
        } finally {
          isInside = false;
        }
      });
    }
    return statement;
  });
}

function open(Real: Driver, args: unknown[], made: Callable): Handle {
  if (!isApplications(args[0])) return Reflect.construct(Real, args, made) as Handle;
  return work(() => {
    const file = current?.file ?? builtin('path').join(database.scratch, `database-${++files}.sqlite`);
    const isFirst = !current;
    const { store } = (current ??= { store: new Store(new Real(file)), file });
    const plain = new Real(':memory:');
    if (isFirst) pinClock(store.own, plain);
    // Options may name a server to keep in step with, or forbid writing.
    const handle = Reflect.construct(Real, [file], made) as Handle;
    handle.exec('PRAGMA synchronous = OFF');
    pinClock(handle, plain);
    watch(handle, store);
    return handle;
  });
}

function standingIn(Real: Driver): Driver {
  const driver =
    drivers.get(Real) ??
    new Proxy(Real, {
      construct: (_real, args, made) => open(Real, args, made as Callable),
      apply: (_real, _self, args) => open(Real, args, Real as unknown as Callable),
    });
  drivers.set(Real, driver);
  return driver;
}

/** What a `require` of the package gives, whoever asks. */
export function withSqliteDriver(specifier: string, exports: unknown): unknown {
  return typeof exports === 'function' && DRIVERS.test(specifier) ? standingIn(exports as Driver) : exports;
}

export function serveNodeSqlite(sqlite: { DatabaseSync: unknown }): void {
  replace(sqlite, { DatabaseSync: standingIn(sqlite.DatabaseSync as Driver) });
}
