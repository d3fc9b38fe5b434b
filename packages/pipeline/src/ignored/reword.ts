/** Joins the statuses of a run on real git-ignored files with the words of a run on masked copies. */
import { isDeepStrictEqual } from 'node:util';
import type { AffectedFunction } from '@confidence-scorer/diff-extraction';
import type { Counterexample, Difference, FunctionResult, RunnerResult } from '@confidence-scorer/differential-runner';
import { nameSome } from '../name-some.js';

export interface Pair {
  readonly real: FunctionResult;
  /** Absent where time ran out. */
  readonly masked: FunctionResult | undefined;
}

export const WITHHELD = 'withheld, as that could show a value from a git-ignored file';
const REMEDY = 'To see it, commit those of the files that hold no secret: a note names them.';
const HAS_STAND_INS = 'Its counterexample shows stand-ins in place of values from git-ignored files.';
const UNTESTABLE = { untestable: 'it rests on a value from a git-ignored file' };
/** The runner's own first words, which say what kind of obstacle it met. */
const OPENING =
  /^(import failed( on the head only)?|nondeterministic|no way to (build an input|call it from outside))(?=:)/;

export function noteMasked(paths: readonly string[]): string {
  return `The code was given files that git ignores: ${nameSome(paths)}. The statuses come from the real files, and all that is shown from copies whose values are masked.`;
}

/** Whether a run says anything of a function that the code could have shaped. A note may be about any function. */
export function hasWords({ id, base, head, fault }: AffectedFunction, { functions, notes }: RunnerResult): boolean {
  const ownerOf = (note: string): string => functions.find((one) => note.startsWith(`${one.id}: `))?.id ?? id;
  if (notes.some((note) => ownerOf(note) === id)) return true;
  const result = functions.find((one) => one.id === id);
  const ranOutOfTime = result?.status === 'skipped' && result.reason?.startsWith('out of time:') === true;
  const wasLoaded = base !== undefined && head !== undefined && fault === undefined && !ranOutOfTime;
  return wasLoaded && (result?.status !== 'passed' || result.notices.length > 0);
}

export function withoutWords(result: FunctionResult): FunctionResult {
  const { id, status, inputs, unreached, typesGuessed, brokenOnHead, backstop, advised } = result;
  const flags = { ...(brokenOnHead && { brokenOnHead }), ...(backstop && { backstop }), ...(advised && { advised }) };
  return {
    id,
    status,
    inputs,
    unreached,
    typesGuessed,
    ...flags,
    ...(result.strength && { strength: result.strength }),
    notices: [],
    counterexamples: [],
  };
}

const isAmong = <Item>(item: Item, items: readonly Item[]): boolean =>
  items.some((other) => isDeepStrictEqual(other, item));

/** The masked run's counterexamples that the real run did not find too. A mask may be their only cause. */
export function findDoubtful({ real, masked }: Pair): { id: string; input: unknown }[] {
  if (real.status !== 'failed') return [];
  return (masked?.counterexamples ?? [])
    .filter((one) => !isAmong(one, real.counterexamples))
    .map(({ through = real.id, input }) => ({ id: through, input }));
}

/** `confirmed` holds the inputs of the doubtful counterexamples that differ on the real files too. */
export function reword({ real, masked }: Pair, confirmed: ReadonlySet<unknown>): FunctionResult {
  if (isDeepStrictEqual(real, masked)) return real;
  const counterexamples = (masked?.counterexamples ?? []).flatMap((one): Counterexample[] => {
    if (isAmong(one, real.counterexamples)) return [one];
    return confirmed.has(one.input) ? [{ ...one, expected: UNTESTABLE }] : [];
  });
  const isAlike = masked?.status === real.status && masked.notices.length === real.notices.length;
  const notices = (masked?.notices ?? []).filter((notice) => isAlike || real.notices.includes(notice));
  if (notices.length < real.notices.length) notices.push(`It has a notice that is ${WITHHELD}.`);
  if (counterexamples.some(({ expected }) => expected === UNTESTABLE)) notices.push(HAS_STAND_INS);
  const reason = real.reason === undefined ? undefined : rewordReason({ real, masked }, counterexamples[0]);
  const { differences } = real;
  return {
    ...withoutWords(real),
    ...(reason !== undefined && { reason }),
    notices,
    counterexamples,
    ...(differences && { differences }),
  };
}

/** Its sentence may quote an input or an error, so it is the masked run's, or none. */
export function rewordDifference(real: Difference, masked: readonly Difference[]): Difference {
  const { summary = 'the versions differ', clues } = masked.find(({ id }) => id === real.id) ?? {};
  return { ...real, summary, clues: real.clues && { ...real.clues, knownCalls: clues?.knownCalls ?? [] } };
}

function rewordReason({ real, masked }: Pair, counterexample: Counterexample | undefined): string | undefined {
  if (counterexample) {
    const { through, reason } = counterexample;
    return through === undefined ? reason : `through ${through}, ${reason}`;
  }
  if (real.counterexamples.length > 0) return `the versions differ. The counterexample is ${WITHHELD}. ${REMEDY}`;
  if (masked?.reason === real.reason) return masked?.reason;
  const opening = OPENING.exec(real.reason ?? '')?.[0] ?? (real.status === 'failed' ? 'it fails' : 'no verdict');
  const hint = masked?.status === real.status ? `With masked values: ${masked.reason}` : REMEDY;
  return `${opening}: the reason is ${WITHHELD}. ${hint}`;
}
