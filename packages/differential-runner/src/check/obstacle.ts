import type { Side } from '@confidence-scorer/input-generation';

/** Ends the check of one function; the run goes on. */
export class Obstacle extends Error {
  override readonly name = 'Obstacle';

  constructor(
    readonly stage: 'load' | 'reach' | 'describe' | 'contain',
    readonly side: Side,
    reason: string,
  ) {
    super(reason);
  }
}
