import fs from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import type * as Library from 'enhanced-resolve';
import { type FolderConfig, readSettings } from './project-config.js';

export interface Import {
  readonly specifier: string;
  /** From the root. */
  readonly importer: string;
  readonly config: FolderConfig;
  /** An installed package of that name is not the repository's own, so only an alias can lead to its files. */
  readonly isForeign: boolean;
}

type Paths = Readonly<Record<string, string | readonly string[]>>;

// `require` spares Node the scan for a CommonJS module's export names.
const { CachedInputFileSystem, ResolverFactory } = createRequire(import.meta.url)('enhanced-resolve') as typeof Library;

const EXTENSIONS = ['.ts', '.tsx', '.js', '.jsx', '.mts', '.mjs', '.cts', '.cjs', '.json', '.d.ts'];
const COMMON = {
  useSyncFileSystemCalls: true,
  conditionNames: ['source', 'node', 'import', 'require'],
  extensionAlias: {
    '.js': ['.js', '.ts', '.tsx', '.jsx', '.d.ts'],
    '.jsx': ['.jsx', '.tsx', '.ts'],
    '.mjs': ['.mjs', '.mts', '.d.mts'],
    '.cjs': ['.cjs', '.cts', '.d.cts'],
  },
  extensionAliasForExports: true,
  modules: [],
};

/** Finds the file of an import with enhanced-resolve: in a revision, or by that revision's settings in another tree. */
export class FileFinder {
  // A broken package.json says nothing, and must not stop the imports below it.
  private readonly fileSystem = new CachedInputFileSystem(
    { ...fs, readJsonSync: (file: string) => (fs.statSync(file), readSettings(file) ?? {}) } as Library.BaseFileSystem,
    Infinity,
  );
  private readonly resolvers = new Map<string, Library.Resolver>();

  constructor(
    private readonly root: string,
    /** A real path. */
    private readonly tree: string,
    private readonly aliases: Paths = {},
  ) {}

  /** From the top of the tree. A link is followed, and what lies outside or is installed is not found. */
  find(request: Import): string | undefined {
    const { specifier, importer } = request;
    const extensions = /\.[cm]?js$/.test(importer) ? ['.js', ...EXTENSIONS] : EXTENSIONS;
    for (const way of this.waysFor(request)) {
      const key = JSON.stringify([extensions[0], way]);
      const options = { ...COMMON, ...way, extensions, fileSystem: this.fileSystem };
      const resolver = this.resolvers.get(key) ?? ResolverFactory.createResolver(options);
      this.resolvers.set(key, resolver);
      let path: string | undefined;
      resolver.resolve({}, dirname(join(this.tree, importer)), specifier, {}, (_error, _text, found) => {
        // What a query such as `?raw` makes of a file is for the project's bundler to say.
        if (found?.path && !found.query) path = ownPath(this.tree, found.path);
      });
      if (path) return path;
    }
    return undefined;
  }

  /** Each is tried alone, since the library looks no further once an alias has matched. */
  private *waysFor({ specifier, config, isForeign }: Import): Iterable<Partial<Library.ResolveOptions>> {
    if (/^\.\.?(\/|$)/.test(specifier)) return yield {};
    const { options, manifest, packageFolder } = config;
    yield* this.throughPaths(specifier, options.paths ?? {}, options.baseUrl ?? options.pathsFolder ?? this.root);
    yield* this.throughPaths(specifier, this.aliases, this.root);
    if (options.baseUrl) yield { modules: [this.inTree(options.baseUrl)], exportsFields: [] };
    if (isForeign) return;
    yield { modules: ['node_modules'] };
    // A package's own name, also where it has no `exports`.
    const { name } = manifest;
    if (name) yield* this.throughPaths(specifier, { [name]: '.', [`${name}/*`]: '*' }, packageFolder);
  }

  /** In the order of tsconfig's `paths`: an exact key, and then the longest prefix. */
  private throughPaths(specifier: string, paths: Paths, folder: string): Partial<Library.ResolveOptions>[] {
    const prefixOf = (name: string): string => `${name}\0`.split('*')[0] ?? '';
    return Object.entries(paths)
      .filter(([name]) => `${specifier}\0`.startsWith(prefixOf(name)))
      .sort(([one], [other]) => prefixOf(other).length - prefixOf(one).length)
      .map(([name, targets]) => ({
        alias: [{ name, alias: [targets].flat().map((target) => this.inTree(resolve(folder, target))) }],
      }));
  }

  private inTree(location: string): string {
    return join(this.tree, relative(this.root, location));
  }
}

export function ownPath(root: string, location: string): string | undefined {
  const path = relative(root, location);
  const segments = path.split(sep);
  return isAbsolute(path) || segments[0] === '..' || segments.includes('node_modules') ? undefined : segments.join('/');
}
