/** Makes the schema from models and from migrations that are code, where the committed SQL has not made it. */
import { MIGRATION_MODULE } from '../../project-files.js';
import { asCode } from '../../realm/intrinsics.js';
import { type Callable, isObject, type Members } from '../../realm/kinds.js';
import { wrap } from '../../realm/patching.js';
import { settle, type Task } from '../../run/event-loop.js';
import { database, type Engine } from '../state.js';
import { schemaInSource, schemaOfPrismaModels } from './committed.js';
import { drizzleTables } from './drizzle-tables.js';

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

function* attempt(owner: Members, name: string, ...args: unknown[]): Task<void> {
  yield* settle(asCode(async () => (owner[name] as Callable | undefined)?.apply(owner, args)));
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
  for (const source of dataSources()) if (!source.isInitialized) yield* attempt(source, 'initialize');
}

/** False if there is nothing to make it from. */
export function* defineFromCode(engine: Engine): Task<boolean> {
  const { modules } = database;
  const all = held();
  // Knex and Kysely both give a migration the client itself.
  const [client] = [...having(all, 'migrate', 'schema', 'raw'), ...having(all, 'selectFrom', 'schema')];
  const migrations = client && modules ? modules.paths.filter((path) => MIGRATION_MODULE.test(path)) : [];
  for (const path of migrations) {
    try {
      const { exports } = (yield* (modules as NonNullable<typeof modules>).import(path)).module;
      yield* attempt(having([exports, (exports as Members).default], 'up')[0] ?? {}, 'up', client);
    } catch {
      // The queries that need it fail, and the report says so.
    }
  }
  const [sources, sequelizes] = [dataSources(), having(all, 'sync', 'modelManager')];
  for (const source of sources) yield* attempt(source, 'synchronize');
  for (const sequelize of sequelizes) yield* attempt(sequelize, 'sync');
  if (migrations.length + sources.length + sequelizes.length > 0) return true;
  for (const find of [() => drizzleTables(all, engine.dialect), schemaOfPrismaModels, schemaInSource]) {
    const scripts = find();
    if (scripts.length === 0) continue;
    engine.redefine(scripts);
    return true;
  }
  return false;
}
