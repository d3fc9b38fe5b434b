/** Installed ES modules that only a bundler can load, because they leave the extension off their imports. */
import { readFileSync } from 'node:fs';
import { createRequire, isBuiltin } from 'node:module';
import { join, relative, sep } from 'node:path';
import type { Source } from './resolver.js';

const BARE_RELATIVE_IMPORT = /^(?:import|export)\b[^;'"]*\bfrom\s*['"]\.\.?\/(?:\.\.\/)*[^'".]+['"]/m;

export const isInstalled = (path: string): boolean => /(^|\/)node_modules\//.test(path);

/** Gives a function that finds such a module. Its path leads from the root to where it really lies. */
export function createBundlerOnlyFinder(root: string): (specifier: string, importer: string) => Source | undefined {
  const verdicts = new Map<string, boolean>();
  const needsBundler = (location: string): boolean => {
    const verdict = verdicts.get(location) ?? BARE_RELATIVE_IMPORT.test(readFileSync(location, 'utf8'));
    verdicts.set(location, verdict);
    return verdict;
  };
  return (specifier, importer) => {
    if (isBuiltin(specifier)) return undefined;
    try {
      const location = createRequire(join(root, importer)).resolve(specifier);
      const path = relative(root, location).replaceAll(sep, '/');
      const isSibling = isInstalled(importer) && specifier.startsWith('.');
      return isInstalled(path) && /\.m?js$/.test(path) && (isSibling || needsBundler(location))
        ? { path, location }
        : undefined;
    } catch {
      // Node reports it, if the code ever gets to that import.
      return undefined;
    }
  };
}
