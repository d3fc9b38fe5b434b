import { type Input, keyOf, overlaid, requestOf, withSurroundings } from '@confidence-scorer/input-generation';
import type { Trial } from '../sessions/session-pair.js';

/** The input, with the variables that its modules were given so that they would load, as far as the code read them. */
export function withAllItNeeds({ input, base, head, startedIn = [] }: Trial): Input {
  const own = new Set(input.surroundings?.map(keyOf));
  const given = startedIn.filter((one) => !own.has(keyOf(one)));
  if (given.length === 0) return input;
  const asked = new Set([...(base.asked ?? []), ...(head.asked ?? [])].map(keyOf));
  // A library that takes the whole environment at once does not show which it needed.
  const isShown = startedIn.some((one) => one.kind === 'variable' && asked.has(keyOf(one)));
  const needed = isShown || requestOf(input) ? given.filter((one) => asked.has(keyOf(one))) : given;
  return withSurroundings(input, overlaid(needed, input.surroundings));
}
