import type { Outcome, RunRequest } from '@confidence-scorer/executor-api';
import type { Input } from '@confidence-scorer/input-generation';
import type { Target } from '../load/target.js';
import { enter, leave } from '../world/surroundings.js';
import { finishInput } from '../world/world.js';
import type { Task } from './event-loop.js';
import { runInput } from './trial.js';

/** Runs an input that has surroundings of its own. */
export function* runSurrounded(target: Target, input: Input, request: RunRequest): Task<Outcome> {
  const obstacle = enter(input.surroundings ?? []);
  try {
    if (obstacle === undefined) return yield* runInput(target, input, request);
    const outcome: Outcome = { result: { kind: 'unbuilt', reason: obstacle }, path: 0, features: [] };
    finishInput({ ...outcome });
    return outcome;
  } finally {
    leave();
  }
}
