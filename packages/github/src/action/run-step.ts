import { describeMachineFault, isUserError, UsageError } from '@confidence-scorer/pipeline';
import type { Runner } from './runner.js';

/** The steps of action.yml. Each is a process of its own, so that none holds a secret that it has no use for. */
const STEPS: Readonly<Record<string, (runner: Runner) => Promise<unknown>>> = {
  plan: async (runner) => (await import('./plan.js')).plan(runner),
  sandbox: async (runner) => (await import('./allow-sandbox.js')).allowSandbox(runner),
  score: async (runner) => (await import('./score.js')).score(runner),
  publish: async (runner) => (await import('./publish.js')).publish(runner),
};

/** Gives the exit code, as the command does: 1 for a failed gate, 2 for a fault. */
export async function runStep(name: string, runner: Runner): Promise<0 | 1 | 2> {
  try {
    const step = STEPS[name];
    if (!step) throw new UsageError(`There is no step "${name}". Give one of ${Object.keys(STEPS).join(', ')}.`);
    return (await step(runner)) === 'gate-failed' ? 1 : 0;
  } catch (error) {
    const known = isUserError(error) ? error.message : describeMachineFault(error);
    if (runner.signal?.aborted) runner.say('Cancelled.');
    else if (known !== undefined) runner.annotate('error', known);
    else runner.annotate('error', `confidence-score itself failed. Please report this.\n${(error as Error).stack}`);
    return 2;
  }
}
