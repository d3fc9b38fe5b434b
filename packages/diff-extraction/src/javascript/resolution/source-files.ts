import { posix } from 'node:path';
import type { Revision } from '../../git/revisions.js';

export const EXTENSIONS = ['.ts', '.tsx', '.mts', '.cts', '.js', '.jsx', '.mjs', '.cjs'];
export const SCRIPT_EXTENSION = /\.[cm]?[jt]sx?$/;

/** The file that an import path stands for: as written, with an extension, as TypeScript, or as a folder's index. */
export function findSourceFile(revision: Revision, path: string): string | undefined {
  const clean = posix.normalize(path).replace(/\/$/, '');
  if (revision.has(clean)) return clean;
  const stems = new Set([clean, clean.replace(SCRIPT_EXTENSION, ''), posix.join(clean, 'index')]);
  for (const stem of stems) {
    const extension = [...EXTENSIONS, '.json'].find((candidate) => revision.has(stem + candidate));
    if (extension) return stem + extension;
  }
  return undefined;
}

/** The targets of the best key for a specifier, by the rules of tsconfig's `paths`: exact, or else the longest prefix. */
export function matchPaths(paths: Readonly<Record<string, string | readonly string[]>>, specifier: string): string[] {
  let best: { length: number; targets: string[] } = { length: -1, targets: [] };
  for (const [key, value] of Object.entries(paths)) {
    if (key === specifier) return [value].flat();
    const [prefix = '', suffix] = key.split('*');
    if (suffix === undefined || prefix.length <= best.length) continue;
    if (!specifier.startsWith(prefix) || !specifier.endsWith(suffix)) continue;
    const middle = specifier.slice(prefix.length, specifier.length - suffix.length);
    best = { length: prefix.length, targets: [value].flat().map((target) => target.split('*').join(middle)) };
  }
  return best.targets;
}

/** The value of the nearest folder above a file that has one. */
export function nearest<T>(byFolder: ReadonlyMap<string, T>, file: string): T | undefined {
  const folder = posix.dirname(file);
  return byFolder.get(folder) ?? (folder === '.' ? undefined : nearest(byFolder, folder));
}
