import type { Side, Signature, SignatureRequest } from '@confidence-scorer/input-generation';
import type { Target, TargetVersion } from '../contract.js';
import type { ExecutorPair } from '../process/executor-pair.js';
import type { Probe } from '../protocol/messages.js';
import type { Sides } from '../sides.js';

/** A function that both revisions have. */
export type Comparable = Target & Sides<TargetVersion>;

export function isComparable(target: Target): target is Comparable {
  return target.base !== undefined && target.head !== undefined && target.fault === undefined;
}

export interface Loaded {
  /** Started, and the caller's to stop. */
  readonly pair: ExecutorPair;
  /** What both versions take. */
  readonly signature: Signature;
  readonly headSignature: Signature;
  /** Whether an old call still fits the head's parameters. */
  readonly fits: boolean;
  readonly probes: Sides<readonly Probe[]>;
  /** The code may iterate over a collection whose order follows the process's hash seed. */
  readonly hashOrder?: boolean;
}

/** All that the engine needs from a language. */
export interface LanguageSupport {
  /** `watch` names the files whose probes are wanted. Throws an `Obstacle` if the function cannot be loaded. */
  load(target: Comparable, watch: Sides<readonly string[]>, seed: number): Promise<Loaded>;
  dispose(): Promise<void>;
}

export function signatureRequest(target: Comparable, side: Side): SignatureRequest {
  const { file, name, kind, line, changes } = target[side];
  const changedLines = [...new Set(changes.map((change) => change.line))];
  return { file, name, kind, line, changedLines, mentionedIn: target.mentionedIn ?? [] };
}
