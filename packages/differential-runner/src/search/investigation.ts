import type { DoubtName } from '../doubts/table.js';
import type { Judged } from './trials.js';

/** What a search needs of whoever looks into the differences that it meets. */
export interface Investigator {
  readonly findings: readonly unknown[];
  /** The doubts that have kept a difference from being a finding. */
  readonly doubted: ReadonlyMap<DoubtName, unknown>;
  /** It wants no more differences. */
  readonly satisfied: boolean;
  readonly wantsExotics: boolean;
  /** Gives those of the trials that differ in a way in which none has before. */
  examine(batch: readonly Judged[]): Promise<Judged[]>;
  review(): void;
}
