import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { toolEnvironment, type Host } from './environment.js';

/** A program's output, or undefined where it is missing or fails. It gets no secret. */
export async function outputOf(program: string, args: readonly string[], host: Host): Promise<string | undefined> {
  const options = { env: toolEnvironment(host.env), signal: host.signal, maxBuffer: 2 ** 26, timeout: 180_000 };
  try {
    return (await promisify(execFile)(program, args, options)).stdout.trim();
  } catch {
    host.signal?.throwIfAborted();
    return undefined;
  }
}

export type Git = (...args: string[]) => Promise<string | undefined>;

export function gitIn(folder: string, host: Host): Git {
  return (...args) => outputOf('git', ['-C', folder, '--literal-pathspecs', ...args], host);
}
