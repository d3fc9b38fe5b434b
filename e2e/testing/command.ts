import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import type { Report } from '@confidence-scorer/report';

export const COMMAND = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));
/** The virtual environment that has the packages of tools/requirements.txt. */
export const PYTHON_TOOLS = fileURLToPath(new URL('../../.tools/python', import.meta.url));

export interface Finished {
  readonly status: number | string | null | undefined;
  readonly stdout: string;
  readonly stderr: string;
}

export type Environment = Readonly<Record<string, string | undefined>>;

/** No provider's key reaches the command unless a test gives one. */
export function plainEnvironment(extra: Environment = {}): Environment {
  const { PATH, HOME, SYSTEMROOT, USERPROFILE, PATHEXT, TEMP, TMPDIR } = process.env;
  return { PATH, HOME, SYSTEMROOT, USERPROFILE, PATHEXT, TEMP, TMPDIR, LANG: 'C.UTF-8', ...extra };
}

/** Runs the built command as a user would, on the Node that `env.NODE` names or else on this one. */
export function command(cwd: string, args: readonly string[], env: Environment = {}): Promise<Finished> {
  return new Promise((resolve) => {
    const options = { cwd, env: plainEnvironment(env), maxBuffer: 2 ** 26 };
    execFile(env.NODE ?? process.execPath, [COMMAND, ...args], options, (error, stdout, stderr) =>
      resolve({ status: error ? error.code : 0, stdout, stderr }),
    );
  });
}

/** Scores a repository's last commit. */
export async function score(
  root: string,
  args: readonly string[] = [],
  env: Environment = {},
): Promise<Finished & { readonly report: Report }> {
  const finished = await command(root, ['run', '--base', 'HEAD~1', '--head', 'HEAD', '--format', 'json', ...args], env);
  if (finished.stdout === '') throw new Error(`No report (exit code ${finished.status}): ${finished.stderr}`);
  return { ...finished, report: JSON.parse(finished.stdout) };
}
