import { createHash, randomUUID } from 'node:crypto';
import { readFileSync, realpathSync } from 'node:fs';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Overlay, Probe, SlipLines } from '@confidence-scorer/executor-api';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { findFiles, folderOf, MIGRATION_MODULE, nearestSet } from '../project-files.js';
import type { BundledModule } from './bundle-format.js';
import { createBundlerOnlyFinder, isInstalled } from './bundler-only.js';
import { assetStandIn, compile, type Compiled, failed, isAsset } from './compile.js';
import { encodeBundle } from './encode-bundle.js';
import { type CompilerOptions, createConfigReader, type FolderConfig } from './project-config.js';
import { Resolver, type ResolverOptions, type Source } from './resolver.js';

export interface BundlerOptions extends ResolverOptions {
  readonly outDir: string;
  readonly slipLines?: SlipLines;
}

export interface BundleRequest {
  /** Paths from the root. */
  readonly modules: readonly string[];
  /** The files whose probes are wanted. */
  readonly watch: readonly string[];
  /** A bundle with one is made anew each time, and is the caller's to remove. */
  readonly overlay?: Overlay;
}

export type BundleResult =
  | {
      readonly file: string;
      readonly probes: Probe[];
      /** The real folders outside the root that it loads from. */
      readonly externals: string[];
      readonly modules: Readonly<Record<string, BundledModule>>;
    }
  | { readonly failure: string };

export interface Bundler {
  /** A module that does not compile throws when it is loaded; `failure` says that none of `modules` did. */
  bundle(request: BundleRequest): Promise<BundleResult>;
  /** The revision's own modules that importing this one leads to, itself too. */
  reach(path: string): Promise<string[]>;
  dispose(): Promise<void>;
}

interface Linked extends Pick<Compiled, 'probes' | 'failure'> {
  readonly module: BundledModule;
  readonly dependencies: readonly Source[];
  readonly externals: readonly string[];
}

/** The executor may load these for code that needs a page. */
const HOST_PACKAGES = ['jsdom', 'happy-dom'];
const ASSET_PREFIX = 'asset:';

/** Shared by the bundlers that are open, since most files are the same on both sides. */
let compiledFiles = new Map<string, Promise<Compiled>>();
/** What the previous run compiled: a backtest's next commit has nearly the same files. */
let compiledBefore = new Map<string, Promise<Compiled>>();
const openBundlers = new Set<Bundler>();

function remember<T>(cache: Map<string, T>, key: string, make: () => T): T {
  const value = cache.get(key) ?? make();
  cache.set(key, value);
  return value;
}

function compileOnce(
  { path, location }: Source,
  options: CompilerOptions,
  slips?: SlipLines,
  given?: string,
): Promise<Compiled> | Compiled {
  if (path.startsWith(ASSET_PREFIX)) return assetStandIn(location);
  const { baseUrl, paths, pathsFolder, ...emitOptions } = options;
  const text = given ?? legacyHookDecode(readFileSync(location));
  const slipLines = slips && Object.hasOwn(slips, path) ? slips[path] : undefined;
  const key = createHash('sha256')
    .update(JSON.stringify([path, emitOptions, slipLines]))
    .update(text)
    .digest('hex');
  return remember(compiledFiles, key, () => compiledBefore.get(key) ?? compile(path, text, emitOptions, slipLines));
}

function runsAsNativeModule(path: string, { manifest, options }: FolderConfig): boolean {
  if (path.endsWith('x') || options.moduleResolution?.toLowerCase() === 'bundler') return false;
  return /\.m[jt]s$/.test(path) || (manifest.type === 'module' && !/\.c[jt]s$/.test(path));
}

export function createBundler(options: BundlerOptions): Bundler {
  const root = realpathSync(options.root);
  const configOf = createConfigReader(root);
  const resolver = new Resolver({ ...options, root }, configOf);
  const findBundlerOnly = createBundlerOnlyFinder(root);
  const resolutions = new Map<string, Promise<Source | undefined>>();
  const linkedFiles = new Map<string, Promise<Linked>>();
  const bundles = new Map<string, Promise<BundleResult>>();

  function resolve(specifier: string, importer: string): Promise<Source | undefined> {
    const key = `${importer.replace(/[^/]*(?=\.\w+$)/, '')}\0${specifier}`;
    return remember(resolutions, key, async () => {
      const own = isInstalled(importer) ? undefined : await resolver.resolve(specifier, importer);
      const source = own ?? findBundlerOnly(specifier, importer);
      // `./theme.css` may stand for `theme.css.ts`, which is code.
      if (isAsset(source?.path ?? specifier)) return { path: ASSET_PREFIX + specifier, location: specifier };
      return source?.path.endsWith('.node') ? undefined : source;
    });
  }

  async function link(source: Source, text?: string): Promise<Linked> {
    const { path } = source;
    const config = configOf(path.startsWith(ASSET_PREFIX) || isInstalled(path) ? root : dirname(join(root, path)));
    const slips = text === undefined ? options.slipLines : undefined;
    const { module, probes, specifiers, failure } = await compileOnce(source, config.options, slips, text);
    const links: [string, string][] = [];
    const dependencies: Source[] = [];
    const externals = [...(options.generated?.folders.get(path) ?? [])];
    for (const specifier of specifiers) {
      const dependency = await resolve(specifier, path);
      const isOwn = dependency !== undefined && !isInstalled(dependency.path);
      const external = isOwn || isInstalled(path) ? undefined : resolver.externalFolder(specifier, path);
      if (external) externals.push(external);
      if (!dependency) continue;
      links.push([specifier, dependency.path]);
      dependencies.push(dependency);
    }
    const native = runsAsNativeModule(path, config);
    return {
      module: { ...module, native, links: Object.fromEntries(links) },
      probes,
      failure,
      dependencies,
      externals,
    };
  }

  async function collect(entries: readonly string[], overlay: Overlay = {}): Promise<Map<string, Linked>> {
    const graph = new Map<string, Linked>();
    const seen = new Set<string>();
    async function add(source: Source): Promise<void> {
      if (seen.has(source.path)) return;
      seen.add(source.path);
      const linked = await (Object.hasOwn(overlay, source.path)
        ? link(source, overlay[source.path])
        : remember(linkedFiles, source.path, () => link(source)));
      graph.set(source.path, linked);
      await Promise.all(linked.dependencies.map(add));
    }
    for (const path of entries) {
      const source = await resolve(`./${path}`, 'entry.ts');
      if (source) await add({ ...source, path });
      else {
        const { module, failure } = failed(`${path} is not in this revision`);
        graph.set(path, { module: { ...module, links: {} }, failure, probes: [], dependencies: [], externals: [] });
      }
    }
    return graph;
  }

  /** They are run only if a query finds no table. */
  function migrationsFor(graph: ReadonlyMap<string, Linked>, file = ''): string[] {
    const migratesByCode = [...graph.values()].some(({ module }) =>
      /require\(["'](?:knex|kysely)["']/.test(module.code),
    );
    return migratesByCode ? nearestSet(findFiles(root, MIGRATION_MODULE), file, folderOf) : [];
  }

  async function build({ modules: entries, watch, overlay }: BundleRequest): Promise<BundleResult> {
    const graph = await collect(entries, overlay);
    for (const [path, linked] of await collect(migrationsFor(graph, entries[0]), overlay)) graph.set(path, linked);
    const [failure, ...others] = entries.map((path) => graph.get(path)?.failure);
    if (failure && others.every(Boolean)) return { failure };
    const sorted = [...graph].sort(([a], [b]) => (a < b ? -1 : 1));
    const file = join(options.outDir, `bundle-${randomUUID()}.json`);
    await mkdir(options.outDir, { recursive: true });
    await writeFile(file, encodeBundle(entries, sorted));
    const hosts = entries.flatMap((path) => HOST_PACKAGES.flatMap((name) => resolver.externalFolder(name, path) ?? []));
    return {
      file,
      modules: Object.fromEntries(sorted.map(([path, { module }]) => [path, module])),
      probes: [...new Set(watch)].flatMap((path) => graph.get(path)?.probes ?? []),
      externals: [...new Set([...sorted.flatMap(([, it]) => it.externals), ...hosts])],
    };
  }

  const bundler: Bundler = {
    bundle(request) {
      const make = () => build(request).catch((error: Error) => ({ failure: error.message }));
      return request.overlay ? make() : remember(bundles, JSON.stringify([request.modules, request.watch]), make);
    },
    reach: async (path) => [...(await collect([path])).keys()],
    async dispose() {
      openBundlers.delete(bundler);
      if (openBundlers.size === 0 && compiledFiles.size > 0)
        [compiledBefore, compiledFiles] = [compiledFiles, new Map()];
      for (const result of await Promise.all(bundles.values())) {
        if ('file' in result) await rm(result.file, { force: true });
      }
    },
  };
  openBundlers.add(bundler);
  return bundler;
}
