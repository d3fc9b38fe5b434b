import { expect, test } from '@jest/globals';
import type { Probe } from '@confidence-scorer/executor-api';
import { missingGoals, ProbeMap } from './goals.js';

const probe = (site: number, start: Probe['start'], end: Probe['end'], rest: Partial<Probe> = {}): Probe => {
  return { site, file: 'a.ts', start, end, kind: 'statement', ...rest };
};
const [ENTRY, IF, THROW, RETURN, FALLBACK] = [0, 1, 2, 3, 4];
const PROBES = [
  probe(ENTRY, [1, 0], [6, 1]),
  probe(IF, [2, 2], [4, 3]),
  probe(THROW, [3, 4], [3, 30], { guard: true }),
  probe(RETURN, [5, 2], [5, 30]),
  probe(FALLBACK, [5, 20], [5, 29], { kind: 'operand' }),
];

function missing(changes: [number, number][], ran: number[], declared = true): number[] {
  const head = {
    file: 'a.ts',
    name: 'f',
    kind: 'function' as const,
    line: 1,
    endLine: 6,
    changes: changes.map(([line, column]) => ({ line, column })),
  };
  const goals = new ProbeMap({ base: [], head: PROBES }).goalsOf({
    id: 'a.ts::f',
    language: 'javascript',
    public: true,
    edited: true,
    head,
  });
  return missingGoals(goals, ({ site }) => ran.includes(site), declared).map(({ site }) => site);
}

test('entering a function does not run its changed statement', () => {
  expect(missing([[5, 9]], [ENTRY, IF])).toEqual([RETURN]);
});

test('a changed operand has run once its statement has', () => {
  expect([missing([[5, 20]], [ENTRY]), missing([[5, 20]], [ENTRY, RETURN])]).toEqual([[RETURN], []]);
});

test('a guard need not run, but the test in front of it must', () => {
  expect([missing([[3, 10]], [ENTRY]), missing([[3, 10]], [ENTRY, IF])]).toEqual([[IF], []]);
});

test('guessed types cannot rule out the whole of a change', () => {
  expect(missing([[3, 10]], [ENTRY, IF], false)).toEqual([THROW]);
  expect(
    missing(
      [
        [3, 10],
        [5, 2],
      ],
      [ENTRY, IF, RETURN],
      false,
    ),
  ).toEqual([]);
});
