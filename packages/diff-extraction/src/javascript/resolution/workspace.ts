import { posix } from 'node:path';
import picomatch from 'picomatch';
import type { Revision } from '../../git/revisions.js';
import { asObject, asStrings, findConfigs, readConfig, readText } from './config-files.js';
import { packageEntries, type Package } from './package-entries.js';

export interface Workspace {
  readonly packages: readonly Package[];
  readonly packageFolders: readonly string[];
  /** The import names of the repository's own packages and their sources, in the form of tsconfig's `paths`. */
  readonly aliases: Readonly<Record<string, string>>;
}

export async function readWorkspace(revision: Revision): Promise<Workspace> {
  const manifests = findConfigs(revision, /(^|\/)package\.json$/);
  const packages = await Promise.all(manifests.map((file) => readPackage(revision, file)));
  const globs = (await Promise.all(packages.map((pack) => memberGlobs(revision, pack)))).flat();
  const isMember = picomatch(globs, { dot: true });

  const aliases: Record<string, string> = {};
  for (const pack of packages) {
    const { name, exports } = pack.manifest;
    // A package with `exports` may import itself by name.
    if (typeof name !== 'string' || !(pack.folder === '.' ? exports : isMember(pack.folder))) continue;
    for (const [subpath, file] of Object.entries(packageEntries(revision, pack))) {
      aliases[name + subpath.slice(1)] ??= file;
    }
    if (exports === undefined) Object.assign(aliases, deepImports(revision, name, pack));
  }
  return { packages, packageFolders: packages.map(({ folder }) => folder), aliases };
}

async function readPackage(revision: Revision, file: string): Promise<Package> {
  const folder = posix.dirname(file);
  const [manifest, tsconfig] = await Promise.all([
    readConfig(revision, file),
    readConfig(revision, posix.join(folder, 'tsconfig.json')),
  ]);
  return { folder, manifest, compilerOptions: asObject(tsconfig['compilerOptions']) };
}

/** The folders that a package names as workspaces (npm, yarn, pnpm, lerna) or as local dependencies. */
async function memberGlobs(revision: Revision, { folder, manifest }: Package): Promise<string[]> {
  const pnpm = await readText(revision, posix.join(folder, 'pnpm-workspace.yaml'));
  const lerna = await readConfig(revision, posix.join(folder, 'lerna.json'));
  const pnpmList = /^packages:([^]*?)(?=^\w|(?![^]))/m.exec(pnpm.replace(/#.*/g, ''))?.[1] ?? '';
  const versions = Object.values({ ...asObject(manifest['dependencies']), ...asObject(manifest['devDependencies']) });
  const globs = [
    ...asStrings(asObject(manifest['workspaces'])['packages'] ?? manifest['workspaces']),
    ...asStrings(lerna['packages']),
    ...pnpmList.split(/[\s,[\]'"]+/),
    ...asStrings(versions).map((version) => /^(?:file|link|portal):(.+)/.exec(version)?.[1] ?? ''),
  ];
  return globs.filter((glob) => /^[^!-]/.test(glob)).map((glob) => posix.join(folder, glob).replace(/\/$/, ''));
}

/** With no `exports`, any file can be imported, and a path into the build stands for its source. */
function deepImports(revision: Revision, name: string, pack: Package): Record<string, string> {
  const main = packageEntries(revision, pack)['.'];
  const [built] = posix.normalize(asStrings(pack.manifest['main'])[0] ?? '').split('/');
  const source = posix.join(pack.folder, 'src');
  const isBuilt = main?.startsWith(`${source}/`) && built !== 'src' && built !== '.';
  return { [`${name}/*`]: `${pack.folder}/*`, ...(isBuilt && { [`${name}/${built}/*`]: `${source}/*` }) };
}
