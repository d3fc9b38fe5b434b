import { type Outcome, readReply } from '@confidence-scorer/executor-api';
import { expect, test } from '@jest/globals';
import { fingerprint } from '../compare/difference.js';
import { Renderer } from '../compare/render.js';
import { dialectOf } from '../languages.js';
import { anySnapshot, SEEDED } from '../testing/snapshots.js';
import { judge } from './judge.js';
import fc from 'fast-check';

const anyOutcome = fc.tuple(anySnapshot, anySnapshot).map(([value, other]): Outcome => ({
  result: { kind: 'returned', value },
  args: [other],
  later: [{ kind: 'threw', error: { $: 'error', classes: ['Error'], message: 'no', entries: [['code', other]] } }],
  calls: [{ name: 'save', role: 'effect', args: [value] }],
  effects: [{ kind: 'request', method: 'GET', url: '/', headers: [], body: other }],
  comparisons: [[1, '<', 1, 2]],
  path: 7,
  features: [8],
}));

/** The JSON with its `index`th part, in the order of writing, replaced. */
function damage(json: unknown, index: number, replacement: unknown): string {
  let count = 0;
  return JSON.stringify(json, (_key, value) => (count++ === index ? structuredClone(replacement) : value)) ?? '';
}

test('a well-formed reply is read whole', () => {
  const roundTrips = (outcome: Outcome) => {
    const reply = { type: 'outcomes', outcomes: [outcome] };
    expect(readReply(JSON.stringify(reply))).toEqual(reply);
  };
  fc.assert(fc.property(anyOutcome, roundTrips), SEEDED);
});

test('a damaged reply is refused, or is one that can be judged and shown', () => {
  const seen = { refused: 0, read: 0 };
  const junk = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.constant(undefined), anySnapshot);
  const survives = (outcome: Outcome, index: number, replacement: unknown) => {
    const reply = readReply(damage({ type: 'outcomes', outcomes: [outcome] }, index, replacement));
    seen[reply ? 'read' : 'refused']++;
    for (const head of reply?.type === 'outcomes' ? reply.outcomes : []) {
      judge({ base: outcome, head }, { dialect: dialectOf('python'), loose: false }).differences.forEach(fingerprint);
      new Renderer(dialectOf('python')).result(head.result);
    }
  };
  fc.assert(fc.property(anyOutcome, fc.nat(70), junk, survives), { ...SEEDED, numRuns: 3000 });
  expect(Math.min(seen.refused, seen.read)).toBeGreaterThan(300);
});

test('arbitrary text is refused', () => {
  fc.assert(
    fc.property(fc.oneof(fc.string({ unit: 'binary' }), fc.json()), (line) => readReply(line) === undefined),
    SEEDED,
  );
});

test('a value nested past the limit is refused', () => {
  const line = (depth: number) =>
    `{"type":"outcomes","outcomes":[{"path":0,"result":{"kind":"returned","value":${'['.repeat(depth)}${']'.repeat(depth)}}}]}`;
  expect([readReply(line(50))?.type, readReply(line(100_000))]).toEqual(['outcomes', undefined]);
});
