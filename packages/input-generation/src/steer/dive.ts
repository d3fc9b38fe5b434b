/**
 * Goes straight through a row of guards: it turns the last comparison that stood in the way, keeps the first input that
 * gets further, and goes on from there. A guard then costs a few inputs, where a look at all its boundaries costs dozens.
 */
import type { Kit } from '../generate/draw.js';
import { filtered, take } from '../model/lists.js';
import type { Comparison } from '../spec.js';
import type { Bench, Trial } from './bench.js';
import { outcomeOf } from './outcome.js';
import { proposerFor } from './proposals.js';

const TRIES_FOR_A_GUARD = 4;
const MAX_LOOKS = 24;
/** So many guards in a row may lead nowhere. */
const MAX_SETBACKS = 3;

export async function dive(kit: Kit, bench: Bench, start: Trial, priority: (site: number) => number): Promise<void> {
  const tried = new Set<string>();
  let at = start;
  for (let setbacks = 0; setbacks < MAX_SETBACKS && bench.left > 0;) {
    const comparisons = [...at.comparisons.values()];
    const guard = comparisons.findLast((one) => priority(one[0]) > 0 && mayBlock(one) && !tried.has(nameOf(one)));
    if (!guard) return;
    tried.add(nameOf(guard));
    const proposals = filtered(take(proposerFor(kit, at).proposer.propose(guard), MAX_LOOKS), (one) =>
      bench.isNew(one),
    );
    const inputs = [...take(proposals, TRIES_FOR_A_GUARD)];
    if (inputs.length === 0) continue;
    // A missing key is mostly mended by the first proposals, and a loop may ask for many.
    const early = guard[1] === 'in' ? furthest(at, guard, await bench.run(inputs.slice(0, 3))) : undefined;
    const further = early ?? furthest(at, guard, await bench.run(inputs));
    setbacks = further ? 0 : setbacks + 1;
    at = further ?? at;
  }
}

/** Equal sides may be what an order rejects, and text that splits may have too few fields. */
function mayBlock(comparison: Comparison): boolean {
  return outcomeOf(comparison) !== 'met' || /^[<>]|split/.test(comparison[1]);
}

/** A guard is tried again only where it seeks something else. */
function nameOf([site, op, left, right]: Comparison): string {
  return JSON.stringify([
    site,
    op === 'in' ? [left, right] : op === 'split' ? left : typeof right === 'string' ? right : null,
  ]);
}

function furthest(from: Trial, guard: Comparison, trials: readonly (Trial | undefined)[]): Trial | undefined {
  const [best] = trials
    .flatMap((trial) => (trial ? [{ trial, depth: depthOf(trial) + Number(asksOn(from, trial, guard)) }] : []))
    .sort((left, right) => right.depth - left.depth || misses(right.trial) - misses(left.trial));
  return best && best.depth > depthOf(from) ? best.trial : undefined;
}

/** Of two inputs that mend a key, the one that a loop goes on with is asked for the next. */
function misses({ comparisons }: Trial): number {
  return [...comparisons.values()].filter((one) => one[1] === 'in' && outcomeOf(one) !== 'met').length;
}

/** A place that it got to counts twice, and a comparison that it satisfied once. */
function depthOf({ comparisons }: Trial): number {
  const all = [...comparisons.values()];
  const sitesOf = (some: readonly Comparison[]) => new Set(some.map(([site]) => site)).size;
  return 2 * sitesOf(all) + sitesOf(all.filter((one) => outcomeOf(one) === 'met'));
}

/** Whether a key was added to the collection that lacked it. In a loop over keys, no new place shows that. */
function asksOn(from: Trial, to: Trial, guard: Comparison): boolean {
  if (guard[1] !== 'in') return false;
  const [site, , key, among] = guard;
  const holds = ({ comparisons }: Trial) =>
    [...comparisons.values()].some(
      (one) => one[0] === site && one[1] === 'in' && [key, ...among].every((it) => one[3].includes(it)),
    );
  return holds(to) && !holds(from);
}
