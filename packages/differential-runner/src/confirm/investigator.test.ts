import type { Outcome } from '@confidence-scorer/executor-api';
import type { Input, Signature } from '@confidence-scorer/input-generation';
import { expect, test } from '@jest/globals';
import { ProbeMap } from '../search/goals.js';
import { Trials } from '../search/trials.js';
import type { SessionPair } from '../sessions/session-pair.js';
import { targetOf } from '../testing/examinations.js';
import { hangs, returns, trialOf } from '../testing/outcomes.js';
import { object } from '../testing/snapshots.js';
import { Bystanders } from './bystanders.js';
import { Investigator } from './investigator.js';

/** What one version does with a number. The search runs in process 0. */
type Version = (n: number, process: number) => Outcome;

const SIGNATURE: Signature = {
  forms: [
    { access: 'call', parameters: [{ name: 'n', spec: { kind: 'floats' }, passing: 'position', origin: 'declared' }] },
  ],
  definitions: {},
  examples: [],
  constants: { numbers: [], strings: [], patterns: [] },
  caught: [],
};

function pairOf(base: Version, head: Version, process = 0): SessionPair {
  const numberIn = ({ args: [n] }: Input): number => (typeof n === 'number' ? n : NaN);
  const pair: Pick<SessionPair, 'run' | 'afresh' | 'stop' | 'interruptions'> = {
    interruptions: 0,
    run: async (inputs) =>
      inputs.map((input) => trialOf(base(numberIn(input), process), head(numberIn(input), process), input)),
    afresh: (index, work) => work(pairOf(base, head, index + 1)),
    stop: async () => undefined,
  };
  return pair as SessionPair;
}

async function investigate(head: Version, numbers: number[], base: Version = () => returns(0), strictInputs = false) {
  const trials = new Trials(targetOf('f'), pairOf(base, head), SIGNATURE, 1);
  const investigator = new Investigator(trials, {
    changedSites: [],
    bystanders: new Bystanders(new ProbeMap({ base: [], head: [] }), []),
    budget: { inputsFor: () => 100 },
    hashOrder: false,
    strictInputs,
  });
  for (const n of numbers)
    await investigator.examine(await trials.run([{ args: [Number.isNaN(n) ? { $: 'float', value: 'NaN' } : n] }]));
  const { findings, doubted } = investigator;
  return {
    found: findings.map(({ trial }) => trial.input.args),
    doubted: [...doubted.keys()],
    logged: [...trials.ledger.counts.keys()],
  };
}

test('a difference that holds still is a finding, and its like is none', async () => {
  expect(await investigate(() => returns(1), [7])).toEqual({ found: [[0]], doubted: [], logged: [] });
  expect(await investigate(() => returns(1), [7, 8])).toEqual({ found: [[0]], doubted: [], logged: [] });
});

test.each<[string, Version, number]>([
  ['exotic', (n) => returns(Number(Number.isNaN(n))), NaN],
  ['slow', (n) => (n > 1e6 ? hangs : returns(0)), 1e7],
  ['not-when-fresh', (_n, process) => returns(Number(process === 0)), 7],
  ['moving', (_n, process) => returns(process + 1), 7],
])('%s keeps a difference from being a finding', async (name, head, n) => {
  const { found, doubted, logged } = await investigate(head, [n]);
  expect([found, doubted, logged[0]]).toEqual([[], [name], name]);
});

test('an exotic input counts where inputs are strict', async () => {
  const { found, doubted } = await investigate((n) => returns(Number(Number.isNaN(n))), [NaN], undefined, true);
  expect([found.length, doubted]).toEqual([1, []]);
});

test('a new kind of difference is unexamined only once all tries are spent', async () => {
  const base: Version = (n) => returns(object({ [`field${Math.abs(Math.trunc(n))}`]: 0 }));
  const head: Version = (n, process) => returns(object({ [`field${Math.abs(Math.trunc(n))}`]: Number(process === 0) }));
  const doubtsAfter = async (count: number) => (await investigate(head, [...Array(count).keys()], base)).doubted;
  expect(await doubtsAfter(12)).toEqual(['not-when-fresh']);
  expect(await doubtsAfter(13)).toEqual(['not-when-fresh', 'unexamined']);
});
