/** Lets the code write only in its checkout and scratch folder, and tells the journal first. */
import type { LoadRequest } from '@confidence-scorer/executor-api';
import { isChannel, quit, send } from '../channel.js';
import { afterInput, refuse, scene, systemError } from '../observe/scene.js';
import { asExecutor } from '../realm/intrinsics.js';
import type { Callable } from '../realm/kinds.js';
import { builtin, patchOnce, provide, replace, wrap } from '../realm/patching.js';
import { onRelease, spoil } from '../realm/reuse.js';
import { watchFileUse } from './file-uses.js';
import { beforeWrite, hasMade, isWithin, journal } from './journal.js';
import { print } from './output.js';
import { copyTargets, exists, isFolder, meanings, orUndefined, pathText, realPath } from './paths.js';
import { noteLook, noteMissingTarget, noteOverwritten } from './removals.js';

const fs = builtin('fs');
const { O_WRONLY, O_RDWR, O_CREAT, O_TRUNC } = fs.constants;

type Style = 'sync' | 'callback' | 'promise';

/** The positions of the arguments that each function writes to. */
const WRITERS: Record<string, readonly number[]> = {
  ...Object.fromEntries(
    `open readFile writeFile appendFile truncate mkdir mkdtemp mkdtempDisposable rm rmdir unlink
    chmod lchmod fchmod chown lchown fchown utimes lutimes futimes`
      .split(/\s+/)
      .map((name) => [name, [0]]),
  ),
  ...{ copyFile: [1], cp: [1], symlink: [1], link: [0, 1], rename: [0, 1] },
};
/** These act on a link itself, not on what it leads to. */
const LEAVES_LINKS = /^(rm|rmdir|unlink|rename|symlink|l[cu]\w+)$/;
const REMOVES = /^(rm|rmdir|unlink)$/;
/** These change a file through any descriptor, also one that was opened for reading. */
const BY_DESCRIPTOR = ['fchmod', 'fchown', 'futimes'];
const MODULE_FILE = /(\.[cm]?js|package\.json)$/;
const LISTS = /^(read|open)dir$/;
const LOOKERS = 'stat lstat access readdir opendir'.split(' ');

let folders: Pick<LoadRequest, 'root' | 'scratch' | 'writable'>;
/** Files that were opened for writing as modules loaded, and that any input may add to. */
const heldOpen = new Set<string>();
let temporaryFolders = 0;
/** The real path that each descriptor was last opened on. */
const opened = new Map<unknown, string>();

onRelease(() => {
  for (const descriptor of opened.keys()) if (orUndefined(() => fs.fstatSync(descriptor as number))) spoil();
  opened.clear();
});

function opensToWrite(flags: unknown): boolean {
  return typeof flags === 'number'
    ? (flags & (O_WRONLY | O_RDWR | O_CREAT | O_TRUNC)) !== 0
    : /[wa+]/.test(typeof flags === 'string' ? flags : '');
}

function isWriting(name: string, [, options]: unknown[]): boolean {
  if (name === 'open') return opensToWrite(options);
  return name === 'readFile' ? opensToWrite((options as { flag?: unknown } | undefined)?.flag) : name in WRITERS;
}

/** The files that a call is about to change. */
function targetsOf(name: string, args: unknown[]): string[] {
  if (BY_DESCRIPTOR.includes(name)) return [opened.get(args[0]) ?? []].flat();
  if (!isWriting(name, args)) return [];
  const source = name === 'cp' ? pathText(args[0]) : undefined;
  return (WRITERS[name] ?? [])
    .flatMap((position) => pathText(args[position]) ?? [])
    .filter((text) => text !== '/dev/null')
    .flatMap((text) => meanings(text, !LEAVES_LINKS.test(name)))
    .flatMap((path) => (source ? copyTargets(source, path).map((target) => realPath(target)) : [path]));
}

/**
 * True where a removal finds nothing, or the folder to make is there. Such a call is answered here, since a sandbox
 * would say that it may not write. Throws where Node would.
 */
function isNeedless(name: string, targets: readonly string[], [given, options]: unknown[]): boolean {
  const [path] = targets;
  if (path === undefined || (name !== 'mkdir' && !REMOVES.test(name))) return false;
  const { recursive, force } = (options ?? {}) as { recursive?: unknown; force?: unknown };
  const fail = (code: string, text: string): never => {
    throw Object.assign(systemError(code, `${text}, ${name} '${pathText(given)}'`), { path: pathText(given) });
  };
  if (name === 'mkdir')
    return exists(path) && ((recursive === true && isFolder(path)) || fail('EEXIST', 'file already exists'));
  if (targets.some(exists)) return false;
  // What the input itself made and has moved or removed since is not there on any machine.
  if (!hasMade(path)) noteMissingTarget(path, recursive === true);
  return (name === 'rm' && force === true) || fail('ENOENT', 'no such file or directory');
}

/** False where nothing is left to do. Throws the system's refusal where the call is not allowed. */
function admit(name: string, args: unknown[]): boolean {
  const { root, scratch, writable } = folders;
  const targets = targetsOf(name, args);
  if (isNeedless(name, targets, args)) return false;
  for (const path of targets) {
    if ([root, scratch].every((folder) => path === folder || !isWithin(folder, path)))
      throw refuse(
        name === 'rename' ? `move ${targets.join(' to ')}` : `${REMOVES.test(name) ? 'remove' : 'write'} ${path}`,
      );
    if (isWithin(root, path) && !writable) {
      send({ type: 'needs-copy' });
      quit();
    }
    // What loading writes stays, and Node remembers the modules that it has found.
    if (scene.loading || MODULE_FILE.test(path)) spoil();
    if (name === 'open' && scene.loading) heldOpen.add(path);
    noteOverwritten(path);
    beforeWrite(path);
  }
  return true;
}

function intercept(owner: object, name: string, style: Style): void {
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
    try {
      asExecutor(() => watchFileUse(name, args, isWriting(name, args)));
      if (name.startsWith('mkdtemp')) {
        const path = makeTemporaryFolder(pathText(args[0]) ?? '');
        return answer(null, name === 'mkdtemp' ? path : disposable(path, style));
      }
      if (LOOKERS.includes(name)) asExecutor(() => noteLook(args[0], LISTS.test(name)));
      else if (!asExecutor(() => admit(name, args))) return answer(null);
    } catch (error) {
      return answer(error);
    }
    if (name === 'open') return open(proceed, args, style);
    const isPrinting = /^(write|append)File$/.test(name) && (args[0] === 1 || args[0] === 2);
    return isPrinting ? answer(null, print(args[1])) : proceed(args);
  });
}

/** Remembers which file the descriptor or handle stands for. */
function open(proceed: (args: unknown[]) => unknown, args: unknown[], style: Style): unknown {
  const path = asExecutor(() => realPath(pathText(args[0]) ?? '.'));
  const callback = args.at(-1) as Callable;
  const remember = <T>(descriptor: T): T => (opened.set(descriptor, path), descriptor);
  if (style === 'sync') return remember(proceed(args));
  if (style === 'promise') return (proceed(args) as Promise<object>).then((handle) => guardHandle(handle, path));
  return proceed([...args.slice(0, -1), (error: unknown, found: unknown) => callback(error, remember(found))]);
}

function guardHandle(handle: object, path: string): object {
  opened.set((handle as { fd: number }).fd, path);
  for (const name of ['chmod', 'chown', 'utimes']) {
    wrap(handle, name, async (proceed, args) => {
      asExecutor(() => admit(name, [path]));
      return await proceed(args);
    });
  }
  return handle;
}

function disposable(path: string, style: Style): object {
  const whole = realPath(path);
  const removeNow = (): void => fs.rmSync(whole, { recursive: true, force: true });
  const remove = style === 'sync' ? removeNow : () => Promise.resolve().then(removeNow);
  return { path, remove, [style === 'sync' ? Symbol.dispose : Symbol.asyncDispose]: remove };
}

/** The system's own names are random. */
function makeTemporaryFolder(prefix: string): string {
  afterInput(() => (temporaryFolders = 0));
  let path;
  do path = prefix + String(++temporaryFolders).padStart(6, '0');
  while (exists(path));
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

const NAMES = [...Object.keys(WRITERS), ...LOOKERS, 'realpath', 'read'];

export const interceptFilePromises = patchOnce(() => {
  const promises = builtin('fs/promises');
  for (const name of NAMES) intercept(promises, name, 'promise');
  return promises;
});

export function interceptFiles({ root, scratch, writable }: LoadRequest): void {
  folders = { root: realPath(root), scratch: realPath(scratch), writable };
  for (const name of NAMES) intercept(fs, name, 'callback');
  for (const name of [...Object.keys(WRITERS), ...LOOKERS]) intercept(fs, name, 'sync');
  wrap(fs, 'existsSync', (proceed, args) => {
    if (!journal.working) asExecutor(() => (watchFileUse('stat', args, false), noteLook(args[0], false)));
    return proceed(args);
  });
  ['write', 'writeSync', 'writev', 'writevSync'].forEach(interceptDescriptors);
  provide(fs, 'promises', interceptFilePromises);
  const watch = (): object => {
    const watcher = new (builtin('events').EventEmitter)();
    return Object.assign(watcher, { close: () => undefined, ref: () => watcher, unref: () => watcher });
  };
  replace(fs, { watch, watchFile: watch });
}
