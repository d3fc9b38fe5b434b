import { expect, test } from '@jest/globals';
import type { Attempts, MutantRow } from './row.js';
import { summarise } from './summary.js';

const [killed, missed] = [{ killed: true }, { killed: false }];

function row(status: 'failed' | 'passed' | 'inconclusive', peers: Attempts, notices: string[] = []): MutantRow {
  return {
    ...{ id: 'a.py:1#0', library: 'a', language: 'python', typed: true, inClass: false },
    ...{ operator: 'EqualityOperator', original: '<', replacement: '<=', caught: status === 'failed', peers },
    functions: [{ id: 'a.py::f', status, inputs: 1, notices }],
  };
}

const summary = summarise([
  row('failed', { hypothesis: killed, crosshair: missed }),
  row('failed', { hypothesis: missed, tests: missed }),
  row('passed', { hypothesis: missed, tests: killed }, ['Only the message differs.']),
  row('inconclusive', { hypothesis: killed }),
  row('passed', { hypothesis: missed, tests: missed }),
]);

test('a catch of our own does not make a mutant known killable', () => {
  expect(summary.all).toEqual({ mutants: 5, caught: 2, ofAll: 40, killable: 3, killableCaught: 1, ofKillable: 33.3 });
});

test('a notice and an inconclusive check are misses', () => {
  expect(summary.misses).toEqual({ 'passed with a notice': 1, inconclusive: 1 });
});

test('a peer is compared on the mutants that it was given', () => {
  expect(summary.peers).toMatchObject([
    { peer: 'fast-check', theirs: { mutants: 0, ofKillable: null } },
    { peer: 'hypothesis', theirs: { mutants: 5, ofKillable: 66.7 } },
    { peer: 'crosshair', theirs: { mutants: 1, ofKillable: 0 }, ours: { mutants: 1, ofKillable: 100 } },
  ]);
});
