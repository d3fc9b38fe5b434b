/** What an input changes of its own process: environment variables, the exit code, the working folder and the umask. */
import type { Result } from '@confidence-scorer/executor-api';
import { asLoaded, recordLeft, scene } from '../observe/scene.js';
import { textSnapshot } from '../observe/text.js';
import { asExecutor } from '../realm/intrinsics.js';
import { replace, wrap } from '../realm/patching.js';
import { onRelease, spoil } from '../realm/reuse.js';
import { noteVariable } from './asks.js';
import { orUndefined } from './paths.js';

export type Variables = Record<string, string>;

interface Settings {
  readonly variables: Variables;
  readonly exitCode: number;
  readonly folder: string | undefined;
  readonly mask: number;
}

/** With the user's own mask, two modes could be alike on one machine and differ on the next. */
const MASK = 0o022;
const FRAMES_TO_A_LOADER = 16;

const chdir = process.chdir.bind(process);
const umask = process.umask.bind(process);

/** What `process.env` holds, without the watch on it. */
let unwatched = process.env;
let atInputStart: Settings;
let atCallStart: Settings;
let isChanged = false;

/** As a subprocess would get them. */
export function variablesOf(env: NodeJS.ProcessEnv): Variables {
  const entries = Object.entries(env ?? {}).filter(([, value]) => value !== undefined);
  return Object.fromEntries(entries.map(([name, value]) => [name, String(value)]));
}

export const variablesAsLoaded = (): Variables => atInputStart.variables;
export const workingFolder = (): string | undefined => orUndefined(() => process.cwd());

function read(): Settings {
  const mask = umask(MASK);
  umask(mask);
  const exitCode = Number(process.exitCode ?? 0);
  return {
    variables: variablesOf(process.env === asLoaded.env ? unwatched : process.env),
    exitCode,
    folder: workingFolder(),
    mask,
  };
}

const mayHaveChanged = (): boolean => isChanged || !asLoaded.holds;

function change<T>(work: () => T): T {
  isChanged = scene.touched = true;
  return work();
}

/** Moving an import into a function must not make that package's start-up the call's doing. */
function isImporting(): boolean {
  const { prepareStackTrace, stackTraceLimit } = Error;
  Error.stackTraceLimit = FRAMES_TO_A_LOADER;
  Error.prepareStackTrace = (_error, frames) =>
    frames.some((it) => it.getFileName()?.startsWith('node:internal/modules'));
  const found: unknown = new Error().stack;
  Object.assign(Error, { prepareStackTrace, stackTraceLimit });
  return found === true;
}

function changeVariable(name: string | symbol, work: () => boolean): boolean {
  const done = change(work);
  asExecutor(() => {
    if (scene.loading || typeof name === 'symbol' || !isImporting()) return;
    const value = unwatched[name];
    for (const { variables } of [atInputStart, atCallStart]) {
      if (value === undefined) Reflect.deleteProperty(variables, name);
      else variables[name] = value;
    }
  });
  return done;
}

/** Reading all variables after each input would cost more than most calls. */
function watchVariables(): void {
  const { set, defineProperty, deleteProperty } = Reflect;
  unwatched = process.env;
  asLoaded.env = process.env = new Proxy(unwatched, {
    get: (env, name) => (noteVariable(name), env[name as string]),
    has: (env, name) => (noteVariable(name), name in env),
    set: (env, name, value) => changeVariable(name, () => set(env, name, value)),
    defineProperty: (env, name, property) => changeVariable(name, () => defineProperty(env, name, property)),
    deleteProperty: (env, name) => changeVariable(name, () => deleteProperty(env, name)),
  });
}

export function watchSettings(): void {
  umask(MASK);
  watchVariables();
  for (const name of ['chdir', 'umask', 'loadEnvFile'])
    wrap(process, name, (proceed, args) => change(() => proceed(args)));
  // It takes no proxy.
  const clone = structuredClone;
  replace(globalThis, {
    structuredClone: (...args: Parameters<typeof clone>) =>
      args[0] === asLoaded.env ? { ...unwatched } : clone(...args),
  });
  keepSettings();
  const first = { settings: read(), env: asLoaded.env, unwatched };
  onRelease(() => {
    ({ unwatched } = first);
    Object.assign(asLoaded, { env: first.env, exitCode: undefined });
    restore(first.settings);
    keepSettings();
    // A variable that was removed comes back in another place.
    if (JSON.stringify(atInputStart) !== JSON.stringify(first.settings)) spoil();
  });
}

/** As if the process had been started so: it is no change of the input's. Gives what the variable held. */
export function presetVariable(name: string, value: string | undefined): string | undefined {
  const before = unwatched[name];
  for (const variables of [unwatched, atInputStart.variables]) {
    if (value === undefined) Reflect.deleteProperty(variables, name);
    else variables[name] = value;
  }
  return before;
}

/** What is set by now is so at the start of every input. */
export function keepSettings(): void {
  if (process.env !== asLoaded.env) watchVariables();
  asLoaded.exitCode = process.exitCode;
  atInputStart = atCallStart = read();
  isChanged = false;
}

export function forgetEarlierSettings(): void {
  atCallStart = mayHaveChanged() ? read() : atInputStart;
}

/** Records what the call has left changed, and puts back all that the input changed. */
export function closeSettings(result: Result): void {
  if (!mayHaveChanged() && atCallStart === atInputStart) return;
  const now = read();
  const before = atCallStart;
  for (const name of Object.keys({ ...before.variables, ...now.variables }).sort()) {
    const value = now.variables[name];
    if (value !== before.variables[name]) recordLeft(`$${name}`, value === undefined ? null : textSnapshot(value));
  }
  if (now.exitCode !== before.exitCode && result.kind !== 'exited') recordLeft('the exit code', now.exitCode);
  if (now.folder !== before.folder) recordLeft('the working folder', now.folder ? textSnapshot(now.folder) : null);
  if (now.mask !== before.mask) recordLeft('the umask', now.mask.toString(8).padStart(3, '0'));
  restore(atInputStart);
}

function restore({ variables, folder, mask }: Settings): void {
  process.env = asLoaded.env;
  for (const name of Object.keys(unwatched)) if (!(name in variables)) Reflect.deleteProperty(unwatched, name);
  for (const [name, value] of Object.entries(variables)) if (unwatched[name] !== value) unwatched[name] = value;
  process.exitCode = asLoaded.exitCode;
  if (folder !== undefined) orUndefined(() => chdir(folder));
  umask(mask);
  atCallStart = atInputStart;
  isChanged = false;
}
