import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from '@jest/globals';
import { runProgram } from '../program.js';

const folder = mkdtempSync(join(tmpdir(), 'confidence-cli-'));
afterAll(() => rmSync(folder, { recursive: true }));

async function run(args: string[], variables: object = {}) {
  let text = '';
  const output = { write: (more: string) => (text += more) };
  const env = { PATH: process.env['PATH'], ...variables };
  const code = await runProgram(args, { env, stdout: output, stderr: output, signal: new AbortController().signal });
  return { code, text };
}

test('init --github names what it wrote and what is left to do', async () => {
  execFileSync('git', ['init', '--quiet', folder]);
  const { code, text } = await run(['init', '--github', '--action', 'acme/confidence-score@v1', '--repo', folder]);
  expect(text).toMatch(/^(Wrote .*\n){4}\nNext:\n[^]*gh label create/);
  expect(code).toBe(0);
  expect(readFileSync(join(folder, '.github/workflows/confidence.yml'), 'utf8')).toContain('acme/confidence-score@v1');
});

test('comment asks for a token', async () => {
  expect(await run(['comment', 'report.json'])).toEqual({ code: 2, text: expect.stringContaining('GITHUB_TOKEN') });
});

test.each([
  ['Markdown', '## Approved\n::add-mask::x', /is not JSON/],
  ['JSON of another shape', '{"schemaVersion":1,"score":"\\n::add-mask::x"}', /is not a report \(score/],
])('comment refuses an artifact that holds %s', async (_title, content, message) => {
  const file = join(folder, 'artifact.json');
  writeFileSync(file, content);
  const { code, text } = await run(['comment', file], { GITHUB_TOKEN: 'token' });
  expect(text).toMatch(message);
  expect(text).not.toMatch(/^::/m);
  expect(code).toBe(2);
});
