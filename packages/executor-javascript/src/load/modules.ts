/** Runs the modules of a bundle, each when it is first imported and as if from its own file. */
import type { RouteSite } from '@confidence-scorer/input-generation';
import type { Bundle, BundledModule } from '../bundle/bundle-format.js';
import { allotSlots, firstSlotOf } from '../instrument/counting/counters.js';
import { Probes } from '../instrument/counting/probes.js';
import { scene } from '../observe/scene.js';
import { asCode } from '../realm/intrinsics.js';
import type { Callable } from '../realm/kinds.js';
import { builtin, once } from '../realm/patching.js';
import { settle, type Task } from '../run/event-loop.js';
import { collect, forwardExports, importMeta, moduleExports, namespaceOf } from './interop.js';
import { importAhead, importFrom, isImportOnly, preferOwnModules, requirePackage } from './packages.js';
import { actionsOf, isServerAction } from './runs-in-browser.js';
import { scriptOf } from './scripts.js';

const { dirname, join, relative, sep } = builtin('path');
const { createRequire, isBuiltin } = builtin('module');
const { parse } = JSON;
const FREE_NAMES = ['exports', 'require', 'module', '__filename', '__dirname', '__cs', '__csModule'];

/** A block that ran while its module loaded, with a way to read what it declares. */
export interface Scope {
  /** The TypeScript namespaces around it, as `Outer.Inner.`. */
  readonly namespace: string;
  readonly firstLine: number;
  readonly lastLine: number;
  read(name: string): unknown;
}

export interface LoadedModule {
  readonly module: { exports: unknown; loaded: boolean };
  readonly scopes: Scope[];
  /** The promise of a module that awaits at its top level. */
  finished?: unknown;
}

export class Modules {
  private readonly sources: ReadonlyMap<string, BundledModule>;
  private readonly loaded = new Map<string, LoadedModule>();
  private readonly prepared = new Set<string>();
  private readonly unfinishedStars: (() => void)[] = [];
  private depth = 0;
  private main: string | undefined;
  inBrowser = false;
  /** The modules that were loading when one last threw, innermost first. */
  readonly interrupted: string[] = [];
  /** The handlers that were given to what may be a router. */
  readonly registrations: (RouteSite & { readonly handler: unknown })[] = [];

  constructor(
    private readonly root: string,
    bundle: Bundle,
  ) {
    this.sources = new Map(Object.entries(bundle.modules));
    allotSlots([...this.sources.values()]);
    preferOwnModules((specifier, from) => {
      const path = this.ownPath(specifier, from);
      return path === undefined ? undefined : this.require(path).module;
    });
  }

  has(path: string): boolean {
    return this.sources.has(path);
  }

  /** What the ES modules that have loaded export under a matching name. */
  exported(pattern: RegExp): unknown[] {
    const values = [...this.loaded].flatMap(([path, { module }]) => {
      const exports = (this.sources.get(path)?.esm ? module.exports : {}) as Record<string, unknown>;
      return Object.keys(exports).flatMap((name) => (pattern.test(name) ? [exports[name]] : []));
    });
    return [...new Set(values)];
  }

  /** Whether some module imports a package of a matching name. */
  imports(name: RegExp): boolean {
    return [...this.sources.values()].some(({ imports }) => imports.some((specifier) => name.test(specifier)));
  }

  get paths(): string[] {
    return [...this.sources.keys()];
  }

  codeOf(path: string): string {
    return this.sources.get(path)?.code ?? '';
  }

  /** Undefined until it is loaded. */
  find(path: string): LoadedModule | undefined {
    return this.loaded.get(path);
  }

  fileOf(path: string): string {
    return join(this.root, path);
  }

  forget(): void {
    this.loaded.clear();
    this.prepared.clear();
  }

  *import(path: string): Task<LoadedModule> {
    yield* this.prepare(path);
    return this.require(path);
  }

  /** Runs it again, as the program. `process.argv` is put back when the function is released. */
  *importAsMain(path: string): Task<LoadedModule> {
    this.loaded.delete(path);
    this.prepared.delete(path);
    this.main = path;
    process.argv[1] = this.fileOf(path);
    return yield* this.import(path);
  }

  require(path: string): LoadedModule {
    const known = this.loaded.get(path);
    if (known) return known;
    const source = this.sources.get(path);
    if (!source) throw new Error(`${path} is not in this revision`);
    this.depth++;
    try {
      return this.evaluate(path, source);
    } catch (error) {
      this.loaded.delete(path);
      this.interrupted.push(path);
      throw error;
    } finally {
      if (--this.depth === 0) for (const finish of this.unfinishedStars.splice(0).reverse()) finish();
    }
  }

  /** Does ahead of time what `require` cannot wait for. */
  private *prepare(path: string): Task<void> {
    const source = this.sources.get(path);
    if (!source || this.prepared.has(path)) return;
    this.prepared.add(path);
    const file = this.fileOf(path);
    for (const specifier of source.imports) {
      const link = linkOf(source, specifier);
      yield* link === undefined ? importAhead(file, specifier, createRequire(file)) : this.prepare(link);
    }
    if (!source.async) return;
    const settled = yield* settle(this.require(path).finished);
    if (!settled || 'error' in settled) throw settled ? settled.error : new Error(`${path} never finishes loading`);
  }

  /** For a `require` that the bundler could not follow: a computed name, or one in a file that it left to Node. */
  private ownPath(specifier: string, from: string): string | undefined {
    if (!from.startsWith(this.root + sep) || from.includes(`${sep}node_modules${sep}`) || isBuiltin(specifier))
      return undefined;
    const pathOf = (file: string): string => relative(this.root, file).replaceAll(sep, '/');
    const importer = this.sources.get(pathOf(from));
    const link = importer && linkOf(importer, specifier);
    if (link !== undefined || !(specifier.startsWith('.') || specifier.startsWith(this.root))) return link;
    try {
      const path = pathOf(createRequire(from).resolve(specifier));
      return this.has(path) ? path : undefined;
    } catch {
      return undefined;
    }
  }

  private evaluate(path: string, source: BundledModule): LoadedModule {
    const filename = this.fileOf(path);
    const nodeRequire = createRequire(filename);
    const require = Object.assign((specifier: string): unknown => {
      const link = linkOf(source, specifier);
      return link === undefined ? requirePackage(filename, specifier, nodeRequire) : this.exportsOf(link);
    }, nodeRequire);
    const module = {
      id: filename,
      filename,
      path: dirname(filename),
      exports: {},
      loaded: false,
      parent: path === this.main ? null : {},
      children: [],
      paths: [],
      require,
    };
    if (path === this.main) Object.assign(require, { main: module });
    const loaded: LoadedModule = { module, scopes: [] };
    this.loaded.set(path, loaded);

    const namespace = (exports: unknown): unknown => namespaceOf(exports, source.native === true);
    const meta = once(() => ({ ...importMeta(filename, nodeRequire), ...(path === this.main && { main: true }) }));
    const host = {
      get meta() {
        return meta();
      },
      namespace,
      collect,
      json: parse,
      awaited: (value: unknown) => value,
      registers: (line: number, method: string, given: unknown): unknown => {
        if (scene.loading) this.registrations.push({ file: path, line, method, handler: handlerIn(given) });
        return given;
      },
      expose: (name: string, firstLine: number, lastLine: number, read: Scope['read']) =>
        loaded.scopes.push({ namespace: name, firstLine, lastLine, read }),
      import: async (given: unknown): Promise<unknown> => {
        const specifier = String(await given);
        try {
          const exports = require(specifier);
          await this.loaded.get(linkOf(source, specifier) ?? '')?.finished;
          return namespace(exports);
        } catch (error) {
          if (isImportOnly(error) || /^(file|data):/.test(specifier)) return importFrom(filename, specifier);
          throw error;
        }
      },
    };
    // The inner function lets a module declare a `__dirname` or a `require` of its own.
    const body = (): string =>
      `return ${source.async ? 'async ' : ''}function(){${source.esm ? '"use strict";' : ''}${source.code}\n}`;
    const outer = scriptOf(filename, source.code, FREE_NAMES, body);
    const run = outer(
      module.exports,
      require,
      module,
      filename,
      module.path,
      new Probes(firstSlotOf(source)),
      host,
    ) as Callable;
    const finished = asCode(() => run.call(source.esm ? undefined : module.exports));
    if (source.async) loaded.finished = finished;
    module.loaded = true;
    // `export *` copies the names that exist at the time, which in an import cycle are not yet all.
    for (const specifier of source.stars) {
      const from = this.loaded.get(linkOf(source, specifier) ?? '');
      if (from) this.unfinishedStars.unshift(() => forwardExports(from.module.exports, module.exports));
    }
    return loaded;
  }

  private exportsOf(path: string): unknown {
    if (this.inBrowser && !this.loaded.has(path) && isServerAction(this.codeOf(path)))
      return actionsOf(this.codeOf(path), () => this.require(path).module.exports);
    const { exports } = this.require(path).module;
    if (this.sources.get(path)?.esm && (exports as { __esModule?: boolean } | undefined)?.__esModule)
      moduleExports.add(exports as object);
    return exports;
  }
}

function linkOf({ links }: BundledModule, specifier: string): string | undefined {
  return Object.hasOwn(links, specifier) ? links[specifier] : undefined;
}

/** A route is given its handler last, alone or in a list or among options. */
function handlerIn(given: unknown): unknown {
  if (Array.isArray(given)) return handlerIn(given.at(-1));
  return typeof given === 'object' && given !== null && 'handler' in given ? given.handler : given;
}
