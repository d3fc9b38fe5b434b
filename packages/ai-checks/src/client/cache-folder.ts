import { realpath } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { readVariable, type Environment } from '../providers/endpoint.js';

export const ownFolder = (env: Environment): string => join(userCacheFolder(env), 'confidence-score');

/** A change could commit files to a folder in the repository. */
export async function refuseInside(folder: string, workingTree: string | undefined): Promise<void> {
  if (workingTree !== undefined && (await isInside(folder, workingTree))) {
    throw new Error(`${folder} is inside the repository. Choose a folder outside it.`);
  }
}

function userCacheFolder(env: Environment): string {
  const chosen = readVariable(env, 'XDG_CACHE_HOME') ?? readVariable(env, 'LOCALAPPDATA');
  if (chosen && isAbsolute(chosen)) return chosen;
  return join(readVariable(env, 'HOME') ?? homedir(), process.platform === 'darwin' ? 'Library/Caches' : '.cache');
}

async function isInside(path: string, folder: string): Promise<boolean> {
  const route = relative(await followLinks(resolve(folder)), await followLinks(path));
  return route.split(sep)[0] !== '..' && !isAbsolute(route);
}

/** `realpath` for a path whose end may not exist yet. */
async function followLinks(path: string): Promise<string> {
  if (dirname(path) === path) return path;
  return realpath(path).catch(async () => join(await followLinks(dirname(path)), basename(path)));
}
