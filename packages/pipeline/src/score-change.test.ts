// Python, because its executor runs from source: these tests need no build.
import { parseReport, renderBacktest, renderReport } from '@confidence-scorer/report';
import { describe, expect, test } from '@jest/globals';
import { backtest, mergeReports, replayReport, scoreChange, type CustomCheck, type Report } from './index.js';
import { Repository } from './testing/repository.js';

const define = (name: string, body: string): string => `def ${name}(n: int) -> int:\n    return ${body}\n`;
const statuses = ({ functions }: Report) => Object.fromEntries(functions.map(({ id, status }) => [id, status]));
const withoutTimings = ({ timings, ...report }: Report) => report;

const mixed = new Repository(
  { 'a.py': define('fee', 'n + 1') + define('total', 'fee(n) * 2'), 'b.py': define('twice', 'n * 2') },
  {
    'a.py': define('fee', 'n + 2') + define('total', 'fee(n) * 2'),
    'b.py': define('twice', 'n + n'),
    'c.py': define('fresh', 'n'),
  },
);
const notRun = { ...mixed.last, settings: { execute_changed_code: false } };

test('a difference blocks, and three shards merged give the same report', async () => {
  const whole = await scoreChange(mixed.last);
  expect(whole).toMatchObject({ score: 33.33, verdict: 'hard_fail', gate: 'failed' });
  expect(statuses(whole)).toEqual({
    'a.py::fee': 'failed',
    'a.py::total': 'failed',
    'b.py::twice': 'passed',
    'c.py::fresh': 'skipped',
  });
  expect(whole.functions[0]?.counterexample).toMatchObject({ call: 'fee(0)', before: '1', after: '2' });

  const shards = await Promise.all(
    [3, 1, 2].map((index) => scoreChange({ ...mixed.last, shard: { index, count: 3 } })),
  );
  const saved = await Promise.all(shards.map((shard) => parseReport(renderReport(shard, 'json'))));
  expect(shards.map(({ functions }) => functions.length)).toEqual([1, 2, 1]);
  expect(withoutTimings(mergeReports(saved))).toEqual(withoutTimings(whole));
});

test('a module that only stops loading has its functions listed, and no other module has', async () => {
  const [f, g] = [define('f', 'n'), define('_g', 'n')];
  const repository = new Repository(
    { 'imports.py': f + g, 'raises.py': f, 'loads.py': f, 'never.py': `import absent\n${f}` },
    {
      'imports.py': `import gone\n${f}${g}`,
      'raises.py': `${f}raise ValueError()\n`,
      'loads.py': `import os\n${f}`,
      'never.py': `import absent, os\n${f}`,
    },
  );
  const { functions, gate } = await scoreChange({ ...repository.last, settings: { hard_fail: { enabled: false } } });
  expect(gate).toBe('failed');
  expect(functions).toMatchObject(
    ['imports.py::_g', 'imports.py::f', 'raises.py::f'].map((id) => ({ id, status: 'failed', brokenOnHead: true })),
  );
});

test('a broken module is accepted only as such, merges from shards, and replays', async () => {
  const repository = new Repository(
    { 'a.py': define('fee', 'n + 1') + define('same', 'n'), 'b.py': 'SIZE = 1\n', 'c.py': define('twice', 'n * 2') },
    {
      'a.py': `${define('fee', 'n + 2')}${define('same', 'n')}oops\n`,
      'b.py': 'SIZE = (\n',
      'c.py': define('twice', 'n + n'),
    },
  );
  const options = { ...repository.last, accept: ['a.py::fee', 'b.py::<module>'] };
  const whole = await scoreChange(options);
  expect(whole.gateReason).toBe('a module no longer loads');
  expect(statuses(whole)).toEqual({
    'a.py::fee': 'failed',
    'a.py::same': 'failed',
    'b.py::<module>': 'accepted',
    'c.py::twice': 'passed',
  });
  const shards = await Promise.all([1, 2].map((index) => scoreChange({ ...options, shard: { index, count: 2 } })));
  expect(withoutTimings(mergeReports(shards))).toEqual(withoutTimings(whole));

  const replay = async () => (await replayReport(whole, { repo: repository.root, id: 'a.py::fee' })).counterexamples;
  expect(await replay()).toMatchObject([{ status: 'differs', after: expect.stringContaining('oops') }]);
  repository.write({ 'a.py': define('fee', 'n + 2') + define('same', 'n') });
  expect(await replay()).toMatchObject([{ status: 'agrees' }]);
});

test('to accept that a module no longer loads is not to accept a later edit of it', async () => {
  const broken = (body: string): string => `${define('fee', body)}${define('tax', 'n * 3')}oops\n`;
  const repository = new Repository(
    { 'a.py': define('fee', 'n + 1') + define('tax', 'n') },
    { 'a.py': broken('n + 2') },
  );
  const shards = await Promise.all(
    [1, 2].map((index) => scoreChange({ ...repository.last, shard: { index, count: 2 } })),
  );
  const [difference, ...others] = mergeReports(shards).differences ?? [];
  expect(others).toEqual([]);
  expect([difference?.function, ...(difference?.folded ?? [])].sort()).toEqual(['a.py::fee', 'a.py::tax']);

  const options = { repo: repository.root, base: 'HEAD~1', accept: [difference?.id ?? ''] };
  expect(await scoreChange(options)).toMatchObject({ gate: 'passed' });
  repository.write({ 'a.py': broken('n + 3') });
  expect(await scoreChange(options)).toMatchObject({ gate: 'failed' });
});

test.each([
  ['a constant that no function uses', { 'a.py': 'SIZE = 2\n' }, 'failed'],
  ['a file that only top-level code reads', { 'sizes.txt': '2' }, 'failed'],
  [
    'a comment, a test and a document',
    { 'a.py': 'SIZE = 1  # cm\n', 'test_a.py': 'x = 1', 'README.md': 'Hi' },
    'passed',
  ],
])('with failOnUnknown, a change to %s has its gate decided', async (_title, head, gate) => {
  const base = { 'a.py': 'SIZE = 1\n', 'b.py': 'SIZES = open("sizes.txt").read()\n', 'sizes.txt': '1' };
  expect(await scoreChange({ ...new Repository(base, head).last, failOnUnknown: true })).toMatchObject({ gate });
});

test('an import for types alone runs nothing', async () => {
  const [python, typescript] = [define('f', 'n'), 'export const f = (n: N) => n;'];
  const repository = new Repository(
    { 'a.py': `from typing import TYPE_CHECKING\n${python}`, 'b.ts': typescript },
    {
      'a.py': `from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    import gone\n${python}`,
      'b.ts': `import type { A } from 'a';\nimport { type B, N } from 'b';\n${typescript}`,
    },
  );
  expect(await scoreChange(repository.last)).toMatchObject({ functions: [], run: { isolation: null } });
});

test('a missing, repeated or foreign shard is refused', async () => {
  const shard = (index: number, seed = 1) => scoreChange({ ...notRun, seed, shard: { index, count: 2 } });
  const [one, two, foreign] = await Promise.all([shard(1), shard(2), shard(2, 9)]);
  expect(() => mergeReports([two])).toThrow('Shard 1/2 is missing');
  expect(() => mergeReports([one, one, two])).toThrow('Shard 1/2 is given twice');
  expect(() => mergeReports([one, foreign])).toThrow('from another run');
  expect(() => mergeReports([mergeReports([one, two])])).toThrow('is not a shard');
  expect(mergeReports([one, two], { failOnUnknown: true }).gate).toBe('failed');
  await expect(shard(3)).rejects.toThrow('There is no shard 3/2');
});

test('a trailer accepts a cause and keeps the counterexample', async () => {
  const repository = new Repository({ 'a.py': define('fee', 'n + 1') });
  const report = await scoreChange(
    repository.commit({ 'a.py': define('fee', 'n + 2') }, 'Raise\n\nBehavior-Change: a.py::fee').last,
  );
  expect(report).toMatchObject({
    score: 70,
    gate: 'passed',
    functions: [{ status: 'accepted', counterexample: { call: 'fee(0)' } }],
  });
});

test('past the limit edited functions come first, and the rest are listed', async () => {
  const report = await scoreChange({ ...mixed.last, settings: { limits: { max_functions_per_run: 2 } } });
  expect(statuses(report)).toMatchObject({ 'a.py::fee': 'failed', 'b.py::twice': 'passed', 'a.py::total': 'skipped' });
  expect(report.functions.at(-1)?.reason).toContain('limits.max_functions_per_run');
  expect(report.checks[0]?.completeness).toBeCloseTo(2 / 3);
});

test('setup, env and inputs reach the code', async () => {
  const source = (body: string) =>
    `import os, sys\nRATE = int(os.environ["RATE"]) + sys.booted\n${define('fee', body)}`;
  const settings =
    'setup: boot.py\nenv: { RATE: 2 }\ninputs:\n  a.py::fee:\n    specs: { n: { kind: integers, min_value: 0 } }';
  const base = {
    'confidence.yml': settings,
    'boot.py': 'import sys\nsys.booted = 1\n',
    'a.py': source('abs(n) * RATE'),
  };
  expect(statuses(await scoreChange(new Repository(base, { 'a.py': source('n * RATE') }).last))).toEqual({
    'a.py::fee': 'passed',
  });
});

test('inputs for a file that is not there get a note', async () => {
  const inputs = { 'a.py::fee': {}, 'src/a.py::fee': {} };
  const { notes } = await scoreChange({ ...notRun, settings: { ...notRun.settings, inputs } });
  expect(notes).toEqual([expect.stringContaining('names src/a.py::fee')]);
});

test('with execute_changed_code off, functions are listed and nothing passes', async () => {
  const report = await scoreChange(notRun);
  expect(report).toMatchObject({ score: null, verdict: 'unknown', run: { isolation: null } });
  expect(Object.values(statuses(report))).toEqual(['skipped', 'skipped', 'skipped', 'skipped']);
});

describe("a bot's own check", () => {
  const check = (run: CustomCheck['run']): CustomCheck[] => [{ name: 'size', weight: 1, run }];

  test('counts by its weight', async () => {
    const report = await scoreChange({
      ...notRun,
      checks: check(({ change }) => ({ score: 100 - change.files.length })),
    });
    expect(report).toMatchObject({ score: 75, arithmetic: { weighted: 97, coverage: 0.5 } });
  });

  test.each<[CustomCheck['run'], string]>([
    [() => Promise.reject(new Error('offline')), 'offline'],
    [() => ({ score: NaN }), 'not NaN'],
  ])('that gives no answer is a note, never a zero (%#)', async (run, note) => {
    expect(await scoreChange({ ...notRun, checks: check(run) })).toMatchObject({
      score: null,
      notes: [expect.stringContaining(note)],
    });
  });

  test('that never ends is cut short by the timeout', async () => {
    const report = await scoreChange({
      ...notRun,
      timeoutSeconds: 0.5,
      failOnUnknown: true,
      checks: check(() => new Promise(() => undefined)),
    });
    expect(report).toMatchObject({ gate: 'failed', warnings: [expect.stringContaining('--timeout')] });
  });
});

test('an abort rejects the run', async () => {
  const controller = new AbortController();
  const onProgress = ({ stage }: { stage: string }) =>
    stage === 'checking-out' && controller.abort(new Error('enough'));
  await expect(scoreChange({ ...mixed.last, signal: controller.signal, onProgress })).rejects.toThrow('enough');
});

test("backtest scores past commits with today's settings", async () => {
  const repository = new Repository(
    { 'a.py': define('fee', 'n + 1') + define('total', 'fee(n) * 2') },
    { 'a.py': define('fee', 'n + 2') + define('total', 'fee(n) * 2') },
    { 'README.md': 'Words', 'tests/test_a.py': define('test_fee', '1') },
  ).write({ 'confidence.yml': 'limits: { max_functions_per_run: 1 }' });
  const result = await backtest({ repo: repository.root, last: 5, sourceOnly: true, effort: 'quick' });
  expect(result).toMatchObject({
    blocked: 1,
    affected: { functions: 2, withVerdict: 1 },
    edited: { functions: 1, withVerdict: 1 },
    reasons: [{ status: 'skipped', reason: 'over the limit', functions: 1, edited: 0 }],
  });
  expect(renderBacktest(result, 'terminal')).toMatch(/^1 of 1 commit would have been blocked.*\(50%\).*fee\(0\)/s);
  expect(await backtest({ repo: repository.root, last: 1 })).toMatchObject({
    blocked: 0,
    commits: [{ report: { functions: [] } }],
  });
});

test('with no default branch, commits do not pass unseen', async () => {
  const repository = new Repository({ 'a.txt': '1' });
  repository.git('branch', '-m', 'topic');
  await expect(scoreChange({ repo: repository.root })).rejects.toThrow('No default branch was found');
  const { notes } = await scoreChange({ repo: repository.write({ 'a.txt': '2' }).root });
  expect(notes).toEqual([expect.stringContaining('the base is HEAD')]);
});
