/** Notices which files the code uses, and keeps it from those that an input makes unreadable. */
import type { Ask } from '@confidence-scorer/executor-api';
import { systemError } from '../observe/scene.js';
import { builtin } from '../realm/patching.js';
import { asks, noteAsk } from './asks.js';
import { isWithin } from './journal.js';
import { orUndefined, pathText } from './paths.js';

const { resolve, sep } = builtin('path');
const { R_OK } = builtin('fs').constants;

const PART_OF_THE_PROGRAM = /(^|\/)(node_modules(\/|$)|package\.json$)|\.([cm]?[jt]sx?|node|map)$/;
const OPENS = /^(open|readFile|writeFile|appendFile|copyFile)$/;
const USES: readonly (readonly [RegExp, Ask['use']])[] = [
  [/^(l?stat|access|unlink|rm|rename)$/, 'look'],
  [/^(read|open)dir$/, 'list'],
  [/^(mk|rm)dir$/, 'folder'],
];

/** Absolute paths. A file's mode would not do, since it does not hold the root user back. */
export const unreadable = new Set<string>();

function nameOf(path: string): string | undefined {
  const { root, home } = asks.revision ?? {};
  const below = (folder: string): string => path.slice(folder.length + 1).replaceAll(sep, '/');
  if (root && isWithin(root, path)) return below(root);
  return home && path !== home && isWithin(home, path) ? `~/${below(home)}` : undefined;
}

/** For a call of one of `fs`'s functions. Throws where the system would. */
export function watchFileUse(call: string, [given, mode]: unknown[], isWriting: boolean): void {
  const text = pathText(given);
  const path = text && orUndefined(() => resolve(text));
  if (!path) return;
  const opens = OPENS.test(call);
  const use = opens ? (isWriting && call !== 'copyFile' ? 'write' : 'read') : USES.find(([it]) => it.test(call))?.[1];
  const name = nameOf(path);
  if (use && name && !PART_OF_THE_PROGRAM.test(name)) noteAsk('file', name, use);
  const needsAccess = use === 'read' || (call === 'access' && typeof mode === 'number' && (mode & R_OK) !== 0);
  if (!needsAccess || !unreadable.has(path)) return;
  const syscall = opens ? 'open' : call;
  const error = systemError('EACCES', `permission denied, ${syscall} '${text}'`);
  throw Object.assign(error, { errno: -13, syscall, path: text });
}
