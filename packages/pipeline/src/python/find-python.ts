import { realpathSync } from 'node:fs';
import { isAbsolute, join, parse, relative, resolve, sep } from 'node:path';
import { findPrograms, git, isProgram, output, resolveSetting, toolEnvironment, type Host } from '../host.js';
import { pinnedVersion } from './pinned-version.js';

export interface PythonQuery extends Host {
  /** The repository's root. */
  readonly root: string;
  /** The `python` setting: a command, an interpreter's path or a virtual environment's. */
  readonly setting?: string;
  /** False rules out every interpreter inside the repository. */
  readonly mayRunRepository: boolean;
}

export type PythonLookup =
  | { readonly path: string; readonly version: string; readonly fault?: undefined }
  | { readonly path?: undefined; readonly fault: string };

const OLDEST_MINOR = 9;
const PROBE = 'import json, sys; print(json.dumps([sys.executable, sys.version_info[:3]]))';
const REMEDY = `install Python 3.${OLDEST_MINOR} or later, or name an interpreter with "python" in confidence.yml`;

/** The setting, else the active virtual environment, else the repository's own, else the first on PATH. */
export async function findPython(query: PythonQuery): Promise<PythonLookup> {
  const { root, setting, mayRunRepository } = query;
  const refusals: string[] = [];
  for await (const candidate of setting === undefined ? usualCandidates(query) : namedCandidates(setting, query)) {
    if (!mayRunRepository && isInside(root, candidate)) {
      refusals.push(`${candidate} is inside the repository, and execute_changed_code is false`);
      continue;
    }
    const found = await probe(candidate, query);
    if (found?.supported) return { path: found.path, version: found.version };
    refusals.push(found ? `${candidate} is Python ${found.version}` : `${candidate} does not start`);
  }
  const why = refusals[0] ?? (setting === undefined ? 'none is on PATH' : `${JSON.stringify(setting)} was not found`);
  return { fault: `no Python interpreter (${why}): ${REMEDY}` };
}

function namedCandidates(setting: string, { root, env }: PythonQuery): string[] {
  const path = resolveSetting(setting, root, env);
  const programs = /[\\/]/.test(setting) ? [path].filter(isProgram) : findPrograms(setting, env);
  return [...programs, ...interpretersIn(path)];
}

async function* usualCandidates(query: PythonQuery): AsyncGenerator<string> {
  const { root, env } = query;
  if (env['VIRTUAL_ENV']) yield* interpretersIn(env['VIRTUAL_ENV']);
  for (const folder of ['.venv', 'venv']) {
    const interpreters = interpretersIn(join(root, folder));
    // The interpreter starts outside the sandbox, so it must not be one that a commit brought.
    const trusted = interpreters.length > 0 && !(await git(['ls-files', `:(icase)${folder}`], root, query)).length;
    if (trusted) yield* interpreters;
  }
  for (const name of ['python3', 'python', 'py']) yield* findPrograms(name, env);
}

function interpretersIn(environment: string): string[] {
  return ['bin/python', 'Scripts/python.exe'].map((path) => resolve(environment, path)).filter(isProgram);
}

function isInside(root: string, program: string): boolean {
  const places = [program, realpathSync(program), realpathSync(parse(program).dir)];
  return places
    .map((place) => relative(realpathSync(root), place))
    .some((path) => path.split(sep)[0] !== '..' && !isAbsolute(path));
}

/** Asks for the real program, as a version manager's shim does not work with an executor's empty environment. */
async function probe(
  program: string,
  { root, env, signal, mayRunRepository }: PythonQuery,
): Promise<{ path: string; version: string; supported: boolean } | undefined> {
  // A shim obeys the files of its working folder, so it starts outside the repository.
  const cwd = parse(root).root;
  const pinned = mayRunRepository ? await pinnedVersion(root) : undefined;
  // The pinned version may not be installed.
  for (const pin of pinned ? [pinned, {}] : [{}]) {
    try {
      const host = { env: { ...pin, ...toolEnvironment(env) }, signal };
      const answer = await output(program, ['-I', '-S', '-c', PROBE], cwd, host);
      const [path, version] = JSON.parse(answer.toString()) as [string, [number, number, number]];
      return { path, version: version.join('.'), supported: version[0] === 3 && version[1] >= OLDEST_MINOR };
    } catch {
      signal?.throwIfAborted();
    }
  }
  return undefined;
}
