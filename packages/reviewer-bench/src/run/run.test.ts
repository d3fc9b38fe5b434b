import { appendFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { execa } from 'execa';
import { faultWarnings } from '../metrics/faults.js';
import { buildReport } from '../metrics/report.js';
import type { Entry } from '../store/journal.js';
import { perfect, sampleBench, serveScripts } from '../testing/bench.js';
import type { AskProgress } from './ask-all.js';
import { runReviewers } from './run.js';

const BUILT = new URL('../../dist/index.js', import.meta.url).href;
const never = () => new Promise(() => undefined);
const untimed = async (dir: string) =>
  JSON.stringify(await buildReport(dir), (key, value) => (key === 'secondsPerFile' ? 0 : value));

test('a run that is killed halfway resumes, asks no answered question twice, and gives the same report', async () => {
  const [dir, whole] = [await sampleBench(), await sampleBench()];
  const { engines, requests } = await serveScripts({
    reviewer(seen) {
      if (requests.length !== 18) return seen.index % 3 ? perfect(seen) : [1];
      child.kill('SIGKILL');
      return never();
    },
  });
  const options = { dir, engines, env: {}, concurrency: 1 };
  const script = `await (await import(${JSON.stringify(BUILT)})).runReviewers(${JSON.stringify(options)})`;
  const child = execa(process.execPath, ['--input-type=module', '-e', script], { reject: false });
  expect(await child).toMatchObject({ isTerminated: true, stderr: '' });
  appendFileSync(join(dir, 'answers', readdirSync(join(dir, 'answers'))[0]!), '{"formatVersion":1,"eng');

  const progress: AskProgress[] = [];
  expect(await runReviewers({ ...options, onProgress: (one) => progress.push(one) })).toMatchObject({
    asked: 17,
    kept: 17,
  });
  expect(requests.filter(({ time }) => time > 1).map(({ prompt }) => prompt)).toEqual([requests[17]!.prompt]);
  expect([progress[0], progress.at(-1)]).toMatchObject([
    { done: 17, total: 34 },
    { done: 34, secondsLeft: 0 },
  ]);
  expect(progress[0]!.secondsLeft).toBeGreaterThan(0);
  await runReviewers({ ...options, dir: whole });
  expect(await untimed(dir)).toBe(await untimed(whole));
});

test('a timeout is a fault, and is asked again only on request', async () => {
  const dir = await sampleBench();
  let stalls = true;
  const { engines } = await serveScripts({ slow: (seen) => (stalls ? never() : perfect(seen)) });
  const options = { dir, engines, env: {}, limit: 2 };
  expect(await runReviewers({ ...options, timeoutSeconds: 0.05 })).toMatchObject({ asked: 2, faults: 2 });
  expect(await buildReport(dir)).toMatchObject({
    faults: [{ kind: 'timeout', count: 2 }],
    engines: [{ modes: [{ hits: null }, { hits: null }] }],
  });
  stalls = false;
  expect(await runReviewers(options)).toMatchObject({ asked: 0, faults: 2 });
  expect(await runReviewers({ ...options, retryFaults: true })).toMatchObject({ asked: 2, faults: 0 });
  expect((await buildReport(dir)).faults).toEqual([]);
});

test('no more questions are under way than allowed', async () => {
  let [open, most] = [0, 0];
  const { engines } = await serveScripts({
    async busy() {
      most = Math.max(most, ++open);
      await new Promise((resolve) => setTimeout(resolve, 10));
      open--;
      return [];
    },
  });
  await runReviewers({ dir: await sampleBench(), engines, env: {}, concurrency: 2, limit: 10 });
  expect(most).toBeLessThanOrEqual(2);
});

test.each([
  ['a hidden limit', [300_100, 300_900, 12_000, 301_500], ['failed 3 times after about 300 s']],
  ['scattered failures', [300_000, 200_000, 100_000], []],
  ['refusals', [3, 3, 3], []],
])('failures at one duration: %s', (_title, times, expected) => {
  const entries = times.map((milliseconds) => ({
    engine: { label: 'a' },
    text: '',
    fault: { kind: 'service' },
    milliseconds,
  }));
  expect(faultWarnings(entries as Entry[]).map(({ text }) => text.split('.')[0])).toEqual(expected);
});

test('refuses a missing key, and a label that stood for other settings', async () => {
  const options = { dir: await sampleBench(), env: {}, limit: 1 };
  const { engines } = await serveScripts({ perfect });
  const keyed = [{ ...engines[0]!, api_key_env: 'BENCH_KEY' }];
  await expect(runReviewers({ ...options, engines: keyed })).rejects.toThrow('BENCH_KEY is not set');
  await runReviewers({ ...options, engines });
  await expect(runReviewers({ ...options, engines: keyed, env: { BENCH_KEY: 'k' } })).rejects.toThrow('other settings');
});

test.each([
  [
    'a line added above',
    '"hole_0.js": "',
    '"hole_0.js": "\\n',
    /mutant-\w+-diff in hole_0.js .*not at its place on line 10/,
  ],
  [
    'another replacement',
    '"replacement": "-"',
    '"replacement": "("',
    /hole_0.js is refused, as its source or its edit/,
  ],
  ['a newer format', '"formatVersion": 1', '"formatVersion": 2', /has format 2/],
])('refuses cases with %s', async (_title, from, to, message) => {
  const dir = await sampleBench();
  const path = join(dir, 'cases.json');
  writeFileSync(path, readFileSync(path, 'utf8').replace(from, to));
  await expect(buildReport(dir)).rejects.toThrow(message);
});
