import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { runGit } from '@confidence-scorer/pipeline';
import { toolEnvironment, type Host } from './environment.js';

const PATIENCE_MILLISECONDS = 180_000;

async function textOf(output: Promise<string | Buffer>, { signal }: Host): Promise<string | undefined> {
  try {
    return (await output).toString().trim();
  } catch {
    signal?.throwIfAborted();
    return undefined;
  }
}

/** A program's output, or undefined where it is missing or fails. It gets no secret. */
export function outputOf(program: string, args: readonly string[], host: Host): Promise<string | undefined> {
  const options = {
    env: toolEnvironment(host.env),
    signal: host.signal,
    timeout: PATIENCE_MILLISECONDS,
    maxBuffer: 2 ** 26,
  };
  return textOf(
    promisify(execFile)(program, args, options).then(({ stdout }) => stdout),
    host,
  );
}

export type Git = (...args: string[]) => Promise<string | undefined>;

export function gitIn(folder: string, host: Host): Git {
  const env = { ...toolEnvironment(host.env), GIT_LITERAL_PATHSPECS: '1' };
  return (...args) => textOf(runGit(args, { cwd: folder, env, signal: host.signal }), host);
}
