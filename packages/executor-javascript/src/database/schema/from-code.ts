/** Makes the schema from models and from migrations that are code, where the committed SQL has not made it. */
import { explain } from '../../observe/endings.js';
import { findFiles, MIGRATION_MODULE } from '../../project-files.js';
import { asCode } from '../../realm/intrinsics.js';
import { type Callable, isObject, type Members } from '../../realm/kinds.js';
import { wrap } from '../../realm/patching.js';
import { settle, type Task } from '../../run/event-loop.js';
import { unobserved } from '../../world/journal.js';
import { database, type Engine } from '../state.js';
import { schemaInSource, schemaOfPrismaModels } from './committed.js';
import { drizzleTables } from './drizzle-tables.js';

/** What the committed SQL has made may be made again. */
const MADE_ALREADY = /already exists|duplicate column/;

const having = (values: readonly unknown[], ...names: string[]): Members[] =>
  values.filter((value): value is Members => isObject(value) && names.every((name) => name in value));

/** What the loaded modules hold. A client may be a proxy that cannot be asked anything. */
function held(): unknown[] {
  const withMembers = (value: unknown): unknown[] =>
    isObject(value) && Object.getPrototypeOf(value) === Object.prototype ? [value, ...Object.values(value)] : [value];
  return [...new Set([...database.topLevelValues().flatMap(withMembers), ...database.started])].filter((value) => {
    try {
      return isObject(value) && !('not a member' in value);
    } catch {
      return false;
    }
  });
}

const dataSources = (): Members[] => having(held(), 'isInitialized', 'synchronize', 'getMetadata');

function noteProblem(where: string, reason: string): void {
  if (!MADE_ALREADY.test(reason)) database.problem ??= `${where}: ${reason}`;
}

function* attempt(where: string, owner: Members, name: string, ...args: unknown[]): Task<void> {
  const settled = yield* settle(asCode(async () => (owner[name] as Callable | undefined)?.apply(owner, args)));
  if (!settled) noteProblem(where, 'it did not finish');
  else if ('error' in settled) noteProblem(where, explain(settled.error));
}

/** An application starts TypeORM in its entry point, which is not run. */
export function watchUnstarted(): void {
  for (const source of dataSources().filter(({ isInitialized }) => !isInitialized)) {
    for (const name of ['getMetadata', 'createQueryRunner']) {
      wrap(source, name, (proceed, args) => {
        database.wasUnstarted ||= !source.isInitialized && database.phase === 'input';
        return proceed(args);
      });
    }
  }
}

export function* startOrms(): Task<void> {
  for (const source of dataSources()) if (!source.isInitialized) yield* attempt('TypeORM', source, 'initialize');
}

/** False if there are none that can be run. */
function* runMigrations(): Task<boolean> {
  const { modules } = database;
  const all = held();
  // Knex and Kysely both give a migration the client itself.
  const [client] = [...having(all, 'migrate', 'schema', 'raw'), ...having(all, 'selectFrom', 'schema')];
  if (!client || !modules) return false;
  const migrations = modules.paths.filter((path) => MIGRATION_MODULE.test(path));
  for (const path of migrations) {
    try {
      const { exports } = (yield* modules.import(path)).module;
      yield* attempt(path, having([exports, (exports as Members).default], 'up')[0] ?? {}, 'up', client);
    } catch (error) {
      noteProblem(path, explain(error));
    }
  }
  return migrations.length > 0;
}

/** For tables that lack a column. Models are not asked, since they would make up for a migration that was forgotten. */
export function* migrateFromCode(): Task<boolean> {
  if (yield* runMigrations()) return true;
  const last = unobserved(() => findFiles(database.root, MIGRATION_MODULE)).at(-1);
  if (last) noteProblem(last, 'migrations of its kind are not run');
  return false;
}

/** False if there is nothing to make it from. */
export function* defineFromCode(engine: Engine): Task<boolean> {
  const hasMigrated = yield* runMigrations();
  const all = held();
  const [sources, sequelizes] = [dataSources(), having(all, 'sync', 'modelManager')];
  for (const source of sources) yield* attempt('TypeORM', source, 'synchronize');
  for (const sequelize of sequelizes) yield* attempt('Sequelize', sequelize, 'sync');
  if (hasMigrated || sources.length + sequelizes.length > 0) return true;
  for (const find of [() => drizzleTables(all, engine.dialect), schemaOfPrismaModels, schemaInSource]) {
    const scripts = find();
    if (scripts.length === 0) continue;
    engine.redefine(scripts);
    return true;
  }
  return false;
}
