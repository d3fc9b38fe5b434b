/** The short list of what a change does: each distinct difference once, with the functions that pass it on beneath it. */
import { type Checked, wasRun } from '../check/examination.js';
import type { Relations } from '../check/relations.js';
import { Renderer } from '../compare/render.js';
import { accountsFor } from '../compare/way.js';
import type { Finding, Origin } from '../confirm/finding.js';
import { oddnessOf } from '../confirm/plainness.js';
import type { Counterexample, Difference, EditPlace, FunctionResult, RunnerResult, Target } from '../contract.js';
import { isWithin } from '../differences/edit-set.js';
import { idOf, keyOf, originOf } from '../differences/identity.js';
import { surpriseOf } from '../differences/surprise.js';
import { dialectOf } from '../languages.js';
import type { Comparable } from '../sessions/comparable.js';
import { printCall } from './counterexample.js';

/** A counterexample of a failed function. */
interface Shown {
  readonly owner: Target;
  /** The function that it calls. */
  readonly called: Comparable;
  readonly counterexample: Counterexample;
  readonly finding: Finding;
  readonly origin: Origin;
}

interface Entry {
  readonly id: string;
  readonly first: Shown;
  /** Those that have it as their own, and those that pass it on. */
  readonly all: Shown[];
}

const byText = (one: string, other: string): number => Number(one > other) - Number(one < other);

export function listDifferences(
  results: readonly FunctionResult[],
  relations: Relations,
  checks: ReadonlyMap<Target, Checked>,
): Pick<RunnerResult, 'functions' | 'differences'> {
  const shown = results.flatMap((result) => shownBy(result, relations, checks));
  const depths = new Map(shown.map(({ owner }) => [owner, 0]));
  for (const owner of depths.keys()) depths.set(owner, relations.helpers(owner).length);
  const distance = (one: Shown): number =>
    relations.targets.length * (ownsEdit(one) ? 0 : one.origin.way.isIndirect ? 2 : 1) + (depths.get(one.owner) ?? 0);
  const entries = new Map<string, Entry>();
  const homes = new Map<Counterexample, readonly Entry[]>();
  for (const one of shown.toSorted((a, b) => distance(a) - distance(b) || byText(a.owner.id, b.owner.id))) {
    const id = idOf(one.origin);
    const own = entries.get(id);
    const found = own ? [own] : passedOn(one, [...entries.values()], relations);
    const chosen = found.length > 0 ? found : [{ id, first: one, all: [] }];
    for (const entry of chosen) entries.set(entry.id, entry).get(entry.id)?.all.push(one);
    homes.set(one.counterexample, chosen);
  }

  const best = new Map([...entries.values()].map((entry) => [entry, bestOf(entry, homes)]));
  const showsOne = new Set([...best.values()].map(({ counterexample }) => counterexample));
  const functions = results.map((result) => {
    if (result.counterexamples.length === 0) return result;
    const idsOf = (one: Counterexample): string[] => homes.get(one)?.map(({ id }) => id) ?? [];
    const kept = new Map<string | undefined, Counterexample>();
    for (const one of result.counterexamples) {
      const [difference] = idsOf(one);
      if (!kept.has(difference) || showsOne.has(one)) kept.set(difference, { ...one, difference });
    }
    const counterexamples = [...kept.values()];
    const reason = result.reason === result.counterexamples[0]?.reason ? counterexamples[0]?.reason : result.reason;
    return { ...result, reason, counterexamples, differences: [...new Set(result.counterexamples.flatMap(idsOf))] };
  });
  const differences = [...best].map(([entry, one]) => toDifference(entry, one));
  return { functions, differences: differences.sort((a, b) => b.surprise - a.surprise || byText(a.id, b.id)) };
}

function shownBy(result: FunctionResult, relations: Relations, checks: ReadonlyMap<Target, Checked>): Shown[] {
  return result.counterexamples.flatMap((counterexample) => {
    const [owner, called] = [result.id, counterexample.through ?? result.id].map((id) =>
      relations.targets.find((target) => target.id === id),
    );
    const checked = called && checks.get(called);
    if (!owner || !wasRun(checked)) return [];
    const { target, findings, doubted } = checked;
    const finding = [...findings, ...doubted.values()].find(
      (one) => idOf(originOf(one, target)) === counterexample.difference,
    );
    return finding ? [{ owner, called: target, counterexample, finding, origin: originOf(finding, target) }] : [];
  });
}

function ownsEdit({ owner, origin, counterexample }: Shown): boolean {
  return counterexample.through === undefined && origin.edits.some(({ cause }) => cause === owner.id);
}

/** The differences of nearer functions that account for all its edits. A caller that newly fails does more than pass one on. */
function passedOn(one: Shown, entries: readonly Entry[], relations: Relations): Entry[] {
  const { edits, way, isCutShort } = one.origin;
  if (isCutShort) return [];
  const isBystander = !edits.some(({ cause }) => one.owner.causes?.includes(cause));
  const isNearer = (other: Shown): boolean => {
    if (other.owner === one.owner) return false;
    if (relations.callers(other.owner).includes(one.owner)) return true;
    // A function that merely shares a constant with it may have edits of its own in that difference.
    const isAccounted = isBystander || isWithin(other.origin.edits, edits);
    return isAccounted && !ownsEdit(one) && (ownsEdit(other) || way.isIndirect === true);
  };
  const near = entries.filter(
    ({ first, all }) => first.origin.edits.some((edit) => edits.includes(edit)) && all.some(isNearer),
  );
  const fitting = near.filter(({ first }) => accountsFor(first.origin.way, way));
  const sameEdits = fitting.filter(({ first }) => keyOf(first.origin.edits) === keyOf(edits));
  const sameWay = sameEdits.filter(({ first }) => first.origin.way.key === way.key);
  if (sameEdits.length > 0) return sameWay.length > 0 ? sameWay : sameEdits;
  return isWithin(
    edits,
    near.flatMap(({ first }) => first.origin.edits),
  )
    ? fitting
    : [];
}

/** A call that users can make says more than a helper's, if it surely shows the same thing and is as plain. */
function bestOf({ id, first, all }: Entry, homes: ReadonlyMap<Counterexample, readonly Entry[]>): Shown {
  const oddness = ({ finding }: Shown): number => oddnessOf(finding.trial.input);
  const isSame = (one: Shown): boolean => idOf(one.origin) === id && homes.get(one.counterexample)?.length === 1;
  const isFit = (one: Shown): boolean => one.origin.when !== undefined && oddness(one) <= oddness(first);
  return first.owner.public ? first : (all.find((one) => one.owner.public && isSame(one) && isFit(one)) ?? first);
}

function toDifference({ id, first, all }: Entry, best: Shown): Difference {
  const { edits, way, exit, isCutShort } = first.origin;
  const { when, knownCalls = [] } = best.origin;
  const causes = [...new Set(edits.map(({ cause }) => cause))];
  const render = new Renderer(dialectOf(best.owner.language));
  const calls = knownCalls.map(({ input, base }) => ({
    call: printCall(input, best.called),
    before: render.result(base.result),
  }));
  const suffix = isCutShort ? ', and perhaps more: the check was cut short' : exit ? `, on line ${exit.line}` : '';
  const places = edits.map(({ cause, file, line, endLine }): EditPlace => ({ cause, file, line, endLine }));
  const distinct = new Map(places.map((place) => [`${place.file} ${place.line} ${place.endLine}`, place]));
  return {
    id,
    causes: causes.toSorted((a, b) => Number(b === first.owner.id) - Number(a === first.owner.id)),
    edits: [...distinct.values()].sort((a, b) => byText(a.file, b.file) || a.line - b.line),
    summary: `${when ? `${when}: ` : ''}${way.words}${suffix}`,
    function: best.owner.id,
    folded: [...new Set(all.map(({ owner }) => owner.id))].filter((other) => other !== best.owner.id).sort(),
    ...surpriseOf(
      best.origin,
      best.finding.trial.input,
      all.some(({ owner }) => owner.public),
    ),
    clues: { digests: edits.map(({ digest }) => digest), knownCalls: calls },
  };
}
