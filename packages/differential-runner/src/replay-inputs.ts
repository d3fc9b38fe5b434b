import { type Input, readInput } from '@confidence-scorer/input-generation';
import { isHang } from './compare/difference.js';
import { Renderer } from './compare/render.js';
import { confirm } from './confirm/confirm.js';
import { hangSettings } from './confirm/hangs.js';
import type { RunnerOptions } from './contract.js';
import { DOUBTS } from './doubts/table.js';
import { isMachineFault } from './errors.js';
import { Trials } from './search/trials.js';
import { DEFAULT_SEED, deriveSeed } from './seeds.js';
import { type Comparable, isComparable } from './sessions/comparable.js';
import { inWorkshop, type Workshop } from './sessions/workshop.js';
import { describeDifference } from './verdict/counterexample.js';
import { incomparable, refusalOf } from './verdict/refusals.js';

type Shown = Pick<Replayed, 'before' | 'after'>;

export interface ReplayOptions extends RunnerOptions {
  /**
   * `id` names one of `functions`; `input` is a counterexample's, and is checked before use. Of several differences on one
   * input, the one that was `shown` is told again.
   */
  readonly trials: readonly { readonly id: string; readonly input: unknown; readonly shown?: Shown }[];
}

export interface Replayed {
  /** Undefined where the input could not be run; `reason` then says why. */
  readonly differs: boolean | undefined;
  readonly before?: string;
  readonly after?: string;
  readonly reason?: string;
  readonly where?: string;
}

/** Runs stored inputs on both revisions again, each in fresh processes. */
export function replayInputs(options: ReplayOptions): Promise<Replayed[]> {
  return inWorkshop(options, async (workshop) => {
    const results: Replayed[] = [];
    for (const trial of options.trials) {
      const target = options.functions.find(({ id }) => id === trial.id);
      const input = readInput(trial.input);
      if (!target) results.push(notRun('no such function was given'));
      else if (!isComparable(target)) results.push(notRun(incomparable(target).reason));
      else if (!input) results.push(notRun('its stored input is not valid'));
      else results.push(await replay(target, { input, shown: trial.shown }, options, workshop));
    }
    return results;
  });
}

function notRun(reason: string): Replayed {
  return { differs: undefined, reason };
}

interface Saved {
  readonly input: Input;
  readonly shown: Shown | undefined;
}

async function replay(target: Comparable, saved: Saved, options: RunnerOptions, workshop: Workshop): Promise<Replayed> {
  const seed = deriveSeed(options.seed ?? DEFAULT_SEED, target.id);
  try {
    const { pair, signature, hashOrder } = await (await workshop.loaderFor(target.language)).load(target);
    return await judgeAgain(new Trials(target, pair, signature, seed), saved, hashOrder).finally(() => pair.stop());
  } catch (error) {
    options.signal?.throwIfAborted();
    if (isMachineFault(error)) throw error;
    return notRun(refusalOf(error).reason);
  }
}

async function judgeAgain(trials: Trials, { input, shown }: Saved, hashOrder?: boolean): Promise<Replayed> {
  const { dialect } = trials;
  let [judged] = await trials.run([input]);
  if (judged?.dismissal === 'both-hang' && trials.allowHeavyCalls()) [judged] = await trials.run([input]);
  if (!judged) return notRun('the executor gave no answer');
  const render = new Renderer(dialect);
  const [before, after] = [render.result(judged.trial.base.result), render.result(judged.trial.head.result)];
  if (judged.dismissal) return notRun(`${DOUBTS[judged.dismissal].reason} (before: ${before}; after: ${after})`);
  if (judged.differences.length === 0) return { differs: false, before, after };

  const hang = judged.differences.some(isHang) ? hangSettings({ smallest: judged, minimal: true }, trials.steps) : {};
  if (!hang) return notRun(DOUBTS.slow.reason);
  const confirmation = await confirm(trials, input, { hashOrder, ...hang });
  const steady = confirmation.kind === 'confirmed' ? confirmation.judged.differences : [];
  const all = steady.map((difference) => describeDifference(difference, input, dialect));
  const told = all.find((one) => one.before === shown?.before && one.after === shown.after) ?? all[0];
  if (told) return { differs: true, ...told };
  return confirmation.kind === 'moving' ? notRun(DOUBTS.moving.reason) : { differs: false, before, after };
}
