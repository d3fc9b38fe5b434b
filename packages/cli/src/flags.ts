import type { GateOptions, ScoreOptions, Shard } from '@confidence-scorer/pipeline';
import { InvalidArgumentError, Option, type Command } from 'commander';
import type { Session } from './session.js';

export function numberFrom(least: number, most: number, kind: 'whole number' | 'number'): (text: string) => number {
  return (text) => {
    const value = /^-?\d*\.?\d+$/.test(text) ? Number(text) : NaN;
    if (value >= least && value <= most && (kind === 'number' || Number.isInteger(value))) return value;
    throw new InvalidArgumentError(`Give a ${kind} from ${least} to ${most}.`);
  };
}

export function parseShard(text: string): Shard {
  const [, index, count] = /^(\d+)\/(\d+)$/.exec(text) ?? [];
  if (index === undefined) throw new InvalidArgumentError('Give it as i/n, such as 1/3.');
  return { index: Number(index), count: Number(count) };
}

export function addRepoFlag(command: Command): Command {
  return command.option('--repo <dir>', 'any folder inside the repository', '.');
}

export function addGateFlags(command: Command): Command {
  return command
    .optionsGroup('Gate:')
    .option('--fail-under <score>', 'also fail on a lower score', numberFrom(0, 100, 'number'))
    .option('--fail-on-unknown', 'also fail when source or what it reads changed and nothing could be checked');
}

export interface CheckFlags extends GateOptions, Pick<ScoreOptions, 'repo' | 'seed' | 'effort' | 'workers' | 'cache'> {
  readonly config?: string;
  readonly timeout?: number;
  readonly debug?: boolean;
}

/** The flags of every command that scores. */
export function addCheckFlags(command: Command, timeoutHelp: string): Command {
  return command
    .optionsGroup('Search:')
    .option('--config <file>', 'the configuration to use in place of confidence.yml')
    .addOption(new Option('--effort <level>', 'how long to search').choices(['quick', 'normal', 'deep']))
    .option('--seed <n>', 'the seed of the search', numberFrom(0, Number.MAX_SAFE_INTEGER, 'whole number'))
    .option('--workers <n>', 'functions to check at once (default: by the cores)', numberFrom(1, 256, 'whole number'))
    .option('--timeout <seconds>', timeoutHelp, numberFrom(0.001, 1_000_000, 'number'))
    .option('--no-cache', "neither read nor store models' answers")
    .option('--debug', 'log to standard error');
}

export async function checkOptionsOf(flags: CheckFlags, { env, signal, stderr }: Session): Promise<ScoreOptions> {
  const {
    repo,
    seed,
    effort,
    workers,
    cache,
    failUnder,
    failOnUnknown,
    config: configFile,
    timeout: timeoutSeconds,
  } = flags;
  const logger = flags.debug ? (await import('./logger.js')).createLogger(stderr) : undefined;
  return {
    repo,
    seed,
    effort,
    workers,
    cache,
    failUnder,
    failOnUnknown,
    configFile,
    timeoutSeconds,
    env,
    signal,
    logger,
  };
}
