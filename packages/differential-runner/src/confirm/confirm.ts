import type { Input } from '@confidence-scorer/input-generation';
import { type Difference, fingerprint } from '../compare/difference.js';
import { isRandom } from '../doubts/rules.js';
import type { Judged, Trials } from '../search/trials.js';
import { deriveSeed } from '../seeds.js';
import type { RunSettings } from '../sessions/session.js';

export type Confirmation =
  /** `judged` keeps only the differences that held still. */
  | { readonly kind: 'confirmed'; readonly judged: Judged }
  | { readonly kind: 'moving' }
  /** Fresh processes show no difference. */
  | { readonly kind: 'gone' };

const PROCESSES = 2;
/** Two items come out in one order under half of all hash seeds, and each seed takes a process. */
const PROCESSES_FOR_HASH_ORDER = 12;
/** Likewise a coin falls alike twice in half of all runs. These seeds need no new process. */
const RANDOM_SEEDS = 16;

export interface ConfirmOptions extends Partial<Pick<RunSettings, 'steps' | 'patience'>> {
  /** The code may iterate over a collection whose order follows the process's hash seed. */
  readonly hashOrder?: boolean;
  readonly processes?: number;
}

/** Runs the input in fresh processes under several seeds. Only a part that holds still across them is a difference. */
export async function confirm(trials: Trials, input: Input, options: ConfirmOptions = {}): Promise<Confirmation> {
  const { hashOrder = false, processes: least = PROCESSES, ...settings } = options;
  const runs: Judged[] = [];
  let steady: readonly Difference[] = [];
  for (let index = 0, processes = least; index < processes; index++) {
    const fresh = await runAfresh(trials, input, index, settings);
    const [first = fresh[0]] = runs;
    if (!first || fresh.length === 0) return { kind: 'gone' };
    runs.push(...fresh);
    const prints = runs.map(({ differences }) => new Set(differences.map(fingerprint)));
    steady = first.differences.filter((difference) => prints.every((set) => set.has(fingerprint(difference))));
    if (steady.length === 0) return { kind: prints.some(({ size }) => size > 0) ? 'moving' : 'gone' };
    if (trials.dialect.hasHashOrder && (hashOrder || steady.some(isPermutation))) {
      // An ending or a missing call is seldom a matter of order, and a process for each seed is dear.
      if (steady.every((difference) => difference.kind !== 'ending' && difference.at))
        processes = PROCESSES_FOR_HASH_ORDER;
    }
  }
  const [first] = runs;
  return first ? { kind: 'confirmed', judged: { ...first, differences: steady } } : { kind: 'gone' };
}

function runAfresh(trials: Trials, input: Input, index: number, settings: Partial<RunSettings>): Promise<Judged[]> {
  const seed = deriveSeed(trials.seed, `confirm ${index}`);
  return trials.pair.afresh(index, async (pair) => {
    const runs = await trials.run([input], { ...settings, seed }, pair);
    if (index > 0 || !runs.some(({ trial }) => isRandom(trial))) return runs;
    for (let extra = 0; extra < RANDOM_SEEDS && pair.interruptions === 0; extra++) {
      runs.push(...(await trials.run([input], { ...settings, seed: deriveSeed(seed, extra) }, pair)));
    }
    return runs;
  });
}

function isPermutation(difference: Difference): boolean {
  if (difference.kind !== 'value') return false;
  const [base, head] = difference.whole.map((value) => [...JSON.stringify(value)].sort().join(''));
  return base === head;
}
