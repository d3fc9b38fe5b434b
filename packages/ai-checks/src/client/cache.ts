import { createHash, createHmac, randomUUID } from 'node:crypto';
import { mkdir, readdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import type { Environment } from '../providers/endpoint.js';
import { ownFolder, refuseInside } from './cache-folder.js';

const VERSION = 1;
const DEFAULT_LIFETIME_SECONDS = 7 * 24 * 3600;
const OUR_FILE = /^[\da-f]{64}\.answer(\.[\da-f-]+)?$/;

export interface CacheOptions {
  /** By default `confidence-score/answers` in the user's cache folder. */
  readonly directory?: string;
  /** By default a week. */
  readonly lifetimeSeconds?: number;
  /** A directory inside this folder is not used, since a change could commit entries there. */
  readonly workingTree?: string;
  /** Whether untrusted code runs with no sandbox between it and the user's files. Only a secret of the environment then signs. */
  readonly isExposed?: () => Promise<boolean>;
}

/** `request` is all that shapes the answer. `secret` signs the entry, so only one who knows it can write one. */
export interface Cache {
  get(request: unknown, secret: string): Promise<string | undefined>;
  set(request: unknown, secret: string, text: string): Promise<void>;
}

/** Rejects where the folder may not or cannot be used. */
export async function openCache(options: CacheOptions, env: Environment): Promise<Cache> {
  const directory = resolve(options.directory ?? join(ownFolder(env), 'answers'));
  const lifetime = (options.lifetimeSeconds ?? DEFAULT_LIFETIME_SECONDS) * 1000;
  await refuseInside(directory, options.workingTree);
  await mkdir(directory, { recursive: true, mode: 0o700 });
  await removeExpired(directory, lifetime);

  const nameOf = (request: unknown) =>
    `${createHash('sha256')
      .update(JSON.stringify([VERSION, request]))
      .digest('hex')}.answer`;
  const sign = (name: string, body: string, secret: string) =>
    createHmac('sha256', secret)
      .update(name + body)
      .digest('hex');
  return {
    async get(request, secret) {
      const name = nameOf(request);
      const [signature, body = ''] = (await readFile(join(directory, name), 'utf8').catch(() => '')).split('\n');
      if (signature !== sign(name, body, secret)) return undefined;
      const { savedAt, text } = JSON.parse(body) as { savedAt: number; text: string };
      return Date.now() - savedAt < lifetime ? text : undefined;
    },
    async set(request, secret, text) {
      const name = nameOf(request);
      const body = JSON.stringify({ version: VERSION, savedAt: Date.now(), text });
      const partial = join(directory, `${name}.${randomUUID()}`);
      try {
        await writeFile(partial, `${sign(name, body, secret)}\n${body}`, { mode: 0o600 });
        await rename(partial, join(directory, name));
      } finally {
        await rm(partial, { force: true });
      }
    },
  };
}

/** Other repositories share the folder, so a short lifetime here does not remove what they still use. */
async function removeExpired(directory: string, lifetime: number): Promise<void> {
  const oldest = Date.now() - Math.max(lifetime, DEFAULT_LIFETIME_SECONDS * 1000);
  const paths = (await readdir(directory)).filter((name) => OUR_FILE.test(name)).map((name) => join(directory, name));
  // Another run may be removing the same files.
  await Promise.allSettled(paths.map(async (path) => (await stat(path)).mtimeMs < oldest && rm(path)));
}
