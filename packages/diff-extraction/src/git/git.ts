import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { parse, resolve } from 'node:path';
import { RepositoryError } from '../repository-error.js';

export type Environment = Readonly<Record<string, string | undefined>>;

export interface GitResult {
  readonly code: number | null;
  readonly stdout: Buffer;
  readonly stderr: string;
}

const INHERITED = ['PATH', 'HOME', 'XDG_CONFIG_HOME', 'SystemRoot', 'USERPROFILE', 'HOMEDRIVE', 'HOMEPATH', 'PATHEXT'];

/** What git needs to start and to find the user's settings, and no more. */
export function minimalEnvironment(): Environment {
  return Object.fromEntries(INHERITED.map((name) => [name, process.env[name]]));
}

/** No program of the repository's runs, and nothing but the objects of a partial clone is written to it. */
const QUIET_SETTINGS = ['core.hooksPath=/dev/null', 'core.fsmonitor=false', 'core.splitIndex=false', 'gc.auto=0'];
const QUIET_VARIABLES = { GIT_OPTIONAL_LOCKS: '0', GIT_TERMINAL_PROMPT: '0', LC_ALL: 'C' };

export interface GitContext {
  readonly cwd: string;
  readonly env: Environment;
  /** Each as `name=value`. */
  readonly settings?: readonly string[];
  readonly signal?: AbortSignal;
}

const REMEDIES: readonly [RegExp, string][] = [
  [
    /promisor|lazy fetch/,
    'This partial clone cannot fetch the files it lacks: make its remote reachable, or clone without "--filter".',
  ],
  // Git is only ever asked to write in the temporary folder.
  [
    /unable to write|no space left|out of diskspace|quota exceeded/i,
    'The temporary folder is full. Set TMPDIR (TEMP on Windows) to a writable folder with free space.',
  ],
];

export class Git {
  constructor(private readonly context: GitContext) {}

  /** The same repository with more variables and settings, or another signal. */
  with({ env, settings = [], signal }: Partial<Omit<GitContext, 'cwd'>>): Git {
    return new Git({
      cwd: this.context.cwd,
      env: { ...this.context.env, ...env },
      settings: [...(this.context.settings ?? []), ...settings],
      signal: signal ?? this.context.signal,
    });
  }

  start(args: readonly string[]): ChildProcessWithoutNullStreams {
    const { cwd, env, settings = [], signal } = this.context;
    signal?.throwIfAborted();
    const flags = [...QUIET_SETTINGS, ...settings].flatMap((setting) => ['-c', setting]);
    const child = spawn('git', ['-C', cwd, ...flags, ...args], {
      // Not the repository, where Windows, or a relative entry of PATH, would find a git that a commit brought.
      cwd: parse(cwd).root,
      env: { ...env, ...QUIET_VARIABLES },
      signal,
      windowsHide: true,
    });
    // If git leaves before it has read its input, its exit code tells why.
    child.stdin.on('error', () => undefined);
    child.once('exit', () => {
      // A fetch that git started holds the pipes open for as long as it hangs.
      if (signal?.aborted) for (const stream of child.stdio) stream?.destroy();
    });
    return child;
  }

  /** Settles only once git is gone, so that the caller can remove the folder that git was writing to. */
  async attempt(args: readonly string[], input = ''): Promise<GitResult> {
    const child = this.start(args);
    const stdout: Buffer[] = [];
    let stderr = '';
    let failure: Error | undefined;
    child.stdout.on('data', (chunk: Buffer) => stdout.push(chunk));
    child.stderr.on('data', (chunk: Buffer) => (stderr += chunk.toString()));
    child.on('error', (error) => (failure = error));
    child.stdin.end(input);
    const code = await new Promise<number | null>((resolve) => child.on('close', resolve));
    this.context.signal?.throwIfAborted();
    if (failure) {
      throw new RepositoryError(`Cannot start git (${failure.message}). Install git and put it on the PATH.`, {
        cause: failure,
      });
    }
    return { code, stdout: Buffer.concat(stdout), stderr };
  }

  async run(args: readonly string[], { input = '', goodCodes = [0] } = {}): Promise<Buffer> {
    const { code, stdout, stderr } = await this.attempt(args, input);
    if (code === null || !goodCodes.includes(code)) throw this.failure(args[0] ?? '', stderr);
    return stdout;
  }

  /** The error to throw when a command ended badly. */
  failure(command: string, stderr: string): unknown {
    if (this.context.signal?.aborted) return this.context.signal.reason;
    const remedy =
      REMEDIES.find(([sign]) => sign.test(stderr))?.[1] ?? 'Check the repository with "git status" and "git fsck".';
    return new RepositoryError(`"git ${command}" failed: ${complaintIn(stderr)}. ${remedy}`);
  }
}

/** Git's output. It runs none of the repository's hooks, and rejects with a `RepositoryError` where git fails. */
export function runGit(args: readonly string[], context: GitContext, input = ''): Promise<Buffer> {
  return new Git({ ...context, cwd: resolve(context.cwd) }).run(args, { input });
}

export function complaintIn(stderr: string): string {
  const line = /^(?:fatal|error): (.*)/m.exec(stderr)?.[1] ?? stderr.trim().split('\n')[0];
  return line?.replace(/\.$/, '') || 'it gave no reason';
}
