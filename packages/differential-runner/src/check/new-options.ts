import { createInputSource, type Input, type Signature } from '@confidence-scorer/input-generation';
import { shrink } from '../confirm/shrink.js';
import { sitesRun } from '../search/coverage.js';
import type { Goal } from '../search/goals.js';
import type { Search } from '../search/search.js';
import { Trials } from '../search/trials.js';
import { type HeadCode, liesBehindMixedCondition, newWords } from './mixed-conditions.js';

const SHRINK_INPUTS = 400;
/** Each costs a shrinking. */
const MAX_OPTIONS = 4;

/** Changed code that no call written for the base can run. */
export interface NewOption {
  readonly goals: readonly Goal[];
  /** A smallest call that runs it. */
  readonly input: Input;
}

export interface Widening {
  /** Those of the search that compared the versions. */
  readonly trials: Trials;
  readonly signatures: { readonly shared: Signature; readonly head: Signature };
  readonly missing: readonly Goal[];
  /** The sites that its valid inputs ran. */
  readonly reached: ReadonlySet<number>;
  readonly readHead: () => HeadCode;
  readonly searchWith: (trials: Trials) => Search;
}

/**
 * Runs the head alone on all that it takes, such as a new parameter, field or member of a union. Code that the shared
 * inputs never ran is put down to such an option where a call that runs it cannot be shrunk to one that the base takes.
 */
export async function findNewOptions({
  trials: compared,
  signatures,
  missing,
  reached,
  readHead,
  searchWith,
}: Widening): Promise<NewOption[]> {
  if (missing.length === 0 || missing.some(({ side, site }) => side === 'base' || reached.has(site))) return [];
  const { target, pair, seed } = compared;
  const { admits } = createInputSource(withoutGuesses(signatures.shared), { language: target.language, seed });
  // What is done with a result afterwards is no option of the call.
  const isOld = ({ onResult: _steps, ...call }: Input): boolean => admits(call);
  const trials = new Trials(target, pair, signatures.head, seed);
  trials.headOnly = true;
  const swept = [...trials.source.sweep()];
  // Where the base takes none of them, being refused by it says nothing about a call.
  if (swept.every(isOld) || !swept.some(isOld)) return [];

  const [code, fresh] = [readHead(), newWords(signatures.shared, signatures.head)];
  const unrun = code.probes.filter(({ site }) => missing.some((goal) => goal.site === site));
  if (unrun.some((probe) => liesBehindMixedCondition(probe, code, fresh))) return [];

  const search = searchWith(trials);
  await search.run();
  const options: NewOption[] = [];
  let left = missing;
  for (let goal = left[0]; goal && options.length < MAX_OPTIONS; goal = left[0]) {
    const option = await explain(goal, left, trials, search);
    if (!option || isOld(option.input)) break;
    options.push(option);
    left = left.filter((one) => !option.goals.includes(one));
  }
  return options;
}

async function explain(
  goal: Goal,
  all: readonly Goal[],
  trials: Trials,
  search: Search,
): Promise<NewOption | undefined> {
  const reaching = search.corpus.approaches.filter(({ sites }) => sites.includes(goal.site));
  const [shortest] = reaching
    .map(({ input }) => input)
    .sort((a, b) => JSON.stringify(a).length - JSON.stringify(b).length);
  const [start] = await trials.run(shortest ? [shortest] : []);
  if (!start) return undefined;
  const runs = ({ trial, dismissal }: typeof start): boolean => !dismissal && sitesRun(trial).has(goal.site);
  if (!runs(start)) return undefined;
  const { smallest, minimal } = await shrink(trials, start, (batch) => batch.filter(runs), SHRINK_INPUTS);
  const run = sitesRun(smallest.trial);
  return minimal ? { goals: all.filter(({ site }) => run.has(site)), input: smallest.trial.input } : undefined;
}

/** A guess at a type rules out no call that exists. */
function withoutGuesses(signature: Signature): Signature {
  const open = (_key: string, part: unknown): unknown =>
    typeof part === 'object' && part !== null && 'origin' in part && 'passing' in part && part.origin !== 'declared'
      ? { ...part, spec: { kind: 'anything' } }
      : part;
  return JSON.parse(JSON.stringify(signature), open) as Signature;
}
