import { mkdtemp, realpath } from 'node:fs/promises';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Language } from '@confidence-scorer/input-generation';
import type { Isolation, RunnerOptions } from '../contract.js';
import { RunnerError } from '../errors.js';
import { LANGUAGES } from '../languages.js';
import { Postgres } from '../postgres/service.js';
import { findSandbox } from '../sandbox/find-sandbox.js';
import { NO_SANDBOX } from '../sandbox/sandbox.js';
import { requireFreeSpace } from './free-space.js';
import type { Host } from './host.js';
import { Loader } from './loader.js';
import { Pool } from './pool.js';
import { removeFolder } from './remove-folder.js';
import { Watchdog } from './watchdog.js';

const DEFAULT_MEMORY_MEGABYTES = 1024;
const DEFAULT_CALL_TIMEOUT_SECONDS = 4;
/** A pair for the search, and two for confirming what it finds. */
const IDLE_EXECUTORS_PER_WORKER = 6;

/** The temporary folder, the sandbox and the languages of one run. */
export interface Workshop {
  readonly isolation: Isolation;
  /** Rejects with an `Obstacle` where the machine cannot run the language. */
  loaderFor(language: Language): Promise<Loader>;
}

/** When the work has ended, however it did, no process and no folder is left. */
export async function inWorkshop<T>(options: RunnerOptions, work: (workshop: Workshop) => Promise<T>): Promise<T> {
  const host = await openHost(options);
  const pool = new Pool(host, IDLE_EXECUTORS_PER_WORKER * (options.workers ?? availableParallelism()));
  const loaders = new Map<Language, Promise<Loader>>();
  const loaderFor = (language: Language): Promise<Loader> => {
    const loader = loaders.get(language) ?? Loader.open(LANGUAGES[language], pool, options);
    loaders.set(language, loader);
    return loader;
  };
  try {
    await requireFreeSpace(host.folder);
    const result = await work({ isolation: host.sandbox.level, loaderFor });
    await requireFreeSpace(host.folder);
    return result;
  } finally {
    await host.postgres.close();
    await Promise.allSettled([pool.close(), ...[...loaders.values()].map(async (loader) => (await loader).close())]);
    await host.watchdog?.stop();
    // A folder that stays is no reason to lose the results.
    await removeFolder(host.folder).catch((err: unknown) =>
      options.logger?.debug({ err }, 'could not remove a folder'),
    );
  }
}

async function openHost(options: RunnerOptions): Promise<Host> {
  const sandbox = options.sandbox === 'off' ? NO_SANDBOX : await findSandbox(options.searchPath);
  if (options.sandbox === 'required' && sandbox.level === 'none') {
    throw new RunnerError(
      'No sandbox works on this machine, and "sandbox: required" is set. Install bubblewrap and allow user namespaces, or install Perl on a kernel with Landlock, or set "sandbox: auto".',
    );
  }
  const site = {
    folder: await realpath(await mkdtemp(join(tmpdir(), 'confidence-run-'))),
    sandbox,
    watchdog: sandbox.level === 'bubblewrap' || sandbox.level === 'namespaces' ? undefined : new Watchdog(),
    env: options.env ?? {},
    memoryMegabytes: options.memoryMegabytes ?? DEFAULT_MEMORY_MEGABYTES,
    callTimeoutSeconds: options.callTimeoutSeconds ?? DEFAULT_CALL_TIMEOUT_SECONDS,
    signal: AbortSignal.any([options.signal, options.deadline].flatMap((signal) => signal ?? [])),
  };
  return { ...site, postgres: new Postgres({ ...site, logger: options.logger }) };
}
