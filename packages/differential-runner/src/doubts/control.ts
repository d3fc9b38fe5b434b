/** A function is not blamed for what differs without it too: a sequence of calls, or an argument as it was built. */
import { type Input, referencesOf } from '@confidence-scorer/input-generation';
import { type Difference, fingerprint, isIndirect, partOf } from '../compare/difference.js';
import { MAX_MISMATCHES } from '../compare/equality.js';
import type { Judgement } from './judge.js';

/** Whether the input has to run again with the call left out. */
export function needsControl(input: Input, differences: readonly Difference[]): boolean {
  if (differences.some((part) => showsLater(part, input))) return true;
  // Plain data starts out alike on both sides. What each revision's own code builds may not.
  return differences.some(isInArgument) && referencesOf({ args: input.args, kwargs: input.kwargs }).length > 0;
}

/** What is left of the differences. `anyway` are those of the control run, if it gave an answer. */
export function apartFromControl(
  input: Input,
  found: readonly Difference[],
  anyway: readonly Difference[] | undefined,
): Pick<Judgement, 'dismissal' | 'differences'> {
  const differsLater = anyway?.some((part) => !isInArgument(part)) ?? true;
  const direct = found.filter((part) => !differsLater || !showsLater(part, input));
  const asBuilt = anyway?.filter(isInArgument) ?? [];
  const [parts, prints] = [new Set(asBuilt.map(partOf)), new Set(asBuilt.map(fingerprint))];
  const differences = direct.filter((part) => !parts.has(partOf(part)));
  // The rest has agreed only if the call left alone the parts that differ as built.
  const mayHideMore = asBuilt.length >= MAX_MISMATCHES || direct.some((part) => !prints.has(fingerprint(part)));
  return differences.length === 0 && mayHideMore ? { differences, dismissal: 'diverged' } : { differences };
}

function showsLater(difference: Difference, input: Input): boolean {
  const isOnResult = 'area' in difference && difference.area === 'onResult';
  return input.receiver !== undefined && !isOnResult && isIndirect(difference, input);
}

function isInArgument(difference: Difference): boolean {
  return 'area' in difference && difference.area === 'argument';
}
