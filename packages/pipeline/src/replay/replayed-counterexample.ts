import type { Replayed } from '@confidence-scorer/differential-runner';

export interface ReplayedCounterexample extends Omit<Replayed, 'differs'> {
  readonly id: string;
  readonly call: string;
  /** `unaffected`: neither the function nor anything that it uses differs from the base any more. */
  readonly status: 'differs' | 'agrees' | 'unaffected' | 'not-run';
}
