import { posix } from 'node:path';
import type { Resolver } from '../../core/language.js';
import type { Revision } from '../../git/revisions.js';
import { asObject } from './config-files.js';
import { packageEntries, sourceEntries } from './package-entries.js';
import { findSourceFile, matchPaths, nearest } from './source-files.js';
import { readPathOptions } from './tsconfig.js';
import { readWorkspace } from './workspace.js';

export function isRelative(specifier: string): boolean {
  return /^\.\.?(\/|$)/.test(specifier);
}

/** Follows relative paths, tsconfig's `paths` and `baseUrl`, `#imports` and workspace packages, to source files. */
export async function createResolver(revision: Revision): Promise<Resolver> {
  const workspace = await readWorkspace(revision);
  const pathOptions = await readPathOptions(revision, workspace.packages);
  const packages = new Map(workspace.packages.map((pack) => [pack.folder, pack]));

  function candidates(importer: string, specifier: string): string[] {
    if (isRelative(specifier)) {
      const path = posix.join(posix.dirname(importer), specifier).replace(/\/$/, '');
      const pack = packages.get(path);
      return [(pack && packageEntries(revision, pack)['.']) ?? path];
    }
    const options = nearest(pathOptions, importer);
    const pack = specifier.startsWith('#') ? nearest(packages, importer) : undefined;
    return [
      ...matchPaths(options?.paths ?? {}, specifier),
      ...(options?.baseUrl === undefined ? [] : [posix.join(options.baseUrl, specifier)]),
      ...(pack ? matchPaths(sourceEntries(revision, pack, asObject(pack.manifest['imports'])), specifier) : []),
      ...matchPaths(workspace.aliases, specifier),
    ];
  }

  const known = new Map<string, string | undefined>();
  return (importer, specifier, path) => {
    const key = `${importer.slice(0, importer.lastIndexOf('/') + 1)}\0${specifier}`;
    if (!known.has(key)) {
      const files = candidates(importer, specifier).map((candidate) => findSourceFile(revision, candidate));
      known.set(key, files.find(Boolean));
    }
    const file = known.get(key);
    return file === undefined ? undefined : { file, path };
  };
}
