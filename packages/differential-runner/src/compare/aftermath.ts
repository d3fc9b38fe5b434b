/** Compares what a call leaves behind it: in its arguments and its object in the end, on emitters, in its module. */
import type { Aftermath, Outcome } from '@confidence-scorer/executor-api';
import { sameValue } from './equality.js';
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
  // Endless timers are stopped by their number, which is no behaviour.
  if ((old.unfinished || now.unfinished) && base.waited !== head.waited) return;
  old.args?.forEach((value, index) =>
    findings.values(value, now.args?.[index], { area: 'argument', index }, { of: 'aftermath' }),
  );
  findings.values(old.given, now.given, STATE, { of: 'given' });
  findings.values(old.state, now.state, STATE, { of: 'aftermath' });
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
