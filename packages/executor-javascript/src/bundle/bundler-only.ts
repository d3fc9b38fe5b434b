/** Installed ES modules that their package does not declare as such. They are for bundlers, and may omit extensions. */
import { readFileSync } from 'node:fs';
import { createRequire, isBuiltin } from 'node:module';
import { dirname, join, relative, sep } from 'node:path';
import { type Manifest, readSettings } from './project-config.js';
import type { Source } from './resolver.js';

const MODULE_SYNTAX = /^(import|export)(\s+\w|\s*[{*'"])/m;
const COMMONJS = /\bmodule\.exports\b|\bexports\.\w+\s*=/;

export const isInstalled = (path: string): boolean => /(^|\/)node_modules\//.test(path);

function isDeclaredIn(folder: string): boolean {
  const manifest = readSettings<Manifest>(join(folder, 'package.json'));
  return manifest ? manifest.type === 'module' : folder !== dirname(folder) && isDeclaredIn(dirname(folder));
}

function isUndeclaredModule(location: string): boolean {
  if (!location.endsWith('.js') || isDeclaredIn(dirname(location))) return false;
  const text = readFileSync(location, 'utf8');
  return !COMMONJS.test(text) && MODULE_SYNTAX.test(text);
}

/** Gives a function that finds such a module. Its path leads from the root to where it really lies. */
export function createBundlerOnlyFinder(root: string): (specifier: string, importer: string) => Source | undefined {
  const verdicts = new Map<string, boolean>();
  const needsBundler = (location: string): boolean => {
    const verdict = verdicts.get(location) ?? isUndeclaredModule(location);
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
