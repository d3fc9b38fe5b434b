/** Finds a revision's schemas and migrations. Both the runtime and the executor use it. */

// Kept from before the executor's own interception, which would take these reads for the code's.
const { readdirSync } = process.getBuiltinModule('fs');
const { join } = process.getBuiltinModule('path');

const SKIPPED = /^(?:\..*|node_modules|dist|build|coverage|public|vendor|docs?|e2e|tests?|__\w+__|fixtures)$/;
const MAX_DEPTH = 7;

/** Paths from the root, in the order in which a person would number them. */
export function findFiles(root: string, wanted: RegExp): string[] {
  const under = (folder: string, depth: number): string[] =>
    readdirSync(join(root, folder), { withFileTypes: true }).flatMap((entry) => {
      const path = folder + entry.name;
      if (entry.isDirectory())
        return depth < MAX_DEPTH && !SKIPPED.test(entry.name) ? under(`${path}/`, depth + 1) : [];
      return entry.isFile() && wanted.test(path) ? [path] : [];
    });
  const padded = (path: string): string => path.replace(/\d+/g, (digits) => digits.padStart(20, '0'));
  return under('', 0).sort((one, other) => (padded(one) < padded(other) ? -1 : 1));
}

/** How many folders two paths start with alike. */
export function nearness(one: string, other: string): number {
  const [own, others] = [one.split('/').slice(0, -1), other.split('/')];
  const parted = own.findIndex((folder, index) => folder !== others[index]);
  return parted === -1 ? own.length : parted;
}

/** The files of the one set that the file is likeliest to use: the nearest, and then the best by `rank`. */
export function nearestSet(
  paths: readonly string[],
  file: string,
  setOf: (path: string) => string,
  rank: (set: readonly string[]) => number = ({ length }) => length,
): string[] {
  const sets = [...new Set(paths.map(setOf))].map((name) => paths.filter((path) => setOf(path) === name));
  // Within one package, `src/db/schema.sql` is no likelier than `migrations/`.
  const near = ([path = '']: readonly string[]): number =>
    nearness(path.replace(/(^|\/)(?:src|lib|app)\/.*/, '$1'), file);
  const [best = []] = sets.filter((set) => rank(set) > 0).sort((a, b) => near(b) - near(a) || rank(b) - rank(a));
  return best;
}

export const folderOf = (path: string): string => path.replace(/[^/]*$/, '');

/** Migrations that are modules with an `up` function. */
export const MIGRATION_MODULE = /(?:^|\/)migrations?\/(?!index\.)[^/]+(?<!\.d)\.[cm]?[jt]s$/;

export interface PrismaSchema {
  readonly folder: string;
  readonly text: string;
}

/** A schema may be spread over the files of a folder. */
export function prismaSchemas(root: string, read: (path: string) => string): PrismaSchema[] {
  const files = findFiles(root, /\.prisma$/).map((path) => ({ path, text: read(path) }));
  const mains = files.filter(({ path, text }) => /^\s*datasource\s/m.test(text) && !/(?:^|\/)generated\//.test(path));
  return mains.map((main) => {
    const folder = folderOf(main.path);
    const parts = files.filter((one) => one.path.startsWith(folder) && !/^\s*datasource\s/m.test(one.text));
    return { folder, text: [main, ...parts].map(({ text }) => text).join('\n') };
  });
}

export const providerOf = ({ text }: PrismaSchema): string =>
  /^\s*datasource\s[^}]*?provider\s*=\s*"(\w+)"/m.exec(text)?.[1] ?? '';
