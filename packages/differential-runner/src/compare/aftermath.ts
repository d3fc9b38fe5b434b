/** Compares what a call leaves behind it: in its arguments and its object in the end, on emitters, in its module. */
import type { Aftermath, Outcome } from '@confidence-scorer/executor-api';
import { sameValue } from './equality.js';
import type { Difference } from './difference.js';
import type { Findings } from './findings.js';

const STATE = { area: 'state', index: 0 } as const;

export function compareAftermath(base: Outcome, head: Outcome, findings: Findings): void {
  if (base.listeners?.length === head.listeners?.length) {
    base.listeners?.forEach((events, index) =>
      findings.values(events, head.listeners?.[index], STATE, { of: 'listeners' }),
    );
  }
  if ((!base.aftermath && !head.aftermath) || findings.differences.length > 0) return;
  const [old, now] = [aftermathOf(base), aftermathOf(head)];
  old.args?.forEach((value, index) =>
    findings.values(value, now.args?.[index], { area: 'argument', index }, { of: 'aftermath' }),
  );
  findings.values(old.given, now.given, STATE, { of: 'given' });
  findings.values(old.state, now.state, STATE, { of: 'aftermath' });
  // Timers are stopped by their number, which is no behaviour. What differs may only have been cut off.
  const stoppedApart = old.unfinished ? !now.unfinished || base.waited !== head.waited : now.unfinished;
  if (stoppedApart && findings.differences.splice(0).length > 0) findings.unknown ??= 'blind';
}

/** Whether one version lacks a call or an effect only because its timers were stopped, while the other's ran out. */
export function mayBeStillToCome(difference: Difference, base: Outcome, head: Outcome): boolean {
  if (difference.kind !== 'call' && difference.kind !== 'effect') return false;
  const [old, now] = [base, head].map(({ aftermath }) => aftermath?.unfinished === true);
  return old !== now && difference[old ? 'base' : 'head'] === undefined;
}

/** A version that left nothing to run is as it was last seen. Its arguments were seen before any steps. */
function aftermathOf({ aftermath, args, state, onResult, later }: Outcome): Aftermath {
  return { args: onResult || later ? undefined : args, state, ...aftermath };
}

/** False if the call changed some state that differed already, so that nothing can be said of what it did. */
export function compareModules(base: Outcome, head: Outcome, findings: Findings): boolean {
  let sharedStart = true;
  for (const old of base.module ?? []) {
    const now = head.module?.find(({ name }) => name === old.name);
    if (!now || (old.after === undefined && now.after === undefined)) continue;
    const [left, right] = [old, now].map(({ before, after }) => (after === undefined ? before : after));
    if (!sameValue(old.before, now.before, findings.dialect)) sharedStart = false;
    else findings.values(left, right, STATE, { of: 'module', view: old.name });
  }
  return sharedStart;
}
