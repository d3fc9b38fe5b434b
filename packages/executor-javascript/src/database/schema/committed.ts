/** The schema as the revision's files state it, with no code run. */
import { findFiles, folderOf, nearestSet, nearness, prismaSchemas, providerOf } from '../../project-files.js';
import { builtin } from '../../realm/patching.js';
import { unobserved } from '../../world/journal.js';
import { database, type Engine } from '../state.js';
import { prismaTables } from './prisma-models.js';

const { readFileSync } = builtin('fs');
const { join } = builtin('path');

/** Only as a whole name or an extension: `add_password_reset` is a migration like any other. */
const NOT_A_WAY_UP =
  /(?:^|[/.])(?:down|rollback|undo|revert|seeds?|drop|reset)(?:\.sql$|\/)|[_-](?:down|rollback)\.sql$|(?:^|\/)U\d+__/i;
const WAY_DOWN = /^--\s*(?:migrate:down|\+goose down|\+migrate down|down(?: migration)?\s*$)[^]*/im;
const CREATES = /\bcreate\s+(?:\w+\s+)?table\b/gi;
const IN_A_STRING = /(["'`])(\s*create\s+(?:table|type)\b(?:\\.|(?!\1)[^\\])*)\1/gi;

const read = (path: string): string => readFileSync(join(database.root, path), 'utf8');

function sqlScripts(): string[] {
  const paths = findFiles(database.root, /\.sql$/).filter((path) => !NOT_A_WAY_UP.test(path));
  // Some tools give each migration a folder of its own.
  const setOf = (path: string): string => folderOf(path.replace(/\/(?:migration|up)\.sql$/, ''));
  const rank = (set: readonly string[]): number =>
    (set.map(read).join().match(CREATES)?.length ?? 0) * (/migrat|drizzle/i.test(set[0] ?? '') ? 100 : 1);
  return nearestSet(paths, database.file, setOf, rank).map((path) => read(path).replace(WAY_DOWN, ''));
}

function nearestPrismaSchema(): ReturnType<typeof prismaSchemas>[number] | undefined {
  const { root, file } = database;
  return prismaSchemas(root, read).sort((a, b) => nearness(b.folder, file) - nearness(a.folder, file))[0];
}

/** The SQL migrations or, where Prisma has none for PostgreSQL, the tables of its models. */
export function committedSchema(dialect: Engine['dialect']): string[] {
  return unobserved(() => {
    const prisma = dialect === 'postgres' ? nearestPrismaSchema() : undefined;
    const scripts = prisma && !providerOf(prisma).startsWith('postgres') ? [] : sqlScripts();
    return prisma && scripts.length === 0 ? [prismaTables(prisma.text)] : scripts;
  });
}

export function schemaOfPrismaModels(): string[] {
  const prisma = unobserved(nearestPrismaSchema);
  return prisma ? [prismaTables(prisma.text)] : [];
}

/** The statements that some function of the project's would run to set its database up. */
export function schemaInSource(): string[] {
  return unobserved(() =>
    findFiles(
      database.root,
      /(?:db|database|schema|migrat|init|setup|store|server|app|index)[^/]*(?<!\.(?:test|spec))\.[cm]?[jt]s$/i,
    )
      .flatMap((path) => [...read(path).matchAll(IN_A_STRING)])
      .map(([, , sql = '']) => sql.replace(/\\n/g, '\n').replace(/\\(.)/g, '$1')),
  );
}
