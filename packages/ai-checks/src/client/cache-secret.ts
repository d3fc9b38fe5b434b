import { randomBytes } from 'node:crypto';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { readVariable, type Endpoint, type Environment } from '../providers/endpoint.js';
import { ownFolder, refuseInside } from './cache-folder.js';
import type { CacheOptions } from './cache.js';

const SECRET_VARIABLE = 'CONFIDENCE_CACHE_SECRET';
/** A shorter key is a placeholder for a local server, such as "not-needed", and anyone can guess it. */
const MIN_KEY_LENGTH = 20;
const USER_SECRET = /^[\da-f]{64}$/;

/** Gives what signs a provider's entries, which the code under test cannot know. It rejects where there is no such thing. */
export function createSigner(options: CacheOptions, env: Environment): (endpoint: Endpoint) => Promise<string> {
  let userSecret: Promise<string> | undefined;
  return async ({ keyVariable }) => {
    const [key, secret] = [keyVariable, SECRET_VARIABLE].map((name) => readVariable(env, name));
    // The code under test is never given the environment.
    if (secret !== undefined || (key ?? '').length >= MIN_KEY_LENGTH) return JSON.stringify([key, secret]);
    return JSON.stringify([key, await (userSecret ??= readUserSecret(options, env))]);
  };
}

/** A random secret in a file, which only a sandbox keeps from the code. */
async function readUserSecret({ isExposed, workingTree }: CacheOptions, env: Environment): Promise<string> {
  if (await isExposed?.()) {
    throw new Error(
      `with no sandbox and no provider's key, the code under test could plant them. Set ${SECRET_VARIABLE} to a random text.`,
    );
  }
  const folder = ownFolder(env);
  await refuseInside(folder, workingTree);
  const file = join(folder, 'secret');
  const stored = await readFile(file, 'utf8').catch(() => '');
  if (USER_SECRET.test(stored)) return stored;
  const secret = randomBytes(32).toString('hex');
  await mkdir(folder, { recursive: true, mode: 0o700 });
  await writeFile(file, secret, { mode: 0o600 });
  return secret;
}
