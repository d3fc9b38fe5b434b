import { type Circumstance, type Input, withSurroundings } from '@confidence-scorer/input-generation';
import { wayAmong } from '../compare/way.js';
import type { Judged, Trials } from '../search/trials.js';

const isOfTime = ({ kind }: Circumstance): boolean => kind === 'zone' || kind === 'instant';

/** Whether it runs in another time zone, or on another date. */
export const movesClock = ({ surroundings = [] }: Input): boolean => surroundings.some(isOfTime);

export const isRepeated = ({ earlier = [] }: Input): boolean => earlier.length > 0;

/** Each sample without its earlier calls and its other clock, where it differs in the same way without them. */
export async function withoutNeedless(trials: Trials, samples: readonly Judged[]): Promise<Judged[]> {
  const single = await simplified(trials, samples, isRepeated, ({ earlier, ...input }) => input);
  return simplified(trials, single, movesClock, (input) =>
    withSurroundings(input, input.surroundings?.filter((one) => !isOfTime(one)) ?? []),
  );
}

async function simplified(
  trials: Trials,
  samples: readonly Judged[],
  applies: (input: Input) => boolean,
  simplify: (input: Input) => Input,
): Promise<Judged[]> {
  const chosen = samples.filter(({ trial }) => applies(trial.input));
  const simpler = await trials.run(chosen.map(({ trial }) => simplify(trial.input)));
  return samples.map((sample) => {
    const other = simpler[chosen.indexOf(sample)];
    return other && wayAmong(other.differences)?.key === wayAmong(sample.differences)?.key ? other : sample;
  });
}
