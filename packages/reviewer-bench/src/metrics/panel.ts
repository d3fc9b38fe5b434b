import { pairsOf, sum } from '../collections.js';
import { isHosted, type Engine, type HostedEngine } from '../engines/engine.js';
import type { Review } from '../run/answers.js';
import { MODES, type Mode } from '../store/cases.js';
import { byCase, flags, intersection, isHole, union, type Reviews, type Yield } from './marks.js';

const MAX_MEMBERS = 3;
/** Without a price on noise, the reviewer that flags every line would head the panel. */
export const NOISE_PER_HOLE = 5;

/** Two engines in one mode, over the cases that both answered. */
export interface PairMetrics {
  readonly engines: readonly [string, string];
  readonly mode: Mode;
  readonly holes: number;
  readonly onlyFirst: number;
  readonly onlySecond: number;
  readonly union: Yield;
  readonly intersection: Yield;
}

export interface Panel extends Yield {
  /** For `providers.second_reviewer`, the most useful first. */
  readonly members: readonly HostedEngine[];
}

/** A panel asks each member once, so only an engine's first answer to a case counts. */
function firstAnswers(reviews: readonly Review[], engines: readonly Engine[], mode: Mode): Reviews[] {
  const own = ({ label }: Engine) => reviews.filter((review) => review.engine === label && review.case.mode === mode);
  return byCase(engines.flatMap((engine) => byCase(own(engine)).map(([first]) => first)));
}

export function measurePairs(reviews: readonly Review[], engines: readonly Engine[]): PairMetrics[] {
  return MODES.flatMap((mode) =>
    pairsOf(engines).flatMap((pair) => {
      const cases = firstAnswers(reviews, pair, mode).filter(({ length }) => length === 2);
      const holes = cases.filter(([first]) => isHole(first.case));
      const onlyBy = ({ label }: Engine) =>
        sum(holes, (both) => both.every((one) => flags(one) === (one.engine === label)));
      if (cases.length === 0) return [];
      return {
        engines: [pair[0].label, pair[1].label] as const,
        mode,
        holes: holes.length,
        onlyFirst: onlyBy(pair[0]),
        onlySecond: onlyBy(pair[1]),
        union: union(cases),
        intersection: intersection(cases),
      };
    }),
  );
}

/** Adds the provider that brings most, for as long as one brings more than it costs. The panel sees diffs. */
export function choosePanel(reviews: readonly Review[], engines: readonly Engine[]): Panel {
  const worth = ({ holes, noise }: Yield) => holes * NOISE_PER_HOLE - noise;
  let panel: Panel = { members: [], holes: 0, noise: 0 };
  while (panel.members.length < MAX_MEMBERS) {
    const { members } = panel;
    const [best] = engines
      .filter(isHosted)
      .map((engine) => [...members, engine])
      .map((larger) => ({ members: larger, ...union(firstAnswers(reviews, larger, 'diff')) }))
      .sort((one, other) => worth(other) - worth(one));
    if (!best || worth(best) <= worth(panel)) break;
    panel = best;
  }
  return panel;
}
