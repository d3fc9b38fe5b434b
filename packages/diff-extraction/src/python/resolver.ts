import { posix } from 'node:path';
import type { Resolver } from '../core/language.js';
import type { Revision } from '../git/revisions.js';
import { findPythonPaths, pythonFolders } from './python-paths.js';

/** Follows absolute and relative imports, and goes on into submodules as far as the dotted name does. */
export function createResolver(revision: Revision): Resolver {
  const roots = findPythonPaths(revision);
  const folders = pythonFolders(revision);
  const fileOf = (place: string): string | undefined =>
    [posix.join(place, '__init__.py'), `${place}.py`].find((file) => revision.has(file));

  function descend(start: string, path: readonly string[]): ReturnType<Resolver> {
    const [name, ...rest] = path;
    const inner = name !== undefined && folders.has(start) ? descend(posix.join(start, name), rest) : undefined;
    const file = inner ? undefined : fileOf(start);
    return file === undefined ? inner : { file, path };
  }

  function resolve(importer: string, specifier: string, path: readonly string[]): ReturnType<Resolver> {
    const dots = /^\.*/.exec(specifier)?.[0].length ?? 0;
    const module = specifier.slice(dots).replaceAll('.', '/');
    const folder = posix.dirname(importer);
    if (dots > 0) return descend(posix.join(folder, '../'.repeat(dots - 1), module, '.'), path);
    // A script imports from its own folder first.
    const isScript = !revision.has(posix.join(folder, '__init__.py'));
    for (const root of isScript ? [folder, ...roots] : roots) {
      const found = descend(posix.join(root, module), path);
      if (found && (found.file !== importer || root !== folder || roots.includes(root))) return found;
    }
    return undefined;
  }

  const known = new Map<string, ReturnType<Resolver>>();
  return (importer, specifier, path) => {
    const key = `${importer}\0${specifier}\0${path.join('.')}`;
    if (!known.has(key)) known.set(key, resolve(importer, specifier, path));
    return known.get(key);
  };
}
