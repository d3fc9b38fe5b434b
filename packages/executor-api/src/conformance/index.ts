/** What every executor does, as cases for any test runner. Each starts a real process. */
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { ErrorSnapshot, Outcome } from '../protocol/outcome.js';
import { Driver, type Subject } from './driver.js';

export type { Subject } from './driver.js';

type Case = readonly [title: string, source: keyof Subject['sources'], check: (driver: Driver) => Promise<void>];

const NO_ARGUMENTS = { args: [] };
const returned = (value: number) => ({ kind: 'returned', value });
const resultsOf = (outcomes: readonly Outcome[]) => outcomes.map(({ result }) => result);

/** By their JSON, as a test runner may have an `Object` of its own. */
function assertSame(actual: unknown, expected: unknown): void {
  assert.deepEqual(JSON.parse(JSON.stringify([actual])), JSON.parse(JSON.stringify([expected])));
}

async function loads(driver: Driver): Promise<void> {
  const reply = await driver.load();
  assert.equal(reply.type, 'loaded', JSON.stringify(reply));
  const [outcome] = await driver.run({ args: [1] });
  const sites = outcome?.features?.map((feature) => Math.floor(feature / 8));
  assert.ok(reply.probes.some(({ kind, site }) => kind === 'statement' && sites?.includes(site)));
}

async function describes(driver: Driver): Promise<void> {
  await driver.load();
  const { forms } = await driver.describe();
  const parameters = forms.flatMap((form) => form.parameters).map(({ name, origin }) => `${name}, ${origin}`);
  assertSame(parameters, ['n, declared']);
}

async function runs(driver: Driver): Promise<void> {
  await driver.load();
  assertSame(resultsOf(await driver.run({ args: [1] }, { args: [-4] }, { args: [21] })), [2, -8, 42].map(returned));
}

async function throws(driver: Driver): Promise<void> {
  await driver.load();
  const [result] = resultsOf(await driver.run(NO_ARGUMENTS));
  assert.equal(result?.kind, 'threw');
  const { $, message, classes } = result.error as ErrorSnapshot;
  assertSame([$, message, classes.length > 1, result.native ?? false], ['error', 'no', true, false]);
}

async function hangs(driver: Driver): Promise<void> {
  await driver.load();
  const outcomes = await driver.run({ args: [true] }, { args: [false] });
  assertSame(resultsOf(outcomes), [{ kind: 'hung', why: 'steps' }, returned(0)]);
}

async function writes(driver: Driver): Promise<void> {
  await driver.load(true);
  const effects = (await driver.run(NO_ARGUMENTS, NO_ARGUMENTS)).map((outcome) => outcome.effects);
  const path = effects[0]?.find((effect) => effect.kind === 'file')?.path;
  assert.match(path ?? '', /^(<root>\/)?out\.txt$/);
  const written = [{ kind: 'file', path, content: 'x' }];
  assertSame(effects, [written, written]);
}

async function needsCopy(driver: Driver): Promise<void> {
  await driver.load();
  assertSame(await driver.start(NO_ARGUMENTS), { type: 'needs-copy' });
  assert.ok(!existsSync(join(driver.root, 'out.txt')));
}

async function failsToLoad(driver: Driver): Promise<void> {
  const reply = await driver.load();
  assert.equal(reply.type, 'failed');
  assert.equal(reply.stage, 'load');
  assert.match(reply.reason, /not_installed/);
}

async function loadsAgain(driver: Driver): Promise<void> {
  const visit = async () => [await driver.load(), await driver.run({ args: [1] })] as const;
  const first = await visit();
  assertSame(resultsOf(first[1]), [returned(1)]);
  assertSame(await driver.release(), { type: 'released' });
  assertSame(await visit(), first);
}

async function leaves(driver: Driver): Promise<void> {
  await driver.load();
  assert.ok(await driver.hangUp());
}

const CASES: readonly Case[] = [
  ['loads a function, with probes that its outcomes name', 'doubles', loads],
  ['describes its parameters', 'doubles', describes],
  ['runs inputs in order', 'doubles', runs],
  ['reports what was thrown', 'throws', throws],
  ['ends an endless loop, and goes on', 'hangs', hangs],
  ['records a written file, and restores it for the next input', 'writes', writes],
  ['asks for a copy before it writes to a shared root', 'writes', needsCopy],
  ['names an import that failed', 'lacksImport', failsToLoad],
  ['is as a new process after a release', 'counts', loadsAgain],
  ['leaves when the engine hangs up', 'doubles', leaves],
];

/** Each case's title, and a function that rejects if the executor fails it. */
export function conformanceCases(subject: Subject): [title: string, run: () => Promise<void>][] {
  return CASES.map(([title, source, check]) => [
    title,
    async () => {
      const driver = new Driver(subject, subject.sources[source]);
      await check(driver).finally(() => driver.close());
    },
  ]);
}
