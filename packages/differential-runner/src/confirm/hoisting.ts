/** Tells work that was moved out of a loop, and so fails before there is an item, from a new way to fail. */
import { hasTag, type Result } from '@confidence-scorer/executor-api';
import { sitesRun } from '../search/coverage.js';
import type { Judged, Trials } from '../search/trials.js';

export class Hoisting {
  private readonly excused = new Set<string>();

  constructor(
    private readonly trials: Trials,
    private readonly changedSites: readonly number[],
  ) {}

  /** Whether a trial that failed at the same place, with the same changed code run, proved to be hoisted. */
  isExcused(judged: Judged): boolean {
    return this.excused.size > 0 && this.excused.has(this.trailOf(judged));
  }

  excuse(judged: Judged): void {
    this.excused.add(this.trailOf(judged));
  }

  /** Alike for trials in which the head stopped at the same place, and the base got as far into the changed code. */
  private trailOf({ trial }: Judged): string {
    const run = sitesRun(trial);
    const inHead = [...run].filter((site) => site >= 0).sort((a, b) => a - b);
    return JSON.stringify([
      errorOf(trial.head.result)?.name,
      inHead,
      this.changedSites.filter((site) => run.has(site)),
    ]);
  }

  /**
   * Whether the head's error is one that the base throws too once a list has an item. The head has to throw it whatever
   * the items are: one that lost its guard against the empty list does not.
   */
  async explains({ trial }: Judged): Promise<boolean> {
    const { trials } = this;
    const error = errorOf(trial.head.result);
    if (!error || errorOf(trial.base.result)?.name === error.name || trials.target.entryPoint) return false;
    for (const inputs of trials.source.fillings(trial.input)) {
      const filled = (await trials.run(inputs, { seed: trial.seed }))
        .filter(({ dismissal }) => dismissal !== 'unbuilt')
        .map((one) => ({ old: errorOf(one.trial.base.result), now: errorOf(one.trial.head.result) }));
      const headIgnoresItems = filled.every(({ now }) => now?.name === error.name && now.message === error.message);
      // A type error's message quotes the code, which may be spelt anew.
      const baseThrowsIt = filled.some(({ old }) => old?.name === error.name && old.gist === error.gist);
      if (headIgnoresItems && baseThrowsIt) return true;
    }
    return false;
  }
}

function errorOf(result: Result): { name: string; message: string; gist: string } | undefined {
  if (result.kind !== 'threw' || !hasTag(result.error, 'error')) return undefined;
  const { classes, message } = result.error;
  return { name: classes[0] ?? '', message, gist: result.native ? message.replace(/^\S+(?= is not )/, '') : message };
}
