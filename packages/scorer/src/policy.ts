import type { Policy } from './types.js';

export const DEFAULT_POLICY: Policy = Object.freeze({
  passAt: 85,
  warnBelow: 65,
  failBelow: 40,
  hardFail: true,
  hardFailCap: 35,
  minCap: 50,
  failUnder: 0,
  failOnUnknown: false,
});

export function completePolicy(given: Partial<Policy>): Policy {
  const stated = Object.entries(given).filter(([, value]) => value !== undefined);
  const policy: Policy = { ...DEFAULT_POLICY, ...Object.fromEntries(stated) };
  for (const name of ['passAt', 'warnBelow', 'failBelow', 'hardFailCap', 'minCap', 'failUnder'] as const) {
    requireBetween(name, policy[name], 0, 100);
  }
  if (policy.failBelow > policy.warnBelow || policy.warnBelow > policy.passAt) {
    throw new RangeError('The thresholds are out of order: keep failBelow <= warnBelow <= passAt.');
  }
  return policy;
}

/** NaN is below no threshold, so it would pass every gate. */
export function requireBetween(name: string, value: number, least: number, most: number): void {
  if (typeof value === 'number' && value >= least && value <= most) return;
  throw new RangeError(`${name} must be a number from ${least} to ${most}, not ${String(value)}.`);
}
