import type { Language } from '@confidence-scorer/input-generation';
import type { Verdict } from '../corpus/check.js';

export type Peer = 'tests' | 'fast-check' | 'hypothesis' | 'crosshair';

/** What an outside tool made of one mutant. `fault` says why it could not try. */
export interface Attempt {
  readonly killed: boolean;
  readonly witness?: string;
  readonly fault?: string;
}

/** Only the peers that were given the mutant. */
export type Attempts = Partial<Record<Peer, Attempt>>;

export interface MutantRow {
  readonly id: string;
  readonly library: string;
  readonly language: Language;
  readonly typed: boolean;
  readonly inClass: boolean;
  readonly operator: string;
  readonly original: string;
  readonly replacement: string;
  /** Some function `failed`. */
  readonly caught: boolean;
  readonly functions: readonly Verdict[];
  readonly peers: Attempts;
}
