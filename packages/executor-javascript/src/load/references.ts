/** Finds what a module holds under a name, whether or not it exports it. */
import type { Reference } from '@confidence-scorer/input-generation';
import { readMember, splitName } from '../observe/members.js';
import { scene } from '../observe/scene.js';
import { isObject, type Members } from '../realm/kinds.js';
import { builtin } from '../realm/patching.js';
import type { LoadedModule, Modules, Scope } from './modules.js';

export interface Found {
  /** What it is a member of, and so its `this`. */
  readonly owner: unknown;
  readonly value: unknown;
}

function descend(start: () => Found, members: readonly string[]): Found | undefined {
  try {
    let found = start();
    for (const member of members) found = { owner: found.value, value: readMember(found.value, member) };
    return found.value === undefined ? undefined : found;
  } catch {
    // A missing link, or a binding that was never initialised.
    return undefined;
  }
}

function inExports(exports: unknown, name: string): Found | undefined {
  const parts = splitName(name.replace(/^(module\.)?exports(\.|$)/, ''));
  const from = (value: unknown, members: readonly string[]): Found | undefined =>
    descend(() => ({ owner: undefined, value }), members);
  const main = isObject(exports) && 'default' in exports ? (exports as Members).default : exports;
  const namesMain = parts[0] === 'default' || (typeof main === 'function' && main.name === parts[0]);
  // A function named `bind` or `call` also inherits a member of that name.
  if (namesMain && !Object.hasOwn(Object(exports) as object, parts[0] ?? '')) return from(main, parts.slice(1));
  return from(exports, parts) ?? (namesMain ? from(main, parts.slice(1)) : from(main, parts));
}

function inScope(scope: Scope, name: string): Found | undefined {
  const [first = '', ...members] = splitName(
    name.startsWith(scope.namespace) ? name.slice(scope.namespace.length) : name,
  );
  return descend(() => ({ owner: undefined, value: scope.read(first) }), members);
}

/** The scopes around `line` come first, innermost first; without a line, the module's own scope does. */
export function findIn({ module, scopes }: LoadedModule, name: string, line?: number): Found | undefined {
  const around = scopes
    .filter(({ firstLine, lastLine }) => line !== undefined && firstLine <= line && line <= lastLine)
    .reverse();
  const search = (list: readonly Scope[]): Found | undefined => list.map((scope) => inScope(scope, name)).find(Boolean);
  return search(around) ?? inExports(module.exports, name) ?? search(scopes) ?? inExports(globalThis, name);
}

let context: { readonly modules: Modules; readonly file: string };
const followed = new Map<string, Found>();

/** Packages are looked for from `file`, a path from the root. */
export function followFrom(modules: Modules, file: string): void {
  context = { modules, file };
  followed.clear();
}

/** The module of the function under test. */
export const ownModule = (): LoadedModule => context.modules.require(context.file);

export const exportedAs = (name: string): unknown[] => context.modules.exported(new RegExp(`^${name}$`));

function find(path: string, name: string): Found | undefined {
  const { modules, file } = context;
  if (path === '') return inExports(globalThis, name);
  if (modules.has(path)) return findIn(modules.require(path), name);
  return inExports(builtin('module').createRequire(modules.fileOf(file))(path), name);
}

export function follow({ module, headModule, name }: Reference): Found {
  const path = scene.side === 'head' ? (headModule ?? module) : module;
  const key = `${path}\0${name}`;
  const found = followed.get(key) ?? find(path, name);
  if (!found) throw new ReferenceError(`${name} is not in ${path || 'the global scope'}`);
  followed.set(key, found);
  return found;
}

/** This side's symbol for a key of the form `[name@module]`. */
export function ownSymbol(key: string): symbol | undefined {
  const [, name, module] = (key[0] === '[' && /^\[([\w$.]+)@(.+\.[cm]?[jt]sx?)\]$/.exec(key)) || [];
  return name && module ? (follow({ module, name }).value as symbol) : undefined;
}

/** All that the loaded modules declare or export at their top level. */
export function topLevelValues(modules: Modules): unknown[] {
  return modules.paths.flatMap((path) => {
    const loaded = modules.find(path);
    if (!loaded) return [];
    const names = Array.from(modules.codeOf(path).matchAll(/case "([\w$]+)":\s*return \1\b/g), ([, name = '']) => name);
    return [loaded.module.exports, ...[...names, 'default'].map((name) => findIn(loaded, name)?.value)];
  });
}
