import type { SignatureRequest } from '@confidence-scorer/input-generation';
import type { Corpus } from '../../corpus/corpus.js';
import type { Library } from '../../corpus/libraries.js';
import type { Attempt, Attempts } from '../row.js';

export interface Setting {
  readonly corpus: Corpus;
  readonly libraries: readonly Library[];
  readonly python: string;
  readonly seed: number;
}

/** A mutant that is in the corpus's working tree. */
export interface Challenge {
  readonly library: Library;
  /** The public functions that the product ran for it. */
  readonly subjects: readonly SignatureRequest[];
  /** Whether the slow peer gets it too. */
  readonly slow: boolean;
}

export interface Peers {
  attempt(challenge: Challenge): Promise<Attempts>;
  stop(): void;
}

export async function firstKill(
  subjects: readonly SignatureRequest[],
  attempt: (subject: SignatureRequest) => Promise<Attempt>,
): Promise<Attempt> {
  let last: Attempt = { killed: false, fault: 'no public function reaches it' };
  for (const subject of subjects) if (!last.killed) last = await attempt(subject);
  return last;
}

/** Tests that fail without a mutant would kill every one. */
export async function requireGreenTests(
  libraries: readonly Library[],
  runTests: (library: Library) => Promise<Attempt>,
): Promise<void> {
  for (const library of libraries.filter(({ tests }) => tests)) {
    const { killed, witness, fault } = await runTests(library);
    if (killed || fault) throw new Error(`The tests of ${library.name} fail with no mutant: ${witness ?? fault}`);
  }
}
