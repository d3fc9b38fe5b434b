import { stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { RepositoryError } from '../repository-error.js';
import { complaintIn, Git, type Environment } from './git.js';

export interface Repository {
  readonly root: string;
  readonly git: Git;
  readonly indexFile: string;
  readonly objectFolder: string;
  readonly shallow: boolean;
}

const FACTS = ['--show-toplevel', '--git-path', 'index', '--git-path', 'objects', '--is-shallow-repository'];

export async function openRepository(folder: string, env: Environment, signal?: AbortSignal): Promise<Repository> {
  const cwd = resolve(folder);
  if (!(await stat(cwd).catch(() => undefined))?.isDirectory()) {
    throw new RepositoryError(`${JSON.stringify(cwd)} is not a folder. Give the path of a git repository.`);
  }
  const git = new Git({ cwd, env, signal });
  const [facts, filters] = await Promise.all([
    git.attempt(['rev-parse', '--path-format=absolute', ...FACTS]),
    git.attempt(['config', '--name-only', '-z', '--get-regexp', '^filter\\.']),
  ]);
  if (facts.code !== 0) throw unusable(cwd, facts.stderr);
  const [top = '', indexFile = '', objectFolder = '', shallow] = facts.stdout.toString().split('\n');
  if (top.startsWith('--')) throw new RepositoryError('This git is too old. Install git 2.31 or later.');
  const root = resolve(top);
  return {
    root,
    indexFile,
    objectFolder,
    shallow: shallow === 'true',
    git: new Git({ cwd: root, env: withoutFilters(env, filters.stdout.toString()), signal }),
  };
}

/** Git has no switch for all filters, so each is emptied by name; in variables, since `-c` cannot spell every name. */
function withoutFilters(env: Environment, filterKeys: string): Environment {
  const result = { ...env };
  let count = Number(env['GIT_CONFIG_COUNT']) || 0;
  const drivers = new Set(filterKeys.split('\0').map((key) => key.slice(0, key.lastIndexOf('.'))));
  drivers.delete('');
  for (const driver of drivers) {
    for (const [key, value] of Object.entries({ clean: '', smudge: '', process: '', required: 'false' })) {
      result[`GIT_CONFIG_KEY_${count}`] = `${driver}.${key}`;
      result[`GIT_CONFIG_VALUE_${count++}`] = value;
    }
  }
  return { ...result, GIT_CONFIG_COUNT: String(count) };
}

function unusable(folder: string, stderr: string): RepositoryError {
  const name = JSON.stringify(folder);
  if (stderr.includes('not a git repository')) {
    return new RepositoryError(`${name} is not a git repository. Run this inside one, or name one with --repo.`);
  }
  const remedy = stderr.includes('safe.directory')
    ? 'If you trust it, add it with "git config --global --add safe.directory".'
    : 'Use a clone that has a working tree.';
  return new RepositoryError(`Git cannot use ${name}: ${complaintIn(stderr)}. ${remedy}`);
}
