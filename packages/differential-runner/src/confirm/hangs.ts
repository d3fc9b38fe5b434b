import type { Input } from '@confidence-scorer/input-generation';
import { hangIn } from '../compare/endings.js';
import { isRandom } from '../doubts/rules.js';
import type { Trial } from '../sessions/session-pair.js';
import type { ConfirmOptions } from './confirm.js';
import type { Shrunk } from './shrink.js';

/** Each seed takes a run of its own, so code that draws random numbers gets only this many times the steps. */
const STEP_FACTOR = 200;
const PATIENCE = 2.5;
/** A version that is merely slower gets all the steps that a call can have, and the time to take them. */
const LAST_CHANCE: ConfirmOptions = { steps: Infinity, patience: 2 * PATIENCE, processes: 1 };
/** The stack, the memory and the clock cannot be made far larger, so only a really small input convicts. */
const SMALL = 200;
const SMALL_FOR_STEPS = 100_000;

/** How to confirm that one version never ends; undefined where the input is too large for that to mean anything. */
export function hangSettings({ smallest, minimal }: Shrunk, steps: number): ConfirmOptions | undefined {
  const { trial } = smallest;
  const why = whyItHangs(trial);
  if (why === 'never-settles') return {};
  const limit = why === 'steps' && minimal ? SMALL_FOR_STEPS : SMALL;
  if (magnitude(trial.input) > limit) return undefined;
  const random = isRandom(trial);
  if (why === 'steps' && !random) return LAST_CHANCE;
  return { steps: steps * STEP_FACTOR, patience: PATIENCE, processes: why === 'clock' && !random ? 1 : undefined };
}

export function whyItHangs({ base, head }: Trial): string | undefined {
  return [base.result, head.result, ...(head.onResult ?? [])].map(hangIn).find(Boolean)?.why;
}

export function isSmall(input: Input): boolean {
  return magnitude(input) <= SMALL;
}

/** The largest number or length in a recipe. A tiny number counts by its inverse, since it may be a loop's step. */
function magnitude(value: unknown): number {
  if (typeof value === 'number') return value === 0 ? 0 : Math.max(Math.abs(value), 1 / Math.abs(value));
  if (typeof value === 'string') return /^-?\d+$/.test(value) ? Math.abs(Number(value)) : value.length;
  if (typeof value !== 'object' || value === null) return 0;
  const parts: unknown[] = Object.values(value);
  return parts.reduce((largest: number, part) => Math.max(largest, magnitude(part)), parts.length);
}
