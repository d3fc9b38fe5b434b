import type { Report } from '@confidence-scorer/report';

export const [BASE, HEAD, LATER] = ['a', 'b', 'c'].map((digit) => digit.repeat(40)) as [string, string, string];

/** A module whose `clamp` starts on line 7, after room for an edit that merges cleanly. */
export function prices(body: string, firstLines = '// Prices.'): Record<string, string> {
  const clamp = `export function clamp(cents: number): number {\n  return ${body};\n}\n`;
  return { 'prices.ts': `${firstLines}\n\n// In cents.\n\n// Never negative.\n\n${clamp}` };
}

export const ORIGINAL = 'Math.max(cents, 0)';
export const BROKEN = 'Math.max(cents, 1)';
export const REFACTORED = 'Math.max(0, cents)';

export function sampleReport(changes: Partial<Report> = {}): Report {
  return {
    schemaVersion: 1,
    score: null,
    verdict: 'unknown',
    gate: 'passed',
    warnings: [],
    notes: [],
    functions: [],
    causes: [],
    checks: [],
    arithmetic: { weighted: null, coverage: 0, caps: [] },
    policy: {
      ...{ passAt: 85, warnBelow: 65, failBelow: 40, minCap: 50 },
      ...{ hardFail: true, hardFailCap: 35, failUnder: 0, failOnUnknown: false },
    },
    run: {
      ...{ toolVersion: '0.1.0', seed: 1, effort: 'normal', acceptsTrailers: false, isolation: null, listed: true },
      base: { ref: 'main', commit: BASE },
      head: { kind: 'commit', ref: 'HEAD', commit: HEAD },
    },
    timings: { totalMilliseconds: 1 },
    ...changes,
  };
}
