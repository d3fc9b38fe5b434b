import { posix } from 'node:path';
import type { Revision } from '../git/revisions.js';

const PROJECT_FILES = new Set(['pyproject.toml', 'setup.py', 'setup.cfg', 'manage.py']);
const SOURCE_FOLDERS = ['src', 'lib', 'python'];
const NOT_A_PROJECT = /(^|\/)(tests?|examples?|docs?|fixtures|vendor|node_modules|site-packages)(\/|$)/;

/** Every folder that holds Python, at any depth. */
export function pythonFolders(revision: Revision): Set<string> {
  const folders = new Set<string>();
  for (const path of revision.entries.keys()) {
    if (!path.endsWith('.py')) continue;
    for (let folder = posix.dirname(path); !folders.has(folder); folder = posix.dirname(folder)) folders.add(folder);
  }
  return folders;
}

/** The root, each project's folder and source folder, and the folders that hold the remaining top-level packages. */
export function findPythonPaths(revision: Revision): string[] {
  const folders = pythonFolders(revision);
  const isPackage = (folder: string): boolean => folder !== '.' && revision.has(`${folder}/__init__.py`);
  const projects = new Set(['.']);
  for (const path of revision.entries.keys()) {
    if (PROJECT_FILES.has(posix.basename(path)) && !NOT_A_PROJECT.test(path)) projects.add(posix.dirname(path));
  }
  const paths = [...projects]
    .flatMap((project) => [project, ...SOURCE_FOLDERS.map((name) => posix.join(project, name))])
    .filter((folder) => folder === '.' || (folders.has(folder) && !isPackage(folder)));

  // Beneath a source folder, a folder with no `__init__.py` is a namespace package and no place to import from.
  const isImportable = (folder: string): boolean =>
    folder !== '.' && (isPackage(folder) || paths.includes(folder) || isImportable(posix.dirname(folder)));
  const parents = [...folders]
    .filter((folder) => isPackage(folder) && !NOT_A_PROJECT.test(folder))
    .map((folder) => posix.dirname(folder))
    .filter((parent) => !isImportable(parent));
  return [...new Set([...paths, ...parents.sort()])];
}
