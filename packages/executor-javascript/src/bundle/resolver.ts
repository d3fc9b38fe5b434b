import { existsSync, realpathSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import type { Revision } from '@confidence-scorer/executor-api';
import { type FolderConfig, isFile, type Manifest, readSettings } from './project-config.js';

export interface ResolverOptions extends Pick<Revision, 'root' | 'aliases' | 'locateIgnored'> {
  readonly workingTree?: string;
}

export interface Source {
  /** From the root, with forward slashes. */
  readonly path: string;
  /** Where its text is: in the root, or for a git-ignored file wherever the revision says. */
  readonly location: string;
}

const EXTENSIONS = ['.ts', '.tsx', '.js', '.jsx', '.mts', '.mjs', '.cts', '.cjs', '.json', '.d.ts'];
const JAVASCRIPT_FIRST = ['.js', ...EXTENSIONS];
const CONDITIONS = new Set(['source', 'node', 'import', 'require', 'default']);

/** The targets of a `paths`, `exports` or `imports` table, best match first. */
function lookUp(table: unknown, specifier: string): string[] {
  if (typeof table !== 'object' || table === null) return [];
  const fixedLength = (pattern: string): number => (pattern.includes('*') ? pattern.indexOf('*') : Infinity);
  return Object.entries(table)
    .sort(([a], [b]) => fixedLength(b) - fixedLength(a) || 0)
    .flatMap(([pattern, target]) => {
      const [prefix = '', suffix] = pattern.split('*');
      if (suffix === undefined) return pattern === specifier ? targetsOf(target) : [];
      if (!specifier.startsWith(prefix) || !specifier.slice(prefix.length).endsWith(suffix)) return [];
      const middle = specifier.slice(prefix.length, specifier.length - suffix.length);
      return targetsOf(target).map((path) => path.replaceAll('*', () => middle));
    });
}

function targetsOf(target: unknown): string[] {
  if (typeof target === 'string') return [target];
  if (Array.isArray(target)) return target.flatMap(targetsOf);
  return Object.entries(target ?? {}).flatMap(([condition, inner]) =>
    CONDITIONS.has(condition) ? targetsOf(inner) : [],
  );
}

function packageEntries(folder: string, subpath: string): string[] {
  const { exports } = readSettings<Manifest>(join(folder, 'package.json')) ?? {};
  const listed = [...lookUp(exports, `.${subpath}`), ...(subpath ? [] : targetsOf(exports))];
  return [...listed, `.${subpath}`].map((path) => resolve(folder, path));
}

function findFile(path: string, extensions: readonly string[]): string | undefined {
  const asSource = /\.[cm]?jsx?$/.test(path)
    ? ['ts', 'tsx', 'jsx', 'd.ts'].map((extension) => path.replace(/\.([cm]?)jsx?$/, `.$1${extension}`))
    : [];
  const asFile = (name: string): string | undefined => [name, ...extensions.map((it) => name + it)].find(isFile);
  const file = asFile(path) ?? asSource.find(isFile);
  if (file) return file;
  const { main } = readSettings<Manifest>(join(path, 'package.json')) ?? {};
  return (typeof main === 'string' ? asFile(join(path, main)) : undefined) ?? asFile(join(path, 'index'));
}

const packageName = (specifier: string): string => /^(@[^/]+\/)?[^/]*/.exec(specifier)?.[0] ?? specifier;

/** Finds a revision's own files. What it does not find is left for Node to resolve when it is loaded. */
export class Resolver {
  constructor(
    private readonly options: ResolverOptions,
    private readonly configOf: (folder: string) => FolderConfig,
  ) {}

  async resolve(specifier: string, importer: string): Promise<Source | undefined> {
    const { root, workingTree, locateIgnored } = this.options;
    const extensions = /\.[cm]?js$/.test(importer) ? JAVASCRIPT_FIRST : EXTENSIONS;
    const candidates = this.candidates(specifier, dirname(join(root, importer)));
    for (const candidate of candidates) {
      const location = findFile(candidate, extensions);
      const path = location && ownPath(root, realpathSync(location));
      if (path) return { path, location };
    }
    if (!workingTree || !locateIgnored) return undefined;
    for (const candidate of candidates) {
      const found = findFile(join(workingTree, relative(root, candidate)), extensions);
      // By its real path, since the change may have brought a link that leads anywhere.
      const path = found && ownPath(realpathSync(workingTree), realpathSync(found));
      const location = path && (await locateIgnored(path));
      if (path && location) return { path, location };
    }
    return undefined;
  }

  /** The real folder outside the root that holds an installed package, and its own dependencies with it. */
  externalFolder(specifier: string, importer: string): string | undefined {
    const { root } = this.options;
    const folder = this.installedFolder(specifier, dirname(join(root, importer)));
    if (!folder || folder.startsWith(root + sep)) return undefined;
    return /^.*?[\\/]node_modules(?=[\\/])/.exec(folder)?.[0] ?? folder;
  }

  private candidates(specifier: string, folder: string): string[] {
    const { root, aliases } = this.options;
    if (/^\.\.?(\/|$)/.test(specifier)) {
      return [resolve(folder, specifier) + (/(^|\/)\.{0,2}$/.test(specifier) ? sep : '')];
    }
    if (isBuiltin(specifier)) return [];
    const { options, manifest, packageFolder } = this.configOf(folder);
    const name = packageName(specifier);
    const installed = this.installedFolder(specifier, folder);
    const ownPackage = installed ?? (manifest.name === name ? packageFolder : undefined);
    return [
      ...lookUp(options.paths, specifier).map((path) => resolve(options.baseUrl ?? options.pathsFolder ?? root, path)),
      ...lookUp(aliases, specifier).map((path) => resolve(root, path)),
      ...lookUp(manifest.imports, specifier).map((path) => resolve(packageFolder, path)),
      ...(options.baseUrl ? [resolve(options.baseUrl, specifier)] : []),
      ...(ownPackage && ownPath(root, ownPackage) !== undefined
        ? packageEntries(ownPackage, specifier.slice(name.length))
        : []),
    ];
  }

  private installedFolder(specifier: string, from: string): string | undefined {
    if (specifier.startsWith('.') || isBuiltin(specifier)) return undefined;
    for (let folder = from; folder.length >= this.options.root.length; folder = dirname(folder)) {
      const path = join(folder, 'node_modules', packageName(specifier));
      if (existsSync(path)) return realpathSync(path);
      if (folder === dirname(folder)) break;
    }
    return undefined;
  }
}

function ownPath(root: string, location: string): string | undefined {
  const path = relative(root, location);
  const segments = path.split(sep);
  return isAbsolute(path) || segments[0] === '..' || segments.includes('node_modules') ? undefined : segments.join('/');
}
