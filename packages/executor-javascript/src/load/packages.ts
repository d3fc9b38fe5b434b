/** Loads what the bundle leaves to Node: its own modules, and installed packages. */
import { adapters } from '../adapters/adapter.js';
import { withSqliteDriver } from '../database/sqlite/drivers.js';
import { asCode } from '../realm/intrinsics.js';
import { type Callable, isObject, type Members } from '../realm/kinds.js';
import { builtin, wrap } from '../realm/patching.js';
import { onRelease, spoil } from '../realm/reuse.js';
import { settle, type Task } from '../run/event-loop.js';
import { patchAllBuiltins, prepareBuiltin } from '../world/builtin-modules.js';
import { commonJsScript } from './scripts.js';

const Module = builtin('module');
const ASSETS = '.css .scss .sass .less .svg .png .jpg .gif .woff .woff2'.split(' ');
/** The package can be imported, but not required. */
const IMPORT_ONLY = /^ERR_(PACKAGE_PATH_NOT_EXPORTED|REQUIRE_ESM|REQUIRE_ASYNC_MODULE)$/;

/** By importing file and specifier. */
const imported = new Map<string, unknown>();

onRelease(() => imported.clear());

type OwnModule = (specifier: string, from: string) => { exports: unknown } | undefined;
let ownModule: OwnModule | undefined;

/** `find` gives the bundled module that a request stands for, so that no file is ever loaded twice. */
export function preferOwnModules(find: OwnModule): void {
  ownModule = find;
}

/** As Node runs a CommonJS file. */
function runScript(script: Callable, module: NodeJS.Module, filename: string): unknown {
  const require = Object.assign((id: string): unknown => module.require(id), Module.createRequire(filename));
  const exports: unknown = module.exports;
  return script.call(exports, exports, require, module, filename, builtin('path').dirname(filename));
}

function adapted(specifier: string, from: string, load: () => unknown): unknown {
  for (const adapter of adapters) {
    const other = adapter.insteadOf?.(specifier);
    if (other) return other;
  }
  const exports = load();
  if (!isObject(exports)) return exports;
  return adapters.reduce((given, adapter) => adapter.required?.(specifier, given, from) ?? given, exports);
}

export function watchRequires(): void {
  wrap(Module, '_load', (proceed, args) => {
    const [specifier, parent] = args as [string, { filename?: string } | undefined];
    prepareBuiltin(specifier);
    const own = parent?.filename ? ownModule?.(specifier, parent.filename) : undefined;
    return own
      ? own.exports
      : adapted(specifier, parent?.filename ?? '', () => withSqliteDriver(specifier, proceed(args)));
  });
  wrap(Module.prototype, '_compile', (proceed, args, module) => {
    const [source, filename, format] = args as [string, string, string | undefined];
    const script = format === 'module' ? undefined : commonJsScript(filename, source);
    if (script) return runScript(script, module as NodeJS.Module, filename);
    // Node never forgets an ES module.
    spoil();
    patchAllBuiltins();
    return proceed(args);
  });
  const { _extensions: loaders } = Module as unknown as { _extensions: Members };
  // Not enumerable, or Node would try them on every name that has no extension.
  for (const extension of ASSETS) Object.defineProperty(loaders, extension, { value: () => undefined, writable: true });
}

export function importFrom(file: string, specifier: string): Promise<unknown> {
  spoil();
  patchAllBuiltins();
  const vm = builtin('vm');
  const options = { filename: file, importModuleDynamically: vm.constants.USE_MAIN_CONTEXT_DEFAULT_LOADER };
  const load = new vm.Script(
    '(specifier, options) => import(specifier, options)',
    options,
  ).runInThisContext() as Callable;
  return load(specifier, specifier.endsWith('.json') ? { with: { type: 'json' } } : undefined) as Promise<unknown>;
}

export const isImportOnly = (error: unknown): boolean => IMPORT_ONLY.test(String((error as Members | undefined)?.code));

/** The half that `require` picks is CommonJS in a package of ES modules. The project imports it, and never sees that. */
const isMislabelled = (error: unknown): boolean => /is not defined in ES module scope/.test(String(error));

/** Imports a package ahead of the module that names it, where `require` could not load it then. */
export function* importAhead(file: string, specifier: string, require: NodeJS.Require): Task<void> {
  if (Module.isBuiltin(specifier)) return;
  try {
    const location = require.resolve(specifier);
    const forBrowsers = browserBuildBehind(location);
    if (forBrowsers)
      imported.set(
        `${file}\0${specifier}`,
        asCode(() => require(forBrowsers) as unknown),
      );
    // Only by loading an ES module does one learn whether it awaits.
    else if (location.endsWith('.mjs') || (location.endsWith('.js') && manifestOf(location).type === 'module'))
      asCode(() => require(specifier) as unknown);
  } catch (error) {
    const settled =
      isImportOnly(error) || isMislabelled(error) ? yield* settle(importFrom(file, specifier)) : undefined;
    if (settled && 'error' in settled) throw settled.error;
    if (settled) imported.set(`${file}\0${specifier}`, settled.value);
  }
}

/** A package that is only for browsers may give Node a stub that throws. The project's bundler takes the real build. */
function browserBuildBehind(location: string): string | undefined {
  if (!/[\\/](empty|stub|noop|unsupported)\.[cm]?js$/.test(location)) return undefined;
  const pick = (entry: unknown): unknown => {
    if (!isObject(entry)) return entry;
    const key = ['.', 'browser', 'import', 'default'].find((name) => name in entry);
    return key && pick((entry as Members)[key]);
  };
  const path = pick(manifestOf(location).exports);
  return typeof path === 'string' ? builtin('path').join(folderOf(location), path) : undefined;
}

const manifests = new Map<string, Members>();

const folderOf = (location: string): string => /^.*node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/.exec(location)?.[0] ?? '';

function manifestOf(location: string): Members {
  const folder = folderOf(location);
  try {
    if (!manifests.has(folder))
      manifests.set(folder, JSON.parse(builtin('fs').readFileSync(`${folder}/package.json`, 'utf8')) as Members);
  } catch {
    manifests.set(folder, {});
  }
  return manifests.get(folder) ?? {};
}

/** Exports that stand for an ES module whoever imports them: the CommonJS half of a package that has both. */
export const dualExports = new WeakSet<object>();

export function requirePackage(file: string, specifier: string, require: NodeJS.Require): unknown {
  const exports = imported.get(`${file}\0${specifier}`) ?? (require(specifier) as unknown);
  if (!isObject(exports)) return exports;
  for (const adapter of adapters) {
    const provided = adapter.provide?.(specifier, exports);
    if (provided) return provided;
  }
  if (
    '__esModule' in exports &&
    'default' in exports &&
    !Module.isBuiltin(specifier) &&
    !imported.has(`${file}\0${specifier}`)
  ) {
    if (/"(import|module-sync)"|\.mjs"/.test(JSON.stringify(manifestOf(require.resolve(specifier)).exports ?? '')))
      dualExports.add(exports);
  }
  return exports;
}
