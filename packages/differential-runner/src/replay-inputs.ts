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

export interface ReplayOptions extends RunnerOptions {
  /** `id` names one of `functions`; `input` is a counterexample's, and is checked before use. */
  readonly trials: readonly { readonly id: string; readonly input: unknown }[];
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
      else results.push(await replay(target, input, options, workshop));
    }
    return results;
  });
}

function notRun(reason: string): Replayed {
  return { differs: undefined, reason };
}

async function replay(target: Comparable, input: Input, options: RunnerOptions, workshop: Workshop): Promise<Replayed> {
  const seed = deriveSeed(options.seed ?? DEFAULT_SEED, target.id);
  try {
    const { pair, signature, hashOrder } = await (await workshop.loaderFor(target.language)).load(target);
    return await judgeAgain(new Trials(target, pair, signature, seed), input, hashOrder).finally(() => pair.stop());
  } catch (error) {
    options.signal?.throwIfAborted();
    if (isMachineFault(error)) throw error;
    return notRun(refusalOf(error).reason);
  }
}

async function judgeAgain(trials: Trials, input: Input, hashOrder?: boolean): Promise<Replayed> {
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
  const [difference] = confirmation.kind === 'confirmed' ? confirmation.judged.differences : [];
  if (difference) return { differs: true, ...describeDifference(difference, input, dialect) };
  return confirmation.kind === 'moving' ? notRun(DOUBTS.moving.reason) : { differs: false, before, after };
}
