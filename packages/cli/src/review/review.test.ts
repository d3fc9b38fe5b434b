import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import type { Report } from '@confidence-scorer/report';
import { afterAll, beforeAll, beforeEach, expect, test } from '@jest/globals';
import { runProgram } from '../program.js';

const repo = mkdtempSync(join(tmpdir(), 'review-test-'));
const saved = join(repo, '.git', 'report.json');
afterAll(() => rmSync(repo, { recursive: true, force: true, maxRetries: 3 }));

const git = (...args: string[]) =>
  execFileSync('git', ['-c', 'user.name=T', '-c', 'user.email=t@example.com', '-c', 'commit.gpgsign=false', ...args], {
    cwd: repo,
    encoding: 'utf8',
  }).trim();

function commit(fee: string, tax: string): string {
  const define = (name: string, body: string) => `def ${name}(n: int) -> int:\n    return ${body}\n`;
  writeFileSync(join(repo, 'a.py'), define('fee', fee) + define('tax', tax));
  git('add', '-A');
  git('commit', '-q', '-m', 'Change');
  return git('rev-parse', 'HEAD');
}

async function cli(args: string[], typed = '') {
  let text = '';
  const output = { write: (chunk: string) => (text += chunk) };
  const streams = { stdout: output, stderr: output, openInput: () => Readable.from([typed]) };
  const session = { ...streams, env: { PATH: process.env['PATH'] }, signal: new AbortController().signal };
  return { code: await runProgram([...args, '--repo', repo], session), text };
}

async function score(base: string, ...flags: string[]): Promise<Report> {
  return JSON.parse(
    (await cli(['run', '--base', base, '--head', 'HEAD', '--effort', 'quick', '--format', 'json', ...flags])).text,
  );
}

const answers = () => (existsSync(join(repo, '.confidence')) ? readdirSync(join(repo, '.confidence')).sort() : []);

let [base, head] = ['', ''];
let report: Report;
let ids: string[];
beforeAll(async () => {
  git('init', '-q');
  base = commit('n + 1', 'n * 2');
  head = commit('n + 2', 'n * 3');
  report = await score(base, '--json-out', saved);
  ids = report.differences!.map(({ id }) => id);
});
beforeEach(() => {
  git('reset', '-q', '--hard', head);
  git('clean', '-q', '-f', '-d');
});

test('accepted answers count at once, then from a commit, and for no later change', async () => {
  const { code, text } = await cli(['review', saved], 'a\naccept\n');
  expect(text).toMatch(/Difference 1 of 2[^]*\+ +return n \+ 2[^]*2 accepted, 0 rejected, 0 undecided/);
  expect({ code, head: git('rev-parse', 'HEAD') }).toEqual({ code: 0, head });
  expect(await score(base)).toMatchObject({
    gate: 'passed',
    notes: [expect.stringContaining('once they are committed')],
  });

  git('add', '-A');
  git('commit', '-q', '-m', 'Accept');
  const inCi = await score(base);
  expect(inCi).toMatchObject({
    gate: 'passed',
    notes: [],
    differences: ids.map(() => ({ accepted: { through: 'review' } })),
  });
  expect(inCi.files?.flatMap(({ unchecked }) => unchecked)).toEqual([]);

  const reverted = commit('n + 1', 'n * 2');
  commit('n + 2', 'n * 3');
  expect(await score(reverted)).toMatchObject({ gate: 'failed', notes: [] });
});

test('a test rejects its difference, which then blocks whatever a trailer says, and is not asked about again', async () => {
  const { code, text } = await cli(['review', saved], 'what?\nt\ns\n');
  expect(text).toMatch(/decide later[^]*Wrote 1 test[^]*0 accepted, 1 rejected, 1 undecided/);
  expect({ code, answers: answers() }).toEqual({ code: 1, answers: [`${ids[0]}.rejected`] });
  expect(readFileSync(join(repo, 'tests/test_a_regression.py'), 'utf8')).toMatch(/assert (fee|tax)\(/);

  git('commit', '-q', '--allow-empty', '-m', 'Behavior-Change: a.py');
  const again = await cli(['review', '--base', base, '--head', 'HEAD', '--effort', 'quick']);
  expect(again).toEqual({ code: 1, text: expect.stringContaining('1 accepted, 1 rejected, 0 undecided. To change') });
});

test('a later answer replaces the earlier one, and the end of the input decides nothing', async () => {
  await cli(['review', saved], 'r\n');
  expect((await cli(['review', saved], 'a\n')).code).toBe(1);
  expect(answers()).toEqual([`${ids[0]}.accepted`]);
});

test('where only maintainers accept, it records no acceptance and says what they can do', async () => {
  writeFileSync(`${saved}.strict`, JSON.stringify({ ...report, run: { ...report.run, acceptsTrailers: false } }));
  const { code, text } = await cli(['review', `${saved}.strict`], 'a\na\n');
  expect(text).toContain(`/confidence accept ${ids.join(' ')}`);
  expect({ code, answers: answers() }).toEqual({ code: 1, answers: [] });
});
