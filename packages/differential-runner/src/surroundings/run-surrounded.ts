import { type Ask, Obstacle, type Outcome } from '@confidence-scorer/executor-api';
import { type Circumstance, type Input, keyOf, withSurroundings } from '@confidence-scorer/input-generation';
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
        return runTheOther(other, start, rest, settings, obstacleOf(error));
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
 * No deployment runs in surroundings in which its modules do not load, unless only the head is stopped by what the base
 * reads and works with. A check may also have moved between the import and the call: where the version that loads
 * refuses the call, the two agree.
 */
async function runTheOther(
  pair: SessionPair,
  start: readonly Circumstance[],
  inputs: readonly Input[],
  settings: RunSettings,
  { side, message }: Obstacle,
): Promise<Trial[]> {
  // The side that loaded has told its paths to nobody, and tells each only once.
  await pair.stop();
  const alone = await pair
    .runAlone(side === 'base' ? 'head' : 'base', inputs, settings)
    .catch((error: unknown) => void obstacleOf(error));
  const keys = new Set(start.map(keyOf));
  const reason = `the ${side} does not load in its surroundings: ${message}`;
  const unbuilt: Outcome = { result: { kind: 'unbuilt', reason }, path: 0, features: [] };
  return inputs.map((input, index) => {
    const trial = alone?.[index];
    const asks = trial?.base.asked?.filter((ask) => keys.has(keyOf(ask))) ?? [];
    if (trial && isFailure(trial.base.result) && asks.some(({ atLoad }) => !atLoad)) return trial;
    if (side === 'head' && trial?.base.result.kind === 'returned' && asks.length > 0) {
      return { ...trial, head: failureAtImport(message, asks) };
    }
    return { input, seed: settings.seed, base: unbuilt, head: unbuilt };
  });
}

function failureAtImport(told: string, asks: readonly Ask[]): Outcome {
  const [, name = 'Error', message = told] = /^(\w+): (.*)$/s.exec(told) ?? [];
  const error = { $: 'error', classes: [name], message: `${message} (as its module loads)`, entries: [] } as const;
  return {
    result: { kind: 'threw', error },
    asked: asks.map((ask) => ({ ...ask, atLoad: true })),
    path: 0,
    features: [],
  };
}
