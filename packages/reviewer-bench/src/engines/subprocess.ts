import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Environment, Fault } from '@confidence-scorer/ai-checks';
import { UsageError } from '@confidence-scorer/pipeline';
import { execa } from 'execa';

const MAX_OUTPUT = 4 * 2 ** 20;
const LONGEST_COMPLAINT = 400;
const WINDOWS = process.platform === 'win32';

export interface Limits {
  readonly env: Environment;
  readonly timeoutSeconds: number;
  readonly signal?: AbortSignal;
}

export interface Ran {
  readonly stdout: string;
  readonly fault?: Fault;
}

export async function inEmptyFolder<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const folder = await mkdtemp(join(tmpdir(), 'confidence-reviewer-'));
  try {
    return await work(folder);
  } finally {
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** Runs a program without a shell, in an empty folder. Rejects where it cannot start, or on `signal`. */
export function runProgram(
  [program, ...args]: readonly [string, ...string[]],
  input: string,
  limits: Limits,
): Promise<Ran> {
  const { env, timeoutSeconds, signal } = limits;
  return inEmptyFolder(async (cwd) => {
    signal?.throwIfAborted();
    const options = { cwd, env: { ...env, PWD: cwd }, extendEnv: false, input, maxBuffer: MAX_OUTPUT };
    const child = execa(program, args, { ...options, reject: false, detached: !WINDOWS });
    const stop = () => killTree(child.pid);
    let timedOut = false;
    const timer = setTimeout(() => {
      timedOut = true;
      stop();
    }, timeoutSeconds * 1000);
    signal?.addEventListener('abort', stop);
    // What it left running would hold its output open.
    if (!WINDOWS) child.once('exit', stop);
    const result = await child;
    clearTimeout(timer);
    signal?.removeEventListener('abort', stop);
    signal?.throwIfAborted();

    const { stdout = '', stderr = '', code, exitCode } = result;
    if (child.pid === undefined)
      throw new UsageError(`Cannot start ${program} (${code}). Install it, or give its path.`);
    if (timedOut) {
      const reason = `No answer came within ${timeoutSeconds} seconds. Raise --timeout.`;
      return { stdout, fault: { kind: 'timeout', reason } };
    }
    if (result.isMaxBuffer) return { stdout: '', fault: { kind: 'unreadable', reason: 'It printed more than 4 MiB.' } };
    if (exitCode === 0) return { stdout };
    const ending = exitCode === undefined ? `was ended by ${result.signal}` : `exited with code ${exitCode}`;
    return { stdout, fault: serviceFault(`It ${ending}. ${stderr.slice(-LONGEST_COMPLAINT)}`) };
  });
}

export function serviceFault(reason: string): Fault {
  return { kind: 'service', reason: reason.replace(/\s+/g, ' ').trim() };
}

function killTree(pid: number | undefined): void {
  if (pid === undefined) return;
  if (WINDOWS) return void execa('taskkill', ['/pid', String(pid), '/t', '/f'], { reject: false });
  try {
    process.kill(-pid, 'SIGKILL');
  } catch {
    // The group is gone already.
  }
}
