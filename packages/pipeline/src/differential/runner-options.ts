import type { RunnerOptions } from '@confidence-scorer/differential-runner';
import { searchPathOf } from '../host.js';
import type { Job } from '../job.js';

/** What the configuration and the caller say about running code, whatever is run. */
export function runnerOptionsOf(job: Job): Omit<RunnerOptions, 'base' | 'head' | 'functions'> {
  const { config, options } = job;
  return {
    workingTree: job.range.root,
    python: job.python?.path,
    searchPath: searchPathOf(job.host.env),
    seed: job.seed,
    effort: job.effort,
    maxExamples: config.max_examples,
    strictInputs: config.strict_inputs,
    sandbox: config.sandbox,
    inputs: config.inputs,
    setup: config.setup,
    env: config.env,
    workers: options.workers,
    memoryMegabytes: config.limits.memory_megabytes,
    callTimeoutSeconds: config.limits.call_timeout_seconds,
    signal: options.signal,
    logger: options.logger,
  };
}
