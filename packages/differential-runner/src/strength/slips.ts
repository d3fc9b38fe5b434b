import { type Point, type Probe, SLIP_KINDS, type SlipKind } from '@confidence-scorer/executor-api';
import { order } from '../search/goals.js';

const MAX_SLIPS = 6;

export interface Slip {
  /** What a request names to switch it on. */
  readonly site: number;
  readonly kind: SlipKind;
  readonly line: number;
  /** The site of the counter that runs just before it. */
  readonly counter: number;
}

/** A few of one file's slips, on as many of these lines and of as many kinds as there are. */
export function chooseSlips(offered: readonly Probe[], lines: readonly number[], probes: readonly Probe[]): Slip[] {
  const chosen: Slip[] = [];
  const left = candidates(offered, lines, probes);
  const uses = (slip: Slip, part: 'line' | 'kind'): number => chosen.filter((one) => one[part] === slip[part]).length;
  // The subtler kinds come first, and say more about the inputs.
  const rank = ({ kind }: Slip): number => SLIP_KINDS.indexOf(kind);
  while (chosen.length < MAX_SLIPS && left.length > 0) {
    left.sort((a, b) => uses(a, 'line') - uses(b, 'line') || uses(a, 'kind') - uses(b, 'kind') || rank(a) - rank(b));
    chosen.push(...left.splice(0, 1));
  }
  return chosen;
}

function candidates(offered: readonly Probe[], lines: readonly number[], probes: readonly Probe[]): Slip[] {
  const innermostFirst = (a: Probe, b: Probe): number => order(b.start, a.start) || order(a.end, b.end);
  const counters = probes.filter(({ kind }) => kind !== 'comparison').sort(innermostFirst);
  const found = new Map<Probe, Slip>();
  for (const line of lines) {
    const around = offered.filter(({ start, end }) => start[0] <= line && line <= end[0]);
    // A statement that holds a whole callback is no slip of each line in it.
    const least = Math.min(...around.map(height));
    for (const slip of around.filter((one) => height(one) === least && !found.has(one))) {
      const counter = counters.find((probe) => holds(probe, slip.start, slip.end));
      if (counter && slip.slip) found.set(slip, { site: slip.site, kind: slip.slip, line, counter: counter.site });
    }
  }
  return [...found.values()];
}

const height = ({ start, end }: Probe): number => end[0] - start[0];

const holds = (probe: Probe, start: Point, end: Point): boolean =>
  order(probe.start, start) <= 0 && order(end, probe.end) <= 0;
