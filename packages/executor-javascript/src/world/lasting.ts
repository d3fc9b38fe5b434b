/** State that Node keeps out of sight. Code that changes it leaves the process unfit for another function. */
import { leaveOut, remember, rememberLazily } from '../realm/census.js';
import { isObject, type Members } from '../realm/kinds.js';
import { builtin, patchOnce, provide, wrap } from '../realm/patching.js';
import { onRelease, spoil } from '../realm/reuse.js';

const SPOILING_MODULES = /^(cluster|domain|inspector|repl|sqlite|test|trace_events|wasi)\b/;
const SPOILING_GLOBALS = ['BroadcastChannel', 'PerformanceObserver'];
const SPOILING_CALLS = new Map(
  Object.entries({
    '': `FinalizationRegistry.prototype.register console.group console.groupCollapsed console.count
      process.dlopen process.setUncaughtExceptionCaptureCallback process.setSourceMapsEnabled`,
    async_hooks: 'createHook AsyncLocalStorage.prototype.run AsyncLocalStorage.prototype.enterWith',
    crypto: 'setFips setEngine',
    diagnostics_channel: 'subscribe Channel.prototype.subscribe Channel.prototype.bindStore',
    dns: 'setServers setDefaultResultOrder',
    'dns/promises': 'setServers setDefaultResultOrder',
    module: 'register registerHooks',
    net: 'setDefaultAutoSelectFamily setDefaultAutoSelectFamilyAttemptTimeout',
    perf_hooks: 'PerformanceObserver.prototype.observe',
    stream: 'setDefaultHighWaterMark',
    v8: 'setFlagsFromString promiseHooks.createHook',
    vm: 'runInThisContext Script.prototype.runInThisContext',
    worker_threads: 'setEnvironmentData BroadcastChannel.prototype.postMessage',
  }),
);

export function spoilOnCall(root: object, paths: string): void {
  for (const path of paths.match(/\S+/g) ?? []) {
    const keys = path.split('.');
    const name = keys.pop() ?? '';
    const owner = keys.reduce<unknown>((outer, key) => (outer as Members | undefined)?.[key], root);
    if (isObject(owner)) wrap(owner, name, (proceed, args) => (spoil(), proceed(args)));
  }
}

const watchedModules = new Set<string>();

/** For one of Node's modules that the code is about to get. */
export function watchBuiltin(specifier: string): void {
  const name = specifier.replace(/^node:/, '');
  if (watchedModules.has(name) || !builtin('module').isBuiltin(specifier)) return;
  watchedModules.add(name);
  if (SPOILING_MODULES.test(name)) return spoil();
  const module = builtin(specifier) as object;
  patchOnce(() => spoilOnCall(module, SPOILING_CALLS.get(name) ?? ''))();
  rememberLazily(module);
}

/** Their accessors cannot be replaced. */
function readDefaults(): string {
  const { defaultMaxListeners, captureRejections } = builtin('events');
  return JSON.stringify([defaultMaxListeners, captureRejections, builtin('util').inspect.defaultOptions]);
}

/** Values whose prototypes no global name leads to. */
function samples(): object[] {
  const functions = [function* () {}, async function () {}, async function* () {}];
  return [...functions, [].keys(), new Map().keys(), new Set().keys(), ''[Symbol.iterator](), ''.matchAll(/$/g)];
}

/** To be called once the executor's own patches are in place, and before any of the code has run. */
export function takeCensus(): void {
  spoilOnCall(globalThis, SPOILING_CALLS.get('') ?? '');
  for (const name of SPOILING_GLOBALS) {
    const { get, value } = Object.getOwnPropertyDescriptor(globalThis, name) ?? {};
    provide(globalThis, name, () => (spoil(), get?.call(globalThis) ?? value));
  }
  leaveOut(Reflect.get(process, 'moduleLoadList') as object);
  leaveOut(Reflect.get(builtin('module'), '_pathCache') as object);
  rememberLazily(globalThis);
  rememberLazily(process);
  watchBuiltin('module');
  for (const sample of samples()) remember(Object.getPrototypeOf(sample));
  const defaults = readDefaults();
  onRelease(() => readDefaults() === defaults || spoil());
}
