import { createModelClient, type CacheOptions, type ModelClient } from '@confidence-scorer/ai-checks';
import type { Deadline } from '../deadline.js';
import { resolveSetting, searchPathOf } from '../host.js';
import type { Job } from '../job.js';

export function openClient(job: Job, deadline: Deadline, onAnswer: () => void): ModelClient {
  const { config, options, host } = job;
  return createModelClient({
    env: host.env,
    cache: cacheOf(job),
    maxParallel: config.limits.max_parallel_ai_calls,
    timeoutSeconds: config.limits.ai_timeout_seconds,
    deadline: deadline.stop,
    signal: options.signal,
    logger: options.logger,
    onProgress: onAnswer,
  });
}

function cacheOf({ config, options, host, range }: Job): CacheOptions | undefined {
  const { enabled, directory, lifetime_hours: hours } = config.cache;
  if (!enabled || options.cache === false) return undefined;
  return {
    directory: directory && resolveSetting(directory, range.root, host.env),
    lifetimeSeconds: hours && hours * 3600,
    workingTree: range.root,
    async isExposed() {
      if (!config.execute_changed_code) return false;
      if (config.sandbox === 'off') return true;
      const { detectIsolation } = await import('@confidence-scorer/differential-runner');
      return (await detectIsolation({ searchPath: searchPathOf(host.env) })) === 'none';
    },
  };
}
