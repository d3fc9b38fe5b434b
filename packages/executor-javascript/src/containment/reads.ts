/**
 * Hides the files that a sandbox would hide. The permission model can forbid reads too, but then throws where packages
 * merely look for a file in the folders above them.
 */
import { systemError } from '../observe/scene.js';
import type { Callable } from '../realm/kinds.js';
import { builtin, wrap } from '../realm/patching.js';
import { isWithin } from '../world/journal.js';

const READERS = ['open', 'readFile', 'readdir', 'opendir', 'copyFile', 'cp'];

const fs = builtin('fs');
const realPath = fs.realpathSync.native;

function errorFor(given: unknown, visible: readonly string[]): Error | undefined {
  try {
    const path = realPath(given as string);
    if (visible.some((folder) => isWithin(folder, path))) return undefined;
  } catch {
    // It is a descriptor, or nothing is there.
    return undefined;
  }
  return systemError('ENOENT', `no such file or directory, open '${String(given)}'`);
}

export function hideOtherFiles(folders: readonly string[]): void {
  const visible = folders.filter((path) => fs.existsSync(path)).map((path) => realPath(path));
  const guard = (owner: object, name: string, fail: (error: Error, args: unknown[]) => unknown): void =>
    wrap(owner, name, (proceed, args) => {
      const error = errorFor(args[0], visible);
      return error ? fail(error, args) : proceed(args);
    });
  const raise = (error: Error): never => {
    throw error;
  };
  for (const name of READERS) {
    guard(fs, `${name}Sync`, raise);
    guard(fs, name, (error, args) => process.nextTick(args.at(-1) as Callable, error));
    guard(fs.promises, name, (error) => Promise.reject(error));
  }
  guard(fs, 'openAsBlob', (error) => Promise.reject(error));
  guard(process, 'loadEnvFile', raise);
}
