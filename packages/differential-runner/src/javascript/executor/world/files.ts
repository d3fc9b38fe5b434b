/** Lets the code write only in its checkout and scratch folder, and tells the journal first. */
import type { LoadRequest } from '../../../protocol/messages.js';
import { isChannel, quit, send } from '../channel.js';
import type { Callable } from '../values/kinds.js';
import { asExecutor } from './intrinsics.js';
import { beforeWrite, isWithin, journal } from './journal.js';
import { print } from './output.js';
import { builtin, once, provide, replace, wrap } from './patching.js';
import { afterInput, refuse, scene, systemError } from './scene.js';

const fs = builtin('fs');
const { basename, dirname, join, resolve } = builtin('path');
const { O_WRONLY, O_RDWR, O_CREAT, O_TRUNC } = fs.constants;

/** The positions of the arguments that each function writes to. */
const WRITERS: Record<string, readonly number[]> = {
  ...Object.fromEntries(
    'open writeFile appendFile truncate mkdir mkdtemp rm rmdir unlink chmod lchmod chown lchown utimes lutimes'
      .split(' ')
      .map((name) => [name, [0]]),
  ),
  ...{ copyFile: [1], cp: [1], symlink: [1], link: [0, 1], rename: [0, 1] },
};
/** These act on a link itself, not on what it leads to. */
const LEAVES_LINKS = /^(rm|rmdir|unlink|rename|symlink|l[cu]\w+)$/;
const READERS = 'readFile readdir stat lstat access realpath read opendir'.split(' ');

let folders: Pick<LoadRequest, 'root' | 'scratch' | 'writable'>;
/** Files that were opened for writing as modules loaded, and that any input may add to. */
const heldOpen = new Set<string>();
let temporaryFolders = 0;

function realPath(path: string, followLast = true): string {
  try {
    if (followLast) return fs.realpathSync.native(path);
  } catch {
    const link = linkTarget(path);
    if (link !== undefined) return realPath(resolve(dirname(path), link), false);
  }
  return path === dirname(path) ? path : join(realPath(dirname(path)), basename(path));
}

function linkTarget(path: string): string | undefined {
  try {
    return fs.readlinkSync(path);
  } catch {
    return undefined;
  }
}

function opensToWrite(flags: unknown): boolean {
  return typeof flags === 'number'
    ? (flags & (O_WRONLY | O_RDWR | O_CREAT | O_TRUNC)) !== 0
    : /[wa+]/.test(typeof flags === 'string' ? flags : '');
}

/** Throws the system's refusal where the write is not allowed. */
function admit(name: string, given: unknown): void {
  const text =
    given instanceof URL ? builtin('url').fileURLToPath(given) : Buffer.isBuffer(given) ? String(given) : given;
  if (typeof text !== 'string' || text === '' || text === '/dev/null') return;
  const path = realPath(resolve(text), !LEAVES_LINKS.test(name));
  if (name === 'mkdir' && fs.existsSync(path)) return;
  const { root, scratch, writable } = folders;
  if (isWithin(root, path) && !writable) {
    send({ type: 'needs-copy' });
    quit();
  }
  const isAllowed = (isWithin(root, path) || isWithin(scratch, path)) && path !== root && path !== scratch;
  if (!isAllowed) throw refuse(`write ${path}`);
  if (name === 'open' && scene.loading) heldOpen.add(path);
  beforeWrite(path);
}

function intercept(owner: object, name: string, style: 'sync' | 'callback' | 'promise'): void {
  wrap(owner, style === 'sync' ? `${name}Sync` : name, (proceed, args) => {
    if (journal.working) return proceed(args);
    if (style !== 'sync') scene.busy = true;
    const callback = args.at(-1) as Callable;
    const answer = (error: unknown, value?: unknown): unknown => {
      if (style === 'callback') return process.nextTick(callback, error, value);
      if (style === 'promise') return error ? Promise.reject(error) : Promise.resolve(value);
      if (error) throw error;
      return value;
    };
    const positions = name !== 'open' || opensToWrite(args[1]) ? (WRITERS[name] ?? []) : [];
    try {
      if (name === 'mkdtemp') return answer(null, makeTemporaryFolder(String(args[0])));
      asExecutor(() => positions.forEach((position) => admit(name, args[position])));
    } catch (error) {
      return answer(error);
    }
    const isPrinting = /^(write|append)File$/.test(name) && (args[0] === 1 || args[0] === 2);
    return isPrinting ? answer(null, print(args[1])) : proceed(args);
  });
}

/** The system's own names are random. */
function makeTemporaryFolder(prefix: string): string {
  afterInput(() => (temporaryFolders = 0));
  let path;
  do path = prefix + String(++temporaryFolders).padStart(6, '0');
  while (fs.existsSync(path));
  fs.mkdirSync(path);
  return path;
}

function interceptDescriptors(name: string): void {
  wrap(fs, name, (proceed, args) => {
    const [descriptor, data] = args;
    const callback = args.at(-1);
    if (isChannel(descriptor)) throw systemError('EBADF', 'bad file descriptor, write');
    if (descriptor !== 1 && descriptor !== 2) {
      if (typeof callback === 'function') scene.busy = true;
      if (!journal.working) heldOpen.forEach((path) => beforeWrite(path));
      return proceed(args);
    }
    const bytes = Buffer.concat([data].flat().map((chunk) => Buffer.from(chunk as string)));
    print(bytes);
    return typeof callback === 'function'
      ? process.nextTick(callback as Callable, null, bytes.length, data)
      : bytes.length;
  });
}

const NAMES = [...Object.keys(WRITERS), ...READERS];

export const interceptFilePromises = once(() => {
  const promises = builtin('fs/promises');
  for (const name of NAMES) intercept(promises, name, 'promise');
  return promises;
});

export function interceptFiles({ root, scratch, writable }: LoadRequest): void {
  folders = { root: realPath(root), scratch: realPath(scratch), writable };
  for (const name of NAMES) intercept(fs, name, 'callback');
  for (const name of Object.keys(WRITERS)) intercept(fs, name, 'sync');
  ['write', 'writeSync', 'writev', 'writevSync'].forEach(interceptDescriptors);
  provide(fs, 'promises', interceptFilePromises);
  const watch = (): object => {
    const watcher = new (builtin('events').EventEmitter)();
    return Object.assign(watcher, { close: () => undefined, ref: () => watcher, unref: () => watcher });
  };
  replace(fs, { watch, watchFile: watch });
}
