import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { resolveRange } from '@confidence-scorer/diff-extraction';
import type { Backtest, BacktestCommit } from '@confidence-scorer/report';
import type { Config } from '../config/config.js';
import { CONFIG_NAMES, loadConfig } from '../config/load-config.js';
import { messageOf, UsageError } from '../errors.js';
import { git, hostOf, type Host } from '../host.js';
import type { Progress, ScoreOptions } from '../options.js';
import { scoreChange } from '../score-change.js';
import { summarise } from './summarise.js';

export interface BacktestOptions extends Omit<
  ScoreOptions,
  'base' | 'staged' | 'shard' | 'accept' | 'approvals' | 'description' | 'onProgress'
> {
  /** How many commits to score, back from `head` (by default `HEAD`) along first parents. */
  readonly last: number;
  /** Whether the model checks run too, for every commit. By default they do not. */
  readonly models?: boolean;
  /** Counts only commits that affect a function. */
  readonly sourceOnly?: boolean;
  readonly onProgress?: (progress: Progress & { readonly commit: string; readonly scored: number }) => void;
}

const SOURCE_FILES = ['js', 'jsx', 'mjs', 'cjs', 'ts', 'tsx', 'mts', 'cts', 'py'].map((extension) => `*.${extension}`);
const PAGE = 200;

/** Scores each recent commit against its parent. `timeoutSeconds` bounds each commit. */
export async function backtest(options: BacktestOptions): Promise<Backtest> {
  const started = performance.now();
  const { repo, head = 'HEAD', last, sourceOnly = false, models = false, env, signal, onProgress } = options;
  if (!Number.isInteger(last) || last < 1) throw new UsageError(`--last takes a whole number from 1, not ${last}.`);
  const range = await resolveRange({ repo, base: head, head, env, signal });
  // The question is what today's settings would have said, and old commits have none.
  const today = CONFIG_NAMES.map((name) => join(range.root, name)).find((path) => existsSync(path));
  const configFile = options.configFile ?? today;
  if (models && today && options.configFile === undefined) {
    refuseRedirection((await loadConfig(range, { configFile }, hostOf(options))).config, today);
  }

  const commits: BacktestCommit[] = [];
  for await (const { commit, subject } of history(range.root, range.head.commit, sourceOnly, hostOf(options))) {
    const outcome = await attempt({
      ...options,
      configFile,
      models,
      base: `${commit}~1`,
      head: commit,
      onProgress: (progress) => onProgress?.({ ...progress, commit, scored: commits.length }),
    });
    if (sourceOnly && outcome.report?.run.listed && outcome.report.functions.length === 0) continue;
    if (commits.push({ commit, subject, ...outcome }) === last) break;
  }
  const notes = ["Every commit ran with today's installed dependencies."];
  if (commits.length < last) {
    notes.push(
      `Only ${commits.length} such commits have a parent here. In a shallow clone, run "git fetch --unshallow".`,
    );
  }
  const timings = { totalMilliseconds: Math.round(performance.now() - started) };
  return { schemaVersion: 1, ...summarise(commits), notes, timings, commits };
}

/** The checked-out branch may be a stranger's, and its file must not decide where a key goes. */
function refuseRedirection({ providers }: Config, file: string): void {
  const { strategy_generation, semantic_diff, second_reviewer, announcements } = providers;
  const members = [strategy_generation, semantic_diff, second_reviewer, announcements].flat();
  if (members.some((member) => member && (member.base_url ?? member.api_key_env) !== undefined)) {
    throw new UsageError(`${file} sets "base_url" or "api_key_env". If you trust it, give it with --config.`);
  }
}

/** One commit's trouble does not cost the others' results. Wrong options would be wrong for them all. */
async function attempt(options: ScoreOptions): Promise<Pick<BacktestCommit, 'report' | 'fault'>> {
  try {
    return { report: await scoreChange(options) };
  } catch (error) {
    options.signal?.throwIfAborted();
    if (error instanceof UsageError || (error as Error).name === 'RunnerError') throw error;
    options.logger?.debug({ err: error, commit: options.head }, 'could not score the commit');
    return { fault: messageOf(error) };
  }
}

async function* history(
  root: string,
  head: string,
  sourceOnly: boolean,
  host: Host,
): AsyncGenerator<{ commit: string; subject: string }> {
  const query = ['rev-list', '--first-parent', '--min-parents=1', '--format=%x00%H %s', '--encoding=UTF-8', `-${PAGE}`];
  for (let skip = 0; ; skip += PAGE) {
    const listing = await git(
      [...query, `--skip=${skip}`, head, '--', ...(sourceOnly ? SOURCE_FILES : [])],
      root,
      host,
    );
    const entries = [...listing.toString().matchAll(/\0(\w+) (.*)/g)];
    yield* entries.map(([, commit = '', subject = '']) => ({ commit, subject }));
    if (entries.length < PAGE) return;
  }
}
