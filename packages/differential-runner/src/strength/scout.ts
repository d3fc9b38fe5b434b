import type { Comparison, Input, InputSource } from '@confidence-scorer/input-generation';
import { isSharing } from '../compare/difference.js';
import { sitesRun } from '../search/coverage.js';
import { comparisonsOf } from '../search/guide.js';
import type { Trial } from '../sessions/session-pair.js';
import type { Bench } from './bench.js';
import type { Slip } from './slips.js';

/** So many inputs are steered from, and the steering gets this share of the inputs. The others are mutants of inputs. */
const STARTS = 2;
const STEERING_SHARE = 0.6;

export interface Sighting {
  /** New trials that ran the slip's line, and agreed. */
  readonly witnesses: Trial[];
  /** The versions may differ on these. */
  readonly suspects: Input[];
}

export interface Errand {
  readonly slip: Slip;
  /** Trials that ran its line. */
  readonly hosts: readonly Trial[];
  readonly priority: (site: number) => number;
  readonly mostInputs: number;
}

/** Searches around the line of a slip that was missed, since a real mistake there would have been missed too. */
export async function scout(errand: Errand, source: InputSource, bench: Bench): Promise<Sighting> {
  const { slip, priority, mostInputs } = errand;
  const hosts = errand.hosts.map(({ input }) => input);
  const sighting: Sighting = { witnesses: [], suspects: [] };
  let left = mostInputs;

  async function look(inputs: readonly Input[], trace = true): Promise<Comparison[][]> {
    const affordable = inputs.slice(0, bench.left > 0 ? left : 0);
    left -= affordable.length;
    const run = await bench.run(affordable, { trace });
    for (const trial of run) {
      if (!bench.judge(trial).differences.every(isSharing)) sighting.suspects.push(trial.input);
      else if (sitesRun(trial).has(slip.counter) && !bench.showsSlip(trial)) sighting.witnesses.push(trial);
    }
    return inputs.map((_, index) => (run[index] ? comparisonsOf(run[index]) : []));
  }

  for (const start of hosts.slice(0, STARTS)) {
    await source.steer(start, look, priority, Math.floor((mostInputs * STEERING_SHARE) / STARTS));
  }
  const pool = [...hosts, ...sighting.witnesses.map(({ input }) => input)];
  const mutants = Array.from({ length: left }, (_, index) => {
    const [input, other] = [pool[index % pool.length], pool.at(-1 - (index % pool.length))];
    return input && other ? [source.mutate(input, other)] : [];
  });
  await look(mutants.flat(), false);
  return sighting;
}
