import { mkdtemp, realpath } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import type { Language } from '@confidence-scorer/input-generation';
import type { Isolation, RunnerOptions } from '../contract.js';
import { RunnerError } from '../errors.js';
import type { Host } from '../process/executor.js';
import { requireFreeSpace } from '../process/free-space.js';
import { removeFolder } from '../process/remove-folder.js';
import { findSandbox } from '../process/sandbox/find-sandbox.js';
import { NO_SANDBOX } from '../process/sandbox/sandbox.js';
import { Watchdog } from '../process/watchdog.js';
import type { LanguageSupport } from './language-support.js';

const DEFAULT_MEMORY_MEGABYTES = 1024;
const DEFAULT_CALL_TIMEOUT_SECONDS = 4;

/** The temporary folder, the sandbox and the languages of one run. */
export interface Workshop {
  readonly isolation: Isolation;
  /** Undefined for Python where there is no interpreter. */
  supportFor(language: Language): Promise<LanguageSupport | undefined>;
  /** Does some work with a head of its own: a variant of the base, which `write` puts into the given folder. */
  withHead<T>(
    language: Language,
    write: (root: string) => Promise<void>,
    work: (support: LanguageSupport) => Promise<T>,
  ): Promise<T>;
}

/** When the work has ended, however it did, no process and no folder is left. */
export async function inWorkshop<T>(options: RunnerOptions, work: (workshop: Workshop) => Promise<T>): Promise<T> {
  const sandbox = options.sandbox === 'off' ? NO_SANDBOX : await findSandbox(options.searchPath);
  if (options.sandbox === 'required' && sandbox.level === 'none') {
    throw new RunnerError(
      'No sandbox works on this machine, and "sandbox: required" is set. Install bubblewrap and allow user namespaces, or install Perl on a kernel with Landlock, or set "sandbox: auto".',
    );
  }
  const host: Host = {
    folder: await realpath(await mkdtemp(join(tmpdir(), 'confidence-run-'))),
    sandbox,
    watchdog: sandbox.level === 'bubblewrap' || sandbox.level === 'namespaces' ? undefined : new Watchdog(),
    env: options.env ?? {},
    memoryMegabytes: options.memoryMegabytes ?? DEFAULT_MEMORY_MEGABYTES,
    callTimeoutSeconds: options.callTimeoutSeconds ?? DEFAULT_CALL_TIMEOUT_SECONDS,
    signal: AbortSignal.any([options.signal, options.deadline].flatMap((signal) => signal ?? [])),
  };
  const supports = new Map<Language, Promise<LanguageSupport | undefined>>();
  const supportFor = (language: Language): Promise<LanguageSupport | undefined> => {
    const support = supports.get(language) ?? createSupport(language, host, options);
    supports.set(language, support);
    return support;
  };
  const withHead: Workshop['withHead'] = async (language, write, use) => {
    const folder = await mkdtemp(join(host.folder, 'variant-'));
    const root = join(folder, basename(options.base.root));
    await write(root);
    const support = await createSupport(language, { ...host, folder }, { ...options, head: { ...options.base, root } });
    if (!support) throw new RunnerError('There is no Python interpreter.');
    return use(support).finally(() => support.dispose());
  };
  try {
    await requireFreeSpace(host.folder);
    const result = await work({ isolation: sandbox.level, supportFor, withHead });
    await requireFreeSpace(host.folder);
    return result;
  } finally {
    await Promise.allSettled([...supports.values()].map(async (support) => (await support)?.dispose()));
    await host.watchdog?.stop();
    // A folder that stays is no reason to lose the results.
    await removeFolder(host.folder).catch((err: unknown) =>
      options.logger?.debug({ err }, 'could not remove a folder'),
    );
  }
}

async function createSupport(
  language: Language,
  host: Host,
  options: RunnerOptions,
): Promise<LanguageSupport | undefined> {
  if (language === 'javascript') {
    return (await import('../javascript/javascript-support.js')).createJavaScriptSupport(host, options);
  }
  if (options.python === undefined) return undefined;
  return (await import('../python/python-support.js')).createPythonSupport(host, options, options.python);
}
