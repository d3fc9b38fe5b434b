import type { AskProgress, RunOptions } from '@confidence-scorer/reviewer-bench';
import type { Command } from 'commander';
import { numberFrom } from '../flags.js';
import { EXIT, type AddCommand } from '../session.js';
import { benchCommand, loadBench, say, withProgress } from './bench-shared.js';

interface AskFlags extends Pick<RunOptions, 'dir' | 'repeats' | 'concurrency' | 'retryFaults' | 'limit'> {
  readonly engine?: readonly string[];
  readonly engines?: string;
  readonly timeout?: number;
}

const positive = numberFrom(1, 100_000, 'whole number');

export const addAskCommands: AddCommand = (bench, session, finish) => {
  const askWith = (work: 'runReviewers' | 'runJudges') => async (flags: AskFlags) => {
    const { [work]: ask, parseEngine, readEngines } = await loadBench();
    const engines = [
      ...(flags.engines === undefined ? [] : await readEngines(flags.engines)),
      ...(flags.engine ?? []).map((text) => parseEngine(text, process.cwd())),
    ];
    const options = { ...flags, engines, timeoutSeconds: flags.timeout, env: session.env, signal: session.signal };
    const { asked, kept, faults, warnings } = await withProgress(session, (show) =>
      ask({ ...options, onProgress: (progress) => show(describeAsking(progress)) }),
    );
    say(session.stderr, ...warnings.map(({ engine, text }) => `warning: ${engine} ${text}`));
    const next = faults > 0 ? '"bench report" gives their causes.' : 'Next: "bench report".';
    say(session.stdout, `Asked: ${asked}. Kept from earlier runs: ${kept}. Faults: ${faults}. ${next}`);
    if (faults > 0 && faults === asked + kept) finish(EXIT.fault);
  };

  addAskFlags(benchCommand(bench, 'run', 'show the cases to reviewers; resumes where it stopped'), 1)
    .option('--limit <n>', 'take only the first n cases, a random sample', positive)
    .action(askWith('runReviewers'));
  addAskFlags(benchCommand(bench, 'judge', "have a model judge the reviewers' explanations"), 2).action(
    askWith('runJudges'),
  );
};

function addAskFlags(command: Command, repeats: number): Command {
  return command
    .option('--engine <engines...>', 'provider:model, claude[:model], codex[:model] or "command:program arguments"')
    .option('--engines <file>', 'a YAML list of engines, for further settings')
    .option('--repeats <n>', 'how often to ask each question', positive, repeats)
    .option('--concurrency <n>', 'questions at once (default: 4, or 1 with Ollama)', positive)
    .option('--timeout <seconds>', 'for one question (default: 1800)', numberFrom(0.001, 1_000_000, 'number'))
    .option('--retry-faults', 'ask again where an earlier run had a fault');
}

function describeAsking({ done, total, faults, secondsLeft }: AskProgress): string {
  const parts = [`Answered ${done}/${total}`, faults > 0 && `faults: ${faults}`];
  return [...parts, secondsLeft !== undefined && `about ${duration(secondsLeft)} left`].filter(Boolean).join(', ');
}

function duration(seconds: number): string {
  if (seconds < 90) return `${Math.ceil(seconds)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}
