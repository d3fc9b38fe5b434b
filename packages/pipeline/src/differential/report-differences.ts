import { createHash } from 'node:crypto';
import type { Change } from '@confidence-scorer/diff-extraction';
import { counterexamplesOf, type Difference, type FunctionReport } from '@confidence-scorer/report';
import type { Found } from '../acceptance/acceptance.js';
import { compareText } from '../text.js';
import type { DifferentialResult } from './differential-check.js';
import { errorIn, fileOf } from './loading-check.js';

/** The runner's differences, and one for each failure that it never saw, such as a module that no longer loads. */
export function reportDifferences({ functions, differences }: DifferentialResult, change: Change): Found {
  const failed = new Set(functions.filter(({ status }) => status === 'failed').map(({ id }) => id));
  const all = new Map<string, Difference>();
  for (const { causes, edits, folded, ...rest } of differences) {
    const [lead, ...others] = [rest.function, ...folded].filter((id) => failed.has(id));
    if (lead !== undefined)
      all.set(rest.id, { ...rest, function: lead, folded: others, causes: [...causes], edits: [...edits] });
  }
  const withIds = functions.map((entry) => {
    const isListed = entry.differences?.length && entry.differences.every((id) => all.has(id));
    if (entry.status !== 'failed' || isListed) return entry;
    const own = ownDifference(entry, change);
    const known = all.get(own.id);
    all.set(own.id, known ? { ...known, folded: [...known.folded, entry.id] } : own);
    const counterexample = entry.counterexample && { ...entry.counterexample, difference: own.id };
    const listed = entry.differences?.filter((id) => all.has(id)) ?? [];
    return { ...entry, ...(counterexample && { counterexample }), differences: [own.id, ...listed] };
  });
  return { functions: withIds, differences: [...all.values()] };
}

function ownDifference(entry: FunctionReport, change: Change): Difference {
  const { id, causes, reason = '', counterexample, brokenOnHead, head, base } = entry;
  const summary = counterexample?.reason ?? reason;
  // None of the module's functions has run, so to accept this must not be to accept their later edits.
  const edits = change.functions.filter((other) => fileOf(other) === fileOf(entry)).flatMap(({ edits = [] }) => edits);
  const digests = [...new Set(edits.map(({ digest }) => digest))].sort();
  const key = JSON.stringify([brokenOnHead ? [causes, errorIn(reason)] : [id, summary], digests]);
  const [file, line] = [(head ?? base)?.file, head?.changedLines[0] ?? head?.line ?? 1];
  return {
    id: createHash('sha256').update(key).digest('hex').slice(0, 12),
    summary,
    function: id,
    folded: [],
    causes,
    edits: file === undefined ? [] : [{ cause: causes[0] ?? id, file, line, endLine: line }],
    surprise: brokenOnHead ? Number.MAX_SAFE_INTEGER : 0,
    why: '',
  };
}

/** What blocks comes before what is accepted, and what nobody announced before the rest. */
export function inOrder(differences: readonly Difference[]): Difference[] {
  const rank = ({ accepted, rejected, announcement }: Difference): number =>
    accepted ? 3 : rejected ? 0 : announcement?.quote === undefined ? 1 : 2;
  return differences.toSorted(
    (one, other) => rank(one) - rank(other) || other.surprise - one.surprise || compareText(one.id, other.id),
  );
}

/** A function shows the counterexample of its likeliest accident, and never an accepted one while another blocks. */
export function leadWithFirst(entry: FunctionReport, ordered: readonly Difference[]): FunctionReport {
  const placeOf = (id: string | undefined): number => ordered.findIndex((difference) => difference.id === id);
  const [first, ...more] = counterexamplesOf(entry).sort(
    (one, other) => placeOf(one.difference) - placeOf(other.difference),
  );
  if (!first || first === entry.counterexample) return entry;
  const reason = first.through === undefined ? first.reason : `through ${first.through}, ${first.reason}`;
  return { ...entry, reason, counterexample: first, moreCounterexamples: more };
}
