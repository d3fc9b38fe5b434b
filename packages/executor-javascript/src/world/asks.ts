/** What the revision's code reads of its surroundings. The engine varies that and nothing else. */
import type { Ask } from '@confidence-scorer/executor-api';
import { scene } from '../observe/scene.js';
import { asExecutor } from '../realm/intrinsics.js';
import { builtin } from '../realm/patching.js';
import { onRelease } from '../realm/reuse.js';

const { relative, sep } = builtin('path');

const MAX_ASKS = 200;
/** A look at the stack costs as much as many calls. */
const MAX_STACK_LOOKS = 300;
const FRAMES = 40;
const MAX_ASKERS = 6;
const VARIABLE = /^[A-Za-z_]\w*$/;
/** As `JSON.stringify` and `await` do. */
const ASKED_OF_ANY_OBJECT = /^(?:toJSON|then|length|__esModule)$/;

interface Revision {
  readonly root: string;
  readonly home: string;
  readonly modules: Readonly<Record<string, { readonly code: string }>>;
}

/** `revision` is unset between two functions. */
export const asks = { any: false, revision: undefined as Revision | undefined };
/** What the process was started with, and what its modules set as they load. No input changes these. */
export const fixedVariables = new Set<string>();

let noted: Record<string, Ask> = {};
let count = 0;
let stackLooks = 0;
/** By a variable's name: the modules that read it, which are none for a library's own. */
const readers = new Map<string, string[]>();

onRelease(() => {
  asks.revision = undefined;
  takeAsks();
  readers.clear();
  stackLooks = 0;
});

export function watchAsks(revision: Revision): void {
  takeAsks();
  asks.revision = revision;
}

export function takeAsks(): Ask[] {
  const taken = Object.values(noted).filter(({ kind, name = '' }) => kind !== 'variable' || !fixedVariables.has(name));
  noted = {};
  count = 0;
  asks.any = false;
  return taken;
}

/** The files of the callers, innermost first, as far as the start of a package that is loading. */
function callers(): string[] {
  const { prepareStackTrace, stackTraceLimit } = Error;
  Error.stackTraceLimit = FRAMES;
  Error.prepareStackTrace = (_error, frames) => frames.map((frame) => frame.getFileName() ?? '');
  const all = new Error().stack as unknown as string[];
  Object.assign(Error, { prepareStackTrace, stackTraceLimit });
  const end = all.findIndex((file) => file.startsWith('node:internal/modules'));
  return all.slice(0, end === -1 ? undefined : end).filter((file) => file !== all[0] && file !== '');
}

function ownAmong(files: readonly string[], { root, modules }: Revision): string[] {
  const paths = files.map((file) => relative(root, file).replaceAll(sep, '/'));
  return [...new Set(paths)].filter((path) => Object.hasOwn(modules, path)).slice(0, MAX_ASKERS);
}

function add(key: string, ask: Ask): void {
  if (count++ >= MAX_ASKS) return;
  noted[key] = scene.loading ? { ...ask, atLoad: true } : ask;
  asks.any = true;
}

/** What a package reads as it starts is its own affair. */
export function noteAsk(kind: Ask['kind'], name?: string, use?: Ask['use']): void {
  const { revision } = asks;
  const matter = name === undefined ? kind : `${use} ${name}`;
  const key = scene.loading ? `at load ${matter}` : matter;
  if (!revision || noted[key]) return;
  if (!scene.loading) return add(key, { kind, name, use });
  const by = stackLooks++ < MAX_STACK_LOOKS ? asExecutor(() => ownAmong(callers(), revision)) : [];
  if (by.length > 0) add(key, { kind, name, use, by });
}

/** A library may do the reading, as a schema's does, so a variable is the revision's if that names it or reads it itself. */
function readersOf(name: string, revision: Revision): string[] {
  if (!VARIABLE.test(name) || name in Object.prototype || ASKED_OF_ANY_OBJECT.test(name)) return [];
  const word = new RegExp(`\\b${name}\\b`);
  const naming = Object.entries(revision.modules).filter(([, { code }]) => code.includes(name) && word.test(code));
  if (naming.length > 0) return naming.slice(0, MAX_ASKERS).map(([path]) => path);
  return ownAmong(callers().slice(0, 1), revision);
}

export function noteVariable(name: string | symbol): void {
  const { revision } = asks;
  if (!revision || typeof name === 'symbol') return;
  const key = scene.loading ? `at load $${name}` : `$${name}`;
  if (noted[key]) return;
  asExecutor(() => {
    if (fixedVariables.has(name)) return;
    if (!readers.has(name) && readers.size < MAX_STACK_LOOKS) readers.set(name, readersOf(name, revision));
    const by = readers.get(name);
    if (by?.length) add(key, { kind: 'variable', name, by });
  });
}
