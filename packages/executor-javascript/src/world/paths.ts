/** Which file a path means. The system follows each link before it reads a `..`, so no path is tidied first. */
import { scrub } from '../observe/text.js';
import { builtin } from '../realm/patching.js';

const { basename, dirname, isAbsolute, join, resolve, sep } = builtin('path');
/** As they are before any is intercepted. */
const { lstatSync, readdirSync, readlinkSync, realpathSync, statSync } = builtin('fs');

const MAX_LINKS = 40;
const ENDS_IN_SLASH = sep === '/' ? /\/$/ : /[\\/]$/;

export const shown = (path: string): string => scrub(path).replaceAll(sep, '/');

export function orUndefined<T>(look: () => T): T | undefined {
  try {
    return look();
  } catch {
    return undefined;
  }
}

export const exists = (path: string): boolean =>
  orUndefined(() => lstatSync(path, { throwIfNoEntry: false })) !== undefined;

export const isFolder = (path: string): boolean => orUndefined(() => statSync(path).isDirectory()) === true;

/** Undefined for a descriptor, and for what Node will reject. */
export function pathText(given: unknown): string | undefined {
  if (typeof given === 'string') return given === '' ? undefined : given;
  if (given instanceof Uint8Array) return pathText(Buffer.from(given).toString());
  return typeof given === 'object' ? orUndefined(() => builtin('url').fileURLToPath(given as URL)) : undefined;
}

const below = (folder: string, path: string): string => (isAbsolute(path) ? path : folder + sep + path);

/** It need not exist. A link at its end is followed where `followLast` says so, and always before a slash. */
export function realPath(given: string, followLast = true): string {
  let links = 0;
  const entry = (path: string): string => (path === dirname(path) ? path : join(follow(dirname(path)), basename(path)));
  function follow(path: string): string {
    const real = orUndefined(() => realpathSync.native(path));
    if (real !== undefined) return real;
    const last = entry(path);
    const link = orUndefined(() => readlinkSync(last));
    return link === undefined || ++links > MAX_LINKS ? last : follow(below(dirname(last), link));
  }
  const path = isAbsolute(given) ? given : below(process.cwd(), given);
  return followLast || ENDS_IN_SLASH.test(given) ? follow(path) : entry(path);
}

/** Some of Node's functions do tidy a path first, so one with a `..` may mean either of two files. */
export function meanings(given: string, followLast: boolean): string[] {
  const tidied = given.includes('..') ? [resolve(given) + (ENDS_IN_SLASH.test(given) ? sep : '')] : [];
  return [...new Set([given, ...tidied].map((path) => realPath(path, followLast)))];
}

/** What a copy writes. It goes into the folders that are already there, and so through the links among them. */
export function copyTargets(source: string, destination: string): string[] {
  if (!isFolder(source) || !isFolder(destination)) return [destination];
  return readdirSync(source).flatMap((name) => copyTargets(source + sep + name, destination + sep + name));
}
