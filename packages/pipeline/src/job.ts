import { randomInt } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { changedPaths, mayAffectPython, resolveRange, type Range } from '@confidence-scorer/diff-extraction';
import type { Effort } from '@confidence-scorer/differential-runner';
import type { Config } from './config/config.js';
import { loadConfig } from './config/load-config.js';
import { UsageError } from './errors.js';
import { hostOf, type Host } from './host.js';
import type { ScoreOptions } from './options.js';
import { findPython, type PythonLookup } from './python/find-python.js';

/** All that is settled before any code is read. */
export interface Job {
  readonly options: ScoreOptions;
  readonly host: Host;
  readonly range: Range;
  readonly config: Config;
  readonly seed: number;
  readonly effort: Effort;
  /** Absent where nothing changed that can concern Python. */
  readonly python?: PythonLookup;
  readonly notes: readonly string[];
}

export async function prepareJob(options: ScoreOptions): Promise<Job> {
  const { repo, base, head, staged, env, signal, logger } = options;
  const host = hostOf(options);
  const range = await resolveRange({ repo, base, head, staged, env, signal });
  const { config, source, notes } = await loadConfig(range, options, host);
  const baseNotes = await checkDefaultBase(range, options);
  const seed = options.seed ?? config.seed;
  if (seed === null && options.shard) {
    throw new UsageError('With "seed: null" each shard would draw its own seed. Give every shard the same --seed.');
  }
  const query = { ...host, root: range.root, setting: config.python, mayRunRepository: config.execute_changed_code };
  const python = (await mayAffectPython(range)) ? await findPython(query) : undefined;
  logger?.debug({ range, configuration: source, python }, 'prepared the run');
  const effort = options.effort ?? config.effort;
  return {
    options,
    host,
    range,
    config,
    seed: seed ?? randomInt(2 ** 31),
    effort,
    python,
    notes: [...notes, ...baseNotes, ...strayInputs(config, range)],
  };
}

/** With no default branch the base is HEAD. In a clone of one branch that would pass every commit unseen. */
async function checkDefaultBase(range: Range, { base, staged }: ScoreOptions): Promise<string[]> {
  if (base !== undefined || staged || range.base.ref !== 'HEAD') return [];
  const remedy = 'Name the base with --base; in CI, also fetch it ("fetch-depth: 0").';
  if ((await changedPaths(range)).length > 0) return [`No default branch was found, so the base is HEAD. ${remedy}`];
  throw new UsageError(`No default branch was found, and nothing differs from HEAD. ${remedy}`);
}

/** Most ids name functions that this change does not affect, so only a file that is not there shows a slip. */
function strayInputs({ inputs }: Config, { root }: Range): string[] {
  return Object.keys(inputs)
    .filter((id) => id.startsWith('./') || !existsSync(join(root, id.slice(0, id.lastIndexOf('::')))))
    .map(
      (id) => `"inputs" names ${id}, which is no function's id. Give its file's path from the root, as in src/a.ts::f.`,
    );
}
