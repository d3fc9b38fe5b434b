import { Obstacle, type Outcome } from '@confidence-scorer/executor-api';
import { type Circumstance, type Input, withSurroundings } from '@confidence-scorer/input-generation';
import type { SessionPair, Trial } from '../sessions/session-pair.js';
import type { RunSettings } from '../sessions/session.js';
import { isFailure } from './impossible.js';

/**
 * Runs each input in processes that were started in its surroundings, but for those that `isLive` says a running process
 * sees change. The trials come in order, and end before the first input that gave none.
 */
export async function runSurrounded(
  pair: SessionPair,
  inputs: readonly Input[],
  isLive: (one: Circumstance) => boolean,
  settings: RunSettings,
): Promise<Trial[]> {
  const groups = new Map<string, { start: Circumstance[]; places: number[]; rest: Input[] }>();
  inputs.forEach((input, place) => {
    const all = input.surroundings ?? [];
    const start = all.filter((one) => !isLive(one));
    const key = JSON.stringify(start);
    const group = groups.get(key) ?? { start, places: [], rest: [] };
    groups.set(key, group);
    group.places.push(place);
    group.rest.push(start.length > 0 ? withSurroundings(input, all.filter(isLive)) : input);
  });
  const trials: (Trial | undefined)[] = inputs.map(() => undefined);
  for (const { start, places, rest } of groups.values()) {
    const found = await pair.within(start, (other) =>
      other.run(rest, settings).catch((error: unknown) => {
        if (other === pair) throw error;
        return runTheOther(other, rest, settings, obstacleOf(error));
      }),
    );
    places.forEach((place, index) => {
      const [trial, input] = [found[index], inputs[place]];
      trials[place] = trial && input && { ...trial, input };
    });
  }
  const end = trials.indexOf(undefined);
  return trials.slice(0, end === -1 ? undefined : end).filter((trial) => trial !== undefined);
}

function obstacleOf(error: unknown): Obstacle {
  if (error instanceof Obstacle) return error;
  throw error;
}

/**
 * No deployment runs in surroundings in which its modules do not load. But a check may have moved between the import and
 * the call: where the version that loads refuses the call, the two agree.
 */
async function runTheOther(
  pair: SessionPair,
  inputs: readonly Input[],
  settings: RunSettings,
  { side, message }: Obstacle,
): Promise<Trial[]> {
  // The side that loaded has told its paths to nobody, and tells each only once.
  await pair.stop();
  const alone = await pair
    .runAlone(side === 'base' ? 'head' : 'base', inputs, settings)
    .catch((error: unknown) => void obstacleOf(error));
  const reason = `the ${side} does not load in its surroundings: ${message}`;
  const outcome: Outcome = { result: { kind: 'unbuilt', reason }, path: 0, features: [] };
  return inputs.map((input, index) => {
    const trial = alone?.[index];
    return trial && isFailure(trial.base.result) ? trial : { input, seed: settings.seed, base: outcome, head: outcome };
  });
}
