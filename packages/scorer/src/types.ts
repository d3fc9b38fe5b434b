/** One source of evidence. List those that did not run too: their weight is what the evidence cap misses. */
export interface Check {
  readonly name: string;
  /** Relative to the other checks'. */
  readonly weight: number;
  /** From 0 to 100, or null where the check did not run. */
  readonly score: number | null;
  /** The share of its work that got an answer, from 0 to 1. By default 1. */
  readonly completeness?: number;
}

export interface Evidence {
  readonly checks: readonly Check[];
  /** How many functions have a confirmed counterexample. `public` and `internal` leave out the accepted ones. */
  readonly differences?: { readonly public?: number; readonly internal?: number; readonly accepted?: number };
  /** Whether a module that loads on the base does not on the head. That fails the gate, whatever the policy. */
  readonly broken?: boolean;
  /** Whether source, or what it reads, changed in a way that can matter. By default true. */
  readonly affected?: boolean;
}

export interface Policy {
  readonly passAt: number;
  readonly warnBelow: number;
  readonly failBelow: number;
  /** Whether a public function's counterexample blocks whatever the score. */
  readonly hardFail: boolean;
  readonly hardFailCap: number;
  /** The highest score possible with next to no evidence. */
  readonly minCap: number;
  /** The gate also fails on a lower score. */
  readonly failUnder: number;
  /** The gate also fails when source or what it reads changed and there is no score. */
  readonly failOnUnknown: boolean;
}

export type Verdict = 'pass' | 'warn' | 'manual' | 'fail' | 'hard_fail' | 'unknown';

export interface Cap {
  readonly kind: 'evidence' | 'hard_fail' | 'accepted';
  readonly limit: number;
  readonly reason: string;
}

/** The score is the least of `weighted` and the caps' limits. */
export interface Arithmetic {
  /** The weighted mean of the checks that ran. */
  readonly weighted: number | null;
  /** The share of all weight that got an answer. */
  readonly coverage: number;
  readonly caps: Cap[];
}

export interface Assessment {
  readonly score: number | null;
  readonly verdict: Verdict;
  readonly gate: 'passed' | 'failed';
  /** Only for a gate that failed. */
  readonly gateReason?: string;
  readonly arithmetic: Arithmetic;
}
