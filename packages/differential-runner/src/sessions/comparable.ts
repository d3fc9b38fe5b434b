import type { Side, SignatureRequest } from '@confidence-scorer/input-generation';
import type { Target, TargetVersion } from '../contract.js';
import type { Sides } from '../sides.js';

/** A function that both revisions have. */
export type Comparable = Target & Sides<TargetVersion>;

export function isComparable(target: Target): target is Comparable {
  return target.base !== undefined && target.head !== undefined && target.fault === undefined;
}

export function signatureRequest(target: Comparable, side: Side): SignatureRequest {
  const { file, name, kind, line, changes, exposure } = target[side];
  const changedLines = [...new Set(changes.map((change) => change.line))];
  return { file, name, kind, line, exposure, changedLines, mentionedIn: target.mentionedIn ?? [] };
}

/** The name that calls use: its last one in the base, or for a constructor its class's. */
export function calledName({ base: { name, kind } }: Comparable): string {
  return name.split('.').at(kind === 'constructor' ? -2 : -1) ?? name;
}

/** It has callers, and the change edited every one. */
export function allCallersWereEdited({ callers = [] }: Target): boolean {
  return callers.length > 0 && callers.every(({ edited }) => edited);
}
