/** The permission model forbids changing a file's mode, owner or times by its descriptor, so that is done by its path. */
import type { FileHandle } from 'node:fs/promises';
import type { Callable } from '../realm/kinds.js';
import { builtin, replace, wrap } from '../realm/patching.js';
import { refuseUncontained } from './uncontained.js';

const fs = builtin('fs');
const { fstatSync, statSync } = fs;
const realPath = fs.realpathSync.native;
const BY_PATH = { chmod: fs.chmodSync, chown: fs.chownSync, utimes: fs.utimesSync };

const paths = new Map<number, string>();

function remember(descriptor: number, given: unknown): number {
  try {
    paths.set(descriptor, realPath(given as string));
  } catch {
    paths.delete(descriptor);
  }
  return descriptor;
}

function change(name: keyof typeof BY_PATH, descriptor: number, values: unknown[]): void {
  const path = paths.get(descriptor);
  const { ino } = fstatSync(descriptor);
  // The file may have been moved or removed since it was opened.
  if (path === undefined || statSync(path, { throwIfNoEntry: false })?.ino !== ino) refuseUncontained(`fs.f${name}`);
  (BY_PATH[name] as Callable)(path, ...values);
}

export function changeDescriptorsByPath(): void {
  const names = Object.keys(BY_PATH) as (keyof typeof BY_PATH)[];
  const later = (...args: Parameters<typeof change>): Promise<void> => Promise.resolve().then(() => change(...args));
  wrap(fs, 'openSync', (proceed, args) => remember(proceed(args) as number, args[0]));
  wrap(fs, 'open', (proceed, args) => {
    const callback = args.at(-1) as Callable;
    const answer = (error: unknown, found: number): unknown =>
      error ? callback(error) : callback(null, remember(found, args[0]));
    return proceed([...args.slice(0, -1), answer]);
  });
  wrap(fs.promises, 'open', async (proceed, args) => {
    const handle = (await proceed(args)) as FileHandle;
    remember(handle.fd, args[0]);
    for (const name of names) replace(handle, { [name]: (...values: unknown[]) => later(name, handle.fd, values) });
    return handle;
  });
  for (const name of names) {
    replace(fs, {
      [`f${name}Sync`]: (descriptor: number, ...values: unknown[]) => change(name, descriptor, values),
      [`f${name}`]: (descriptor: number, ...values: unknown[]) => {
        const callback = values.pop() as Callable;
        later(name, descriptor, values).then(() => callback(null), callback);
      },
    });
  }
}
