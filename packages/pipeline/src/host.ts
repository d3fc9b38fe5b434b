import { execFile } from 'node:child_process';
import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, isAbsolute, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { runGit } from '@confidence-scorer/diff-extraction';

export type Environment = Readonly<Record<string, string | undefined>>;

/** What it takes to start a program on the user's behalf. */
export interface Host {
  readonly env: Environment;
  readonly signal?: AbortSignal;
}

const PATIENCE_MILLISECONDS = 120_000;
const TOOL_VARIABLE = /^(PATH|PATHEXT|HOME|USERPROFILE|(LOCAL)?APPDATA|SYSTEMROOT|(XDG|PYENV|ASDF|MISE)_\w+)$/i;

/** What git and version managers need of an environment, and no secret. */
export function toolEnvironment(env: Environment): Environment {
  return Object.fromEntries(Object.entries(env).filter(([name]) => TOOL_VARIABLE.test(name)));
}

/** Windows spells it `Path`. */
export function searchPathOf(env: Environment): string | undefined {
  return env['PATH'] ?? env['Path'];
}

/** A path as the configuration gives it: absolute, from the repository's root, or from `~`. */
export function resolveSetting(path: string, root: string, env: Environment): string {
  const home = env['HOME'] ?? env['USERPROFILE'] ?? '~';
  return resolve(
    root,
    path.replace(/^~(?=[\\/])/, () => home),
  );
}

/** Relative entries of PATH are passed over: they would find a program that the repository brought. */
export function findPrograms(name: string, env: Environment): string[] {
  const file = process.platform === 'win32' && !name.endsWith('.exe') ? `${name}.exe` : name;
  const folders = new Set(searchPathOf(env)?.split(delimiter));
  return [...folders].flatMap((folder) => (isAbsolute(folder) ? [join(folder, file)] : [])).filter(isProgram);
}

export function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

export async function output(program: string, args: readonly string[], cwd: string, host: Host): Promise<Buffer> {
  const options = {
    cwd,
    env: host.env,
    signal: host.signal,
    maxBuffer: 2 ** 28,
    timeout: PATIENCE_MILLISECONDS,
    windowsHide: true,
  };
  return (await promisify(execFile)(program, args, { ...options, encoding: 'buffer' })).stdout;
}

export function git(args: readonly string[], root: string, { env, signal }: Host): Promise<Buffer> {
  return runGit(args, { cwd: root, env, signal });
}

export function hostOf({ env, signal }: Partial<Host>): Host {
  return { env: env ?? toolEnvironment(process.env), signal };
}
