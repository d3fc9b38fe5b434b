/** The database's part in loading a function and in running an input. */
import type { DatabaseUse, LoadRequest, Outcome } from '@confidence-scorer/executor-api';
import type { Input } from '@confidence-scorer/input-generation';
import { allow } from '../instrument/counting/budget.js';
import type { Modules } from '../load/modules.js';
import { topLevelValues } from '../load/references.js';
import { drain, type Task } from '../run/event-loop.js';
import { finishInput, startInput } from '../world/world.js';
import { defineFromCode, migrateFromCode, startOrms, watchUnstarted } from './schema/from-code.js';
import { admitSettings, startSettings } from './settings.js';
import { database, type Ending, type Engine } from './state.js';

const MIGRATION_STEPS = 10_000_000;
const NO_TABLE = '42P01';
const NO_COLUMN = '42703';

/** Each is done at most once for a function. */
const tried = { start: false, schema: false, columns: false };

function finish(): Ending {
  const ending = database.engine?.finish() ?? {};
  database.engine = undefined;
  database.phase = 'idle';
  return ending;
}

export function startDefining(request: LoadRequest, root: string, modules: Modules): void {
  const { target, scratch, seed } = request;
  startSettings(request);
  Object.assign(database, { phase: 'defining', rows: undefined, file: target.file, root, scratch, seed, modules });
  database.topLevelValues = () => topLevelValues(modules);
  database.started.clear();
  database.problem = undefined;
  tried.start = tried.schema = tried.columns = false;
}

export function finishDefining(): void {
  finish();
  if (database.modules?.imports(/^(?:@nestjs\/)?typeorm$/)) watchUnstarted();
}

export function startRows({ database: rows, surroundings }: Input, seed: number): void {
  admitSettings(surroundings);
  database.phase = 'input';
  database.rows = rows;
  database.seed = seed;
}

/** Whether `finishRows` has anything to do. If not, the input has ended here. */
export function hasUsedRows(): boolean {
  if (database.engine || database.wasUnstarted) return true;
  database.phase = 'idle';
  return false;
}

function* defining(work: Task<unknown>): Task<boolean> {
  Object.assign(database, { phase: 'defining', rows: undefined, wasUnstarted: false });
  startInput(0);
  allow(MIGRATION_STEPS);
  try {
    return (yield* work) !== false;
  } catch {
    return false;
  } finally {
    drain();
    finishInput({ result: { kind: 'returned', value: null }, path: 0 });
    finish();
  }
}

/** What is still to be tried for an input that found the database unready. */
function remedyFor(use: DatabaseUse | undefined, engine: Engine | undefined): Task<unknown> | undefined {
  const failedWith = (code: string): boolean => use?.queries.some(({ failed }) => failed === code) === true;
  const isFirst = (step: keyof typeof tried): boolean => !tried[step] && (tried[step] = true);
  if (database.wasUnstarted && isFirst('start')) return startOrms();
  if (engine && failedWith(NO_TABLE) && isFirst('schema')) return defineFromCode(engine);
  return failedWith(NO_COLUMN) && !tried.schema && isFirst('columns') ? migrateFromCode() : undefined;
}

/** Where the input found no tables, they are made from the code, and it runs `again`. So no code runs for a database that is not used. */
export function* finishRows(outcome: Outcome, again: () => Task<Outcome>): Task<Outcome> {
  const { engine } = database;
  const { use, failure } = finish();
  const remedy = remedyFor(use, engine);
  if (remedy && (yield* defining(remedy))) {
    const second = yield* again();
    // These are told only once.
    const asked = [...(outcome.asked?.filter(({ atLoad }) => atLoad) ?? []), ...(second.asked ?? [])];
    return {
      ...second,
      ...(second.path === outcome.path && { features: outcome.features }),
      ...(asked.length > 0 && { asked }),
    };
  }
  database.wasUnstarted = false;
  if (failure) return { ...outcome, result: { kind: 'unbuilt', reason: failure } };
  const problem = use?.problem ?? database.problem;
  return use ? { ...outcome, database: { ...use, ...(problem !== undefined && { problem }) } } : outcome;
}
