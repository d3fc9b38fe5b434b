import { wayAmong } from '../compare/way.js';
import { byPlainness } from '../confirm/plainness.js';
import type { Judged } from '../search/trials.js';
import type { Footprints } from './footprints.js';
import { keyOf } from './identity.js';
import { movesClock } from './needless.js';

/**
 * `count` samples of as many kinds as there are, the plainest of each first. More follow where that would leave out a
 * way of differing, or an edit that ran when the versions differed in it.
 */
export function spread(
  footprints: Pick<Footprints, 'suspectsIn' | 'exitIn'>,
  samples: readonly Judged[],
  count: number,
): Judged[] {
  const seen = new Map<string, number>();
  const turnOf = (key: string): number => seen.set(key, (seen.get(key) ?? 0) + 1).get(key) ?? 0;
  const ranked = samples.toSorted(byPlainness).map((judged) => {
    const { trial, differences } = judged;
    const [way, suspects] = [wayAmong(differences), footprints.suspectsIn(trial)];
    const exit = footprints.exitIn(trial, suspects);
    const kind = [way?.key, movesClock(trial.input), keyOf(suspects), exit?.key].join(' ');
    const repeats = turnOf(`${kind} ${trial.base.path} ${trial.head.path}`);
    const pairs = way ? suspects.map(({ digest }) => `${way.key} ${digest}`) : [];
    return { judged, pairs, repeats, turn: turnOf(`${kind} ${repeats}`) };
  });
  ranked.sort((one, other) => one.repeats - other.repeats || one.turn - other.turn);
  const covered = new Set<string>();
  return ranked.flatMap(({ judged, pairs }, place) => {
    if (place >= Math.floor(count) && pairs.every((pair) => covered.has(pair))) return [];
    for (const pair of pairs) covered.add(pair);
    return [judged];
  });
}
