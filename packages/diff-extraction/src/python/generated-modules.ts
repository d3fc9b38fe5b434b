import { existsSync, lstatSync } from 'node:fs';
import { join, posix } from 'node:path';
import { listFiles, type Listing } from '../checkout/submodules.js';
import type { Git } from '../git/git.js';
import type { Revisions } from '../git/revisions.js';

const MODULE_FILE = /\.(py|so|pyd)$/;
const IMPORTABLE_FOLDER = /(^|\/)(?!__pycache__|node_modules|venv)\w+\/$/;
const IMPORT = /^\+?[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import[ \t]+(.*)/gm;

interface Context {
  readonly revisions: Revisions;
  readonly git: Git;
  readonly workingTree: string;
}

/**
 * The ignored modules that a repository's code may import, such as `_version.py` or an extension: those inside a
 * tracked package, and those elsewhere that an import statement names.
 */
export async function findIgnoredModules({ prefix, paths }: Listing, context: Context): Promise<string[]> {
  const { revisions, git, workingTree } = context;
  if (!paths.some((path) => path.endsWith('.py'))) return [];
  const packages = new Set(paths.filter((path) => path.endsWith('/__init__.py')).map((path) => posix.dirname(path)));
  const isInPackage = (path: string): boolean =>
    path !== '.' && (packages.has(path) || isInPackage(posix.dirname(path)));
  const list = (...args: string[]): Promise<string[]> =>
    listFiles(git, prefix, ['--others', '--ignored', '--exclude-standard', ...args]);
  const isEnvironment = (folder: string): boolean =>
    ['pyvenv.cfg', 'conda-meta'].some((name) => existsSync(join(workingTree, folder, name)));

  // Ignored folders are first listed by name only, which spares a walk through every installed package.
  const candidates = (await list('--directory')).filter(
    (path) => MODULE_FILE.test(path) || (IMPORTABLE_FOLDER.test(path) && !isEnvironment(path)),
  );
  const loose = candidates.filter((path) => !isInPackage(posix.dirname(path)));
  const imported = loose.length > 0 ? await findImported(revisions) : new Set<string>();
  const isImported = (path: string): boolean =>
    imported.has(moduleName(path)) || imported.has(`${moduleName(posix.dirname(path))}.${moduleName(path)}`);
  const wanted = candidates.filter((path) => isInPackage(posix.dirname(path)) || isImported(path));
  const folders = wanted.filter((path) => path.endsWith('/')).map((path) => `:(literal)${path.slice(prefix.length)}`);
  const nested = folders.length > 0 ? await list('--', ...folders) : [];
  return [...new Set([...wanted, ...nested])].filter(
    (path) =>
      MODULE_FILE.test(path) &&
      !revisions.base.entries.has(path) &&
      !revisions.head.entries.has(path) &&
      lstatSync(join(workingTree, path), { throwIfNoEntry: false })?.isFile(),
  );
}

const moduleName = (path: string): string => posix.basename(path).split('.')[0] ?? '';

/** The names in either revision's import statements. What `from a import b` takes is `a.b`, since it may be no module. */
async function findImported(revisions: Revisions): Promise<Set<string>> {
  const base = await revisions.grepBase(['import'], ['.py']);
  const patches = revisions.differences.filter(({ path }) => path.endsWith('.py')).map(({ patch }) => patch);
  const statements = [...base.map(({ line }) => line), ...patches].join('\n').matchAll(IMPORT);
  return new Set(
    [...statements].flatMap(([, from = '', list = '']) => {
      const [modules, names] = [from.match(/\w+/g) ?? [], list.match(/\w+/g) ?? []];
      return [...modules, ...names.map((name) => (modules.length > 0 ? `${modules.at(-1)}.${name}` : name))];
    }),
  );
}
