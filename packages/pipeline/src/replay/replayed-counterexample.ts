import type { Replayed } from '@confidence-scorer/differential-runner';

export interface ReplayedCounterexample extends Omit<Replayed, 'differs'> {
  /** Its id. For a report of 0.1.0, which has none, the causes that accept it. */
  readonly difference: string;
  /** The report has it as intended. */
  readonly accepted?: boolean;
  /** The function's id. */
  readonly id: string;
  readonly call: string;
  /** `unaffected`: neither the function nor anything that it uses differs from the base any more. */
  readonly status: 'differs' | 'agrees' | 'unaffected' | 'not-run';
}

export type Outcome = Omit<ReplayedCounterexample, 'difference' | 'accepted' | 'id' | 'call'>;
