import { posix } from 'node:path';
import type { Revision } from '../../git/revisions.js';
import { asObject, asStrings, findConfigs, readConfig } from './config-files.js';
import type { Package } from './package-entries.js';

/** The options that decide where an import leads. Folders and targets are from the repository's root. */
export interface PathOptions {
  readonly baseUrl?: string;
  readonly paths: Readonly<Record<string, readonly string[]>>;
}

interface Inherited {
  readonly baseUrl?: string;
  readonly paths?: { readonly folder: string; readonly value: unknown };
}

interface Chain {
  readonly revision: Revision;
  readonly packages: readonly Package[];
  /** The folder of its first file. */
  readonly home: string;
  readonly visited: string[];
}

/** By the folder of each tsconfig.json or jsconfig.json. They are read from git, where no library can look. */
export async function readPathOptions(
  revision: Revision,
  packages: readonly Package[],
): Promise<Map<string, PathOptions>> {
  const files = findConfigs(revision, /(^|\/)[jt]sconfig\.json$/);
  const entries = files.map(async (file) => {
    const home = posix.dirname(file);
    const { baseUrl, paths } = await readInherited(file, { revision, packages, home, visited: [] });
    const targets = Object.entries(asObject(paths?.value)).map(([key, value]) => {
      return [key, asStrings(value).map((target) => locate(target, baseUrl ?? paths?.folder ?? '.', home))] as const;
    });
    return [home, { baseUrl, paths: Object.fromEntries(targets) }] as const;
  });
  return new Map(await Promise.all(entries));
}

/** `${configDir}` is the folder of the file at which the chain of `extends` began. */
function locate(path: string, folder: string, home: string): string {
  const rest = path.replace(/^\$\{configDir\}/, '');
  return posix.join(rest === path ? folder : home, rest);
}

/** A parent is named by its path, or as a file of a package of the workspace. */
function findParent(parent: string, folder: string, { revision, packages }: Chain): string | undefined {
  const inPackages = packages.flatMap((pack) => {
    const [name] = asStrings(pack.manifest['name']);
    return name && `${parent}/`.startsWith(`${name}/`) ? [posix.join(pack.folder, parent.slice(name.length))] : [];
  });
  return [posix.join(folder, parent), ...inPackages]
    .flatMap((path) => [path, `${path}.json`, posix.join(path, 'tsconfig.json')])
    .find((path) => revision.has(path));
}

async function readInherited(file: string, chain: Chain): Promise<Inherited> {
  const { revision, home, visited } = chain;
  if (visited.includes(file)) return {};
  visited.push(file);
  const config = await readConfig(revision, file);
  const folder = posix.dirname(file);
  // A file that only lists its siblings as references leaves the options to them.
  const siblings = [config['references']]
    .flat()
    .flatMap((reference) => asStrings(asObject(reference)['path']))
    .filter((path) => /^(\.\/)?[^/]+\.json$/.test(path));

  let options: Inherited = {};
  for (const parent of [...siblings, ...asStrings(config['extends'])]) {
    const path = findParent(parent, folder, chain);
    if (path !== undefined) options = { ...options, ...(await readInherited(path, chain)) };
  }
  const { baseUrl, paths } = asObject(config['compilerOptions']);
  return {
    ...options,
    ...(typeof baseUrl === 'string' && { baseUrl: locate(baseUrl, folder, home) }),
    ...(paths !== undefined && { paths: { folder, value: paths } }),
  };
}
