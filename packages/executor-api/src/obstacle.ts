import type { Side } from '@confidence-scorer/input-generation';

/** Ends the check of one function; the run goes on. */
export class Obstacle extends Error {
  override readonly name = 'Obstacle';

  constructor(
    /** The language does not `start`, the module does not `load`, or nothing can `reach`, `serve`, `describe` or `contain` it. */
    readonly stage: 'start' | 'load' | 'reach' | 'serve' | 'describe' | 'contain',
    readonly side: Side,
    reason: string,
  ) {
    super(reason);
  }
}
