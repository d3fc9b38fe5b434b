import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Report } from '@confidence-scorer/report';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { runProgram } from '../program.js';

const repo = mkdtempSync(join(tmpdir(), 'replay-test-'));
const saved = join(repo, '.git', 'report.json');
afterAll(() => rmSync(repo, { recursive: true, force: true, maxRetries: 3 }));

function write(fee: string, tax: string): void {
  const define = (name: string, body: string) => (body ? `def ${name}(n: int) -> int:\n    return ${body}\n` : '');
  writeFileSync(join(repo, 'a.py'), define('fee', fee) + define('tax', tax));
}

async function cli(...args: string[]) {
  let text = '';
  const output = { write: (chunk: string) => (text += chunk) };
  const session = { stdout: output, stderr: output, env: process.env, signal: new AbortController().signal };
  return { code: await runProgram([...args, '--repo', repo], session), text };
}

beforeAll(async () => {
  const git = (...args: string[]) =>
    execFileSync('git', ['-c', 'user.name=T', '-c', 'user.email=t@example.com', ...args], { cwd: repo });
  write('n + 1', 'n * 2');
  git('init', '-q');
  git('add', '-A');
  git('commit', '-q', '--no-gpg-sign', '-m', 'Base');
  write('n + 2', 'n * 3');
  await cli('run', '--base', 'HEAD', '--effort', 'quick', '--json-out', saved);
});

test('says which counterexamples still differ, with their new values', async () => {
  write('n + 5', 'n + n');
  const { code, text } = await cli('replay', saved);
  expect(text).toContain('✗ a.py::fee still differs: the results differ\n    fee(0)\n    before  1\n    after   5\n');
  expect(text).toContain('✓ a.py::tax now agrees with the base');
  expect(code).toBe(1);
});

test('takes one function by its id, and passes an edit that was undone', async () => {
  write('n + 5', 'n * 2');
  const text = expect.stringMatching(/^✓ a.py::tax is no longer affected.*0 of 1/s);
  expect(await cli('replay', saved, 'a.py::tax')).toEqual({ code: 0, text });
  expect(await cli('replay', saved, 'b.py')).toEqual({ code: 2, text: expect.stringMatching(/such as .*a.py::fee/) });
});

test("gives JSON in the report's order, and an accepted difference does not count against the fix", async () => {
  write('n + 5', 'n + n');
  const report: Report = JSON.parse(readFileSync(saved, 'utf8'));
  const fee = report.differences!.find((one) => one.function === 'a.py::fee')!;
  fee.accepted = { through: 'flag' };
  writeFileSync(`${saved}.accepted`, JSON.stringify(report));
  const { code, text } = await cli('replay', `${saved}.accepted`, '--format', 'json');
  expect(JSON.parse(text).counterexamples).toMatchObject(
    report.differences!.map(({ id }) => ({ difference: id, status: id === fee.id ? 'differs' : 'agrees' })),
  );
  expect(code).toBe(0);
  expect(await cli('replay', saved, fee.id)).toEqual({ code: 1, text: expect.stringContaining('1 of 1') });
});

test('a report of 0.1.0, which lists no differences, is replayed by cause', async () => {
  write('n + 5', 'n + n');
  const isNew = (key: string): boolean => key === 'difference' || key === 'differences';
  const report = JSON.parse(readFileSync(saved, 'utf8'), (key, value) => (isNew(key) ? undefined : value));
  writeFileSync(`${saved}.old`, JSON.stringify(report));
  const { text } = await cli('replay', `${saved}.old`, '--format', 'json');
  expect(JSON.parse(text).counterexamples).toMatchObject([
    { difference: 'a.py::fee', status: 'differs' },
    { difference: 'a.py::tax', status: 'agrees' },
  ]);
});

test('a file that the configuration leaves out does not count as fixed', async () => {
  write('n + 5', 'n * 3');
  writeFileSync(`${saved}.yml`, 'exclude: [a.py]');
  const text = expect.stringContaining('a.py::fee could not be run: a.py is excluded');
  expect(await cli('replay', saved, '--config', `${saved}.yml`)).toEqual({ code: 2, text });
});

test('--emit-tests writes the saved counterexamples', async () => {
  const { text } = await cli('report', saved, '--emit-tests', join(repo, 'tests'));
  expect(text).toMatch(/Wrote 2 tests to .*test_a_regression\.py\./);
  expect(readFileSync(join(repo, 'tests/test_a_regression.py'), 'utf8')).toContain('assert fee(0) == 1');
});

test('a removed function and a damaged input do not count as fixed', async () => {
  write('n + 5', '');
  const report = JSON.parse(readFileSync(saved, 'utf8'));
  report.functions[0].counterexample = { ...report.functions[0].counterexample, input: 7, call: '\u001B[2J' };
  writeFileSync(`${saved}.damaged`, JSON.stringify(report));
  const { code, text } = await cli('replay', `${saved}.damaged`);
  expect(text).toMatch(/fee could not be run: its stored input is not valid\n +\\u001b/);
  expect(text).toContain('tax could not be run: removed');
  expect(code).toBe(2);
});
