/** Node's modules are patched when the code first asks for them, since loading them all would double start-up. */
import { containSqlite } from '../containment/sqlite.js';
import { builtin, once } from '../realm/patching.js';
import { pinPerformance } from './clock.js';
import { interceptFilePromises } from './files.js';
import { watchBuiltin } from './lasting.js';
import { pinCrypto } from './randomness.js';
import { interceptHttp, interceptHttps } from './requests.js';
import { refuseDatagrams, refuseLookUps, refuseSockets, refuseThreads } from './sockets.js';
import { interceptSubprocesses } from './subprocesses.js';
import { pinTimerModules } from './timers.js';

const PATCHES = new Map<string, readonly (() => unknown)[]>([
  ['child_process', [interceptSubprocesses]],
  ['cluster', [interceptSubprocesses, refuseSockets]],
  ['crypto', [pinCrypto]],
  ['dgram', [refuseDatagrams]],
  ['dns', [refuseLookUps]],
  ['dns/promises', [refuseLookUps]],
  ['fs/promises', [interceptFilePromises]],
  ['http', [refuseSockets, interceptHttp]],
  ['http2', [refuseSockets]],
  ['https', [refuseSockets, interceptHttp, interceptHttps]],
  ['net', [refuseSockets]],
  ['perf_hooks', [pinPerformance]],
  ['sqlite', [containSqlite]],
  ['timers', [pinTimerModules]],
  ['timers/promises', [pinTimerModules]],
  ['tls', [refuseSockets]],
  ['worker_threads', [refuseThreads]],
]);

function patchBuiltin(specifier: string): void {
  for (const patch of PATCHES.get(specifier.replace(/^node:/, '')) ?? []) patch();
}

/** The code has asked for a module, which may be one of Node's. */
export function prepareBuiltin(specifier: string): void {
  patchBuiltin(specifier);
  watchBuiltin(specifier);
}

/** For ES modules that Node loads itself, whose imports cannot be watched. */
export const patchAllBuiltins = once(() => {
  for (const name of PATCHES.keys()) patchBuiltin(name);
  builtin('module').syncBuiltinESMExports();
});
