import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { assess, type Check, type Evidence, type Policy } from './index.js';

function checksOf(
  differential: number | null,
  semantic: number | null = null,
  reviewer: number | null = null,
): Check[] {
  return [
    { name: 'property_tests', weight: 0.4, score: differential },
    { name: 'semantic_diff', weight: 0.25, score: semantic },
    { name: 'second_reviewer', weight: 0.35, score: reviewer },
  ];
}

const halfDone = checksOf(100).map((check) => ({ ...check, completeness: 0.5 }));
const PUBLIC = { public: 1 };

test.each<[string, Evidence, Partial<Policy>, string]>([
  ['a clean differential check alone', { checks: checksOf(100) }, {}, '70 warn passed'],
  ['with the semantic diff too', { checks: checksOf(100, 100) }, {}, '82.5 warn passed'],
  ['all three', { checks: checksOf(100, 100, 100) }, {}, '100 pass passed'],
  ['half of the functions answered', { checks: halfDone }, {}, '60 manual passed'],
  ['a public counterexample', { checks: checksOf(0, 70, 75), differences: PUBLIC }, {}, '35 hard_fail failed'],
  [
    'the same without hard_fail',
    { checks: checksOf(0, 70, 75), differences: PUBLIC },
    { hardFail: false },
    '43.75 manual passed',
  ],
  ['an internal counterexample', { checks: checksOf(0), differences: { internal: 1 } }, {}, '0 fail failed'],
  ['opinions alone', { checks: checksOf(null, 0, 10) }, {}, '5.83 manual passed'],
  ['an accepted difference', { checks: checksOf(100, 100, 100), differences: { accepted: 1 } }, {}, '84 warn passed'],
  ['exactly at pass_at', { checks: checksOf(85, 85, 85) }, {}, '85 pass passed'],
  ['exactly at warn_below', { checks: checksOf(65) }, {}, '65 warn passed'],
  ['exactly at fail_below', { checks: checksOf(40), differences: { internal: 3 } }, {}, '40 manual passed'],
  ['exactly at --fail-under', { checks: checksOf(100) }, { failUnder: 70 }, '70 warn passed'],
  ['below --fail-under', { checks: checksOf(100) }, { failUnder: 71 }, '70 warn failed'],
  ['no score is not below --fail-under', { checks: checksOf(null) }, { failUnder: 50 }, 'null unknown passed'],
  ['nothing could be checked', { checks: checksOf(null) }, { failOnUnknown: true }, 'null unknown failed'],
  ['nothing to check', { checks: checksOf(null), affected: false }, { failOnUnknown: true }, 'null unknown passed'],
  [
    'a weight of 0 hides no counterexample',
    { checks: [{ name: 'a', weight: 0, score: 0 }], differences: PUBLIC },
    {},
    'null hard_fail failed',
  ],
  ['an undefined setting keeps its default', { checks: checksOf(100) }, { minCap: undefined }, '70 warn passed'],
])('%s', (_title, evidence, policy, expected) => {
  const { score, verdict, gate } = assess(evidence, policy);
  expect(`${score} ${verdict} ${gate}`).toBe(expected);
});

test('the arithmetic shows where the number came from', () => {
  expect(assess({ checks: checksOf(0, 70, 75), differences: PUBLIC }).arithmetic).toEqual({
    weighted: 43.75,
    coverage: 1,
    caps: [
      { kind: 'evidence', limit: 100, reason: '100% of the evidence was gathered' },
      { kind: 'hard_fail', limit: 35, reason: 'a public function has a counterexample' },
    ],
  });
});

test.each<[Partial<Check>, Partial<Policy>, string]>([
  [{ score: NaN }, {}, 'The score of "a" must be a number from 0 to 100, not NaN.'],
  [{ score: 101 }, {}, 'not 101'],
  [{ weight: -1 }, {}, 'The weight of "a"'],
  [{ completeness: 2 }, {}, 'The completeness of "a"'],
  [{}, { failUnder: NaN }, 'failUnder must be'],
  [{}, { passAt: 50 }, 'out of order'],
])('refuses %j %j', (check, policy, message) => {
  expect(() => assess({ checks: [{ name: 'a', weight: 1, score: 50, ...check }] }, policy)).toThrow(message);
});

describe('laws', () => {
  const percent = fc.double({ min: 0, max: 100, noNaN: true });
  const check = fc.record({
    name: fc.string(),
    weight: fc.nat(10),
    score: fc.option(percent),
    completeness: fc.double({ min: 0, max: 1, noNaN: true }),
  });
  const evidence = fc.record({
    checks: fc.array(check, { maxLength: 6 }),
    differences: fc.record({ public: fc.nat(1), internal: fc.nat(1), accepted: fc.nat(1) }),
  });
  const holds = (law: (given: Evidence) => void): void =>
    fc.assert(fc.property(evidence, law), { seed: 1, numRuns: 300 });
  const scoreWith = (given: Evidence, change: (check: Check) => Partial<Check>): number =>
    assess({ ...given, checks: given.checks.map((each) => ({ ...each, ...change(each) })) }).score ?? 0;

  test('the score lies between 0 and the best check', () =>
    holds((given) => {
      const score = assess(given).score ?? 0;
      expect(score).toBeGreaterThanOrEqual(0);
      expect(score).toBeLessThanOrEqual(Math.max(0, ...given.checks.map((each) => each.score ?? 0)) + 0.005);
    }));

  test('better or more complete results never lower it', () =>
    holds((given) => {
      const score = assess(given).score ?? 0;
      expect(scoreWith(given, (each) => ({ score: each.score && (each.score + 100) / 2 }))).toBeGreaterThanOrEqual(
        score,
      );
      expect(scoreWith(given, () => ({ completeness: 1 }))).toBeGreaterThanOrEqual(score);
    }));

  test('neither the order of the checks nor the scale of their weights matters', () =>
    holds((given) => {
      const other = scoreWith({ ...given, checks: given.checks.toReversed() }, ({ weight }) => ({
        weight: weight * 7,
      }));
      expect(other).toBeCloseTo(assess(given).score ?? 0, 1);
    }));

  test('a public counterexample always blocks, only a counterexample does, and an accepted one is no pass', () =>
    holds((given) => {
      const { gate, verdict } = assess(given);
      const { public: open, internal, accepted } = given.differences!;
      if (open) expect(gate).toBe('failed');
      if (!open && !internal) expect(gate).toBe('passed');
      if (accepted) expect(verdict).not.toBe('pass');
    }));
});
