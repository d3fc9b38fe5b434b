import type { Outcome, Probe } from '@confidence-scorer/executor-api';
import type { Input, Signature } from '@confidence-scorer/input-generation';
import { expect, test } from '@jest/globals';
import type { RunnerOptions } from '../contract.js';
import { Budget } from '../search/budget.js';
import { Search } from '../search/search.js';
import { type Judged, Trials } from '../search/trials.js';
import type { Comparable } from '../sessions/comparable.js';
import type { SessionPair, Trial } from '../sessions/session-pair.js';
import type { RunSettings } from '../sessions/session.js';
import { Assay } from './assay.js';

const [STATEMENT, COMPARISON, SLIP] = [1, 2, 99];
const LIMIT = 7919;
const probe = (site: number, kind: Probe['kind']): Probe => ({ site, kind, file: 'm', start: [1, 0], end: [1, 9] });
const version = {
  file: 'm',
  name: 'f',
  kind: 'function',
  line: 1,
  endLine: 1,
  changes: [{ line: 1, column: 0 }],
} as const;
const TARGET: Comparable = {
  id: 'f',
  language: 'javascript',
  public: true,
  edited: true,
  base: version,
  head: version,
};
const SIGNATURE: Signature = {
  forms: [
    {
      access: 'call',
      parameters: [{ name: 'n', spec: { kind: 'integers' }, passing: 'position', origin: 'declared' }],
    },
  ],
  ...{ definitions: {}, examples: [], caught: [], constants: { numbers: [], strings: [], patterns: [] } },
};

/** The base is `n < LIMIT`, and the search has tried only small numbers. `memory` is the head's module state. */
async function assayOf(head: (n: number, slipped: boolean, memory: Set<string>) => boolean) {
  const memory = new Set<string>();
  const outcome = (n: number, value: boolean, trace = false): Outcome => ({
    ...{ result: { kind: 'returned', value }, path: 1, features: [STATEMENT * 8] },
    ...(trace && { comparisons: [[COMPARISON, '<', n, LIMIT]] }),
  });
  const run = async (inputs: readonly Input[], { seed, slip, trace }: RunSettings): Promise<Trial[]> =>
    inputs.map((input) => {
      const n = input.args[0] as number;
      return {
        input,
        seed,
        base: outcome(n, n < LIMIT, trace),
        head: outcome(n, head(n, slip === SLIP, memory), trace),
      };
    });
  const pair = { run, stop: async () => memory.clear(), interruptions: 0, subjects: { base: {} } };
  const accusing: Input[] = [];
  const examine = async (batch: readonly Judged[]): Promise<Judged[]> => {
    accusing.push(...batch.filter(({ differences }) => differences.length > 0).map(({ trial }) => trial.input));
    return [];
  };
  const investigator = {
    findings: [],
    doubted: new Map(),
    satisfied: false,
    wantsExotics: true,
    examine,
    review: () => undefined,
  };
  const [trials, budget] = [new Trials(TARGET, pair as unknown as SessionPair, SIGNATURE, 1), new Budget('javascript')];
  const search = new Search(
    trials,
    { goals: [], helperGoals: [], changedSites: [], priority: () => 1 },
    budget,
    investigator,
  );
  const probes = { base: [], head: [probe(STATEMENT, 'statement'), probe(COMPARISON, 'comparison')] };
  const slips = [{ ...probe(SLIP, 'slip'), slip: 'boundary' } as const];
  const assay = new Assay(trials, search, budget, { probes, slips }, {} as RunnerOptions);
  await search.runAlso([{ args: [1] }, { args: [2] }]);
  return { strength: await assay.measure(), accusing };
}

test('a slip that the known inputs miss is noticed once its line has been searched', async () => {
  const { strength, accusing } = await assayOf((n, slipped) => (slipped ? n <= LIMIT : n < LIMIT));
  expect([strength, accusing]).toEqual([{ tried: 1, noticed: 1, missed: [] }, []]);
});

test('a real difference on that line goes to the investigator', async () => {
  const { accusing } = await assayOf((n, slipped) => (slipped ? n < LIMIT : n <= LIMIT));
  expect(accusing).toEqual([{ args: [LIMIT] }]);
});

test('what a slip leaves in its module accuses nobody', async () => {
  const { accusing } = await assayOf((n, slipped, memory) => {
    if (slipped) memory.add('spoilt');
    return n > 2 && memory.has('spoilt') ? n >= LIMIT : n < LIMIT;
  });
  expect(accusing).toEqual([]);
});
