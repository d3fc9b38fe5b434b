import { type AffectedFunction, checkOut, extractChange, resolveRange } from '@confidence-scorer/diff-extraction';
import { compareFunctions, type FunctionResult } from '@confidence-scorer/differential-runner';
import type { Options } from '../shared/options.js';
import type { Corpus } from './corpus.js';

/** Running every caller of a library's helper would cost many times the rest. Another caller might excuse the helper. */
const PUBLIC_CALLERS = 2;

export interface Checked {
  readonly target: AffectedFunction;
  readonly result: FunctionResult;
}

export interface CheckOptions extends Pick<Options, 'seed' | 'workers' | 'callTimeout'> {
  readonly python: string;
  /** Which of the edited functions to check; by default all. */
  readonly choose?: (edited: readonly AffectedFunction[]) => Promise<readonly AffectedFunction[]>;
}

/** The product's differential check of the corpus's working tree, with its default settings. Only statuses count here. */
export async function check(corpus: Corpus, options: CheckOptions): Promise<Checked[]> {
  const { python, seed, workers, callTimeout, choose } = options;
  const range = await resolveRange({ repo: corpus.head, base: 'HEAD' });
  const affected = (await extractChange(range, { python })).functions.filter(({ base, head }) => base && head);
  const edited = affected.filter((target) => target.edited);
  const needed = new Set(((await choose?.(edited)) ?? edited).flatMap((target) => withCallers(target, affected)));
  const functions = affected.filter((target) => needed.has(target));
  if (functions.length === 0) return [];

  const checkouts = await checkOut(range, { only: { functions } });
  try {
    const { functions: results } = await compareFunctions({
      ...{ base: checkouts.base, head: checkouts.head, workingTree: range.root, functions },
      ...{ python, seed, workers, callTimeoutSeconds: callTimeout, searchPath: process.env.PATH },
      firstCounterexample: true,
    });
    return functions.flatMap((target, index) => (results[index] ? [{ target, result: results[index] }] : []));
  } finally {
    await checkouts.dispose();
  }
}

/** A function that is not public is judged through its public callers: here the nearest ones. */
function withCallers(target: AffectedFunction, affected: readonly AffectedFunction[]): AffectedFunction[] {
  if (target.public) return [target];
  const callers = affected.filter((other) => other.public && other.causes.includes(target.id));
  const isDirect = ({ id }: AffectedFunction): number => Number(target.callers.some((caller) => caller.id === id));
  callers.sort((one, other) => isDirect(other) - isDirect(one) || one.distance - other.distance);
  return [target, ...callers.slice(0, PUBLIC_CALLERS)];
}

/** What a saved row keeps of a function's result. */
export interface Verdict extends Pick<FunctionResult, 'id' | 'status' | 'reason' | 'inputs' | 'notices' | 'backstop'> {
  readonly counterexample?: string;
}

export function verdictOf({ result }: Checked): Verdict {
  const {
    id,
    status,
    reason,
    inputs,
    notices,
    backstop,
    counterexamples: [first],
  } = result;
  const counterexample = first && `${first.call} / ${first.before} / ${first.after}`;
  return { id, status, reason, inputs, notices, backstop, counterexample };
}
