import type { Outcome, Result, Snapshot, StandInCall } from '@confidence-scorer/executor-api';
import type { Input } from '@confidence-scorer/input-generation';
import type { Typing } from '../doubts/typing.js';
import { dialectOf } from '../languages.js';
import type { Trial } from '../sessions/session-pair.js';
import { error } from './snapshots.js';

export const DECLARED: Typing = {
  dialect: dialectOf('javascript'),
  loose: false,
  guessed: false,
  unknown: false,
  partlyUnknown: false,
};

export const ends = (result: Result, rest: Partial<Outcome> = {}): Outcome => ({ result, path: 0, ...rest });
export const returns = (value: Snapshot, rest?: Partial<Outcome>) => ends({ kind: 'returned', value }, rest);
export const throws = (thrown: Snapshot, native = false) => ends({ kind: 'threw', error: thrown, native });
export const hangs = ends({ kind: 'hung', why: 'steps' });
export const crashes = throws(error('x is not a function', 'TypeError', 'Error'), true);

export const calling = (...calls: StandInCall[]) => returns(null, { calls });
export function call(name: string, role: StandInCall['role'], ...args: Snapshot[]): StandInCall {
  return { name, role, args };
}

export function trialOf(base: Outcome, head: Outcome, input: Input = { args: [1] }): Trial {
  return { input, seed: 1, base, head };
}
