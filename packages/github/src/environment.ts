import { UsageError } from '@confidence-scorer/pipeline';

export type Environment = Readonly<Record<string, string | undefined>>;

/** What a piece of work has of the process. */
export interface Host {
  readonly env: Environment;
  readonly signal?: AbortSignal;
}

/** A variable that GitHub sets in every job. */
export function jobVariable(env: Environment, name: string): string {
  const value = env[name];
  if (!value) throw new UsageError(`${name} is not set. Run this in a GitHub Actions job.`);
  return value;
}

export function repositoryUrlOf(env: Environment): string {
  return `${jobVariable(env, 'GITHUB_SERVER_URL')}/${jobVariable(env, 'GITHUB_REPOSITORY')}`;
}

/** What programs need to start, and no secret. */
export function toolEnvironment(env: Environment): Environment {
  const needed = /^(PATH|PATHEXT|HOME|USERPROFILE|SYSTEMROOT|XDG_CONFIG_HOME)$/i;
  return Object.fromEntries(Object.entries(env).filter(([name]) => needed.test(name)));
}
