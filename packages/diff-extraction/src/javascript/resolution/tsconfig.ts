import { posix } from 'node:path';
import type { Revision } from '../../git/revisions.js';
import { asObject, asStrings, findConfigs, readConfig } from './config-files.js';

/** The options that decide where an import leads. Folders and targets are from the repository's root. */
export interface PathOptions {
  readonly baseUrl?: string;
  readonly paths: Readonly<Record<string, readonly string[]>>;
}

interface Inherited {
  readonly baseUrl?: string;
  readonly paths?: { readonly folder: string; readonly value: unknown };
}

/** By the folder of each tsconfig.json or jsconfig.json. They are read from git, where no library can look. */
export async function readPathOptions(revision: Revision): Promise<Map<string, PathOptions>> {
  const files = findConfigs(revision, /(^|\/)[jt]sconfig\.json$/);
  const entries = files.map(async (file) => {
    const { baseUrl, paths } = await readInherited(revision, file, []);
    const targets = Object.entries(asObject(paths?.value)).map(([key, value]) => {
      return [key, asStrings(value).map((target) => posix.join(baseUrl ?? paths?.folder ?? '.', target))] as const;
    });
    return [posix.dirname(file), { baseUrl, paths: Object.fromEntries(targets) }] as const;
  });
  return new Map(await Promise.all(entries));
}

async function readInherited(revision: Revision, file: string, visited: string[]): Promise<Inherited> {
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
    const path = posix.join(folder, parent);
    options = { ...options, ...(await readInherited(revision, revision.has(path) ? path : `${path}.json`, visited)) };
  }
  const { baseUrl, paths } = asObject(config['compilerOptions']);
  return {
    ...options,
    ...(typeof baseUrl === 'string' && { baseUrl: posix.join(folder, baseUrl) }),
    ...(paths !== undefined && { paths: { folder, value: paths } }),
  };
}
