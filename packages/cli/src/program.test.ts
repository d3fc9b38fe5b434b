// The tests that start a process run the built command.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { afterAll, expect, test } from '@jest/globals';
import { runProgram } from './program.js';

const COMMAND = fileURLToPath(new URL('../bin/confidence-score.js', import.meta.url));
const folder = mkdtempSync(join(tmpdir(), 'cli-test-'));
afterAll(() => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));

/** The flags that check a staged edit of one Python function. */
function stagedEdit(name: string, before: string, after: string): string[] {
  const repo = join(folder, name);
  const git = (...args: string[]) =>
    execFileSync('git', ['-c', 'user.name=T', '-c', 'user.email=t@example.com', ...args], { cwd: repo });
  const stage = (body: string) => {
    writeFileSync(join(repo, 'a.py'), `def fee(n: int) -> int:\n    return ${body}\n`);
    git('add', '-A');
  };
  mkdirSync(repo);
  git('init', '-q');
  stage(before);
  git('commit', '-q', '--no-gpg-sign', '-m', 'Base');
  stage(after);
  return ['--repo', repo, '--staged', '--effort', 'quick'];
}

/** A developer's own keys would send these changes to a provider. */
const withoutKeys = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.endsWith('_API_KEY')));

async function run(args: string[], { isTTY = false, env = {} } = {}) {
  const text = { stdout: '', stderr: '' };
  const stream = (name: keyof typeof text) => ({ isTTY, write: (chunk: string) => (text[name] += chunk) });
  const session = { stdout: stream('stdout'), stderr: stream('stderr'), signal: new AbortController().signal };
  const settings = { TERM: 'xterm', NO_COLOR: undefined, FORCE_COLOR: undefined, ...env };
  const code = await runProgram(args, { ...session, env: { ...withoutKeys, ...settings } });
  return { code, ...text };
}

const changed = stagedEdit('changed', 'n + 1', 'n + 2');
/** More work in one built-in call than any machine gets through, and no step for a budget to count. */
const endless = stagedEdit('endless', 'sum(range(10**15))', 'sum(range(10**15 + 1))');

test('one run writes several reports, and a saved one renders the same again', async () => {
  const [json, markdown] = [join(folder, 'r.json'), join(folder, 'r.md')];
  const first = await run(['run', ...changed, '--json-out', json, '--markdown-out', markdown]);
  expect(first).toEqual({ code: 1, stderr: '', stdout: expect.stringMatching(/^HARD FAIL.*fee\(0\)/s) });
  expect(await run(['report', json])).toEqual({ ...first, code: 0 });
  writeFileSync(json, `\uFEFF${readFileSync(json, 'utf8')}`, 'utf16le');
  expect((await run(['report', json, '--format', 'markdown'])).stdout).toBe(readFileSync(markdown, 'utf8'));
  expect((await run(['report', json], { isTTY: true })).stdout).toContain('\u001B[');
  expect((await run(['report', json], { isTTY: true, env: { NO_COLOR: '1' } })).stdout).toBe(first.stdout);
});

test('a shard under --no-gate exits with 0, and merge as run does', async () => {
  const file = join(folder, 'shard.json');
  const shard = await run(['run', ...changed, '--shard', '1/1', '--no-gate', '--json-out', file], { isTTY: true });
  expect(shard).toMatchObject({ code: 0, stderr: expect.stringContaining('Finding the affected functions') });
  expect((await run(['merge', file])).code).toBe(1);
});

test('with --debug, standard output still holds only the report', async () => {
  const { code, stdout, stderr } = await run([
    'run',
    ...changed,
    '--accept',
    'all',
    '--seed',
    '7',
    '--format',
    'json',
    '--debug',
  ]);
  expect(code).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({ functions: [{ status: 'accepted' }], run: { seed: 7, effort: 'quick' } });
  expect(JSON.parse(stderr.split('\n')[0]!)).toMatchObject({ msg: 'prepared the run' });
});

test.each([
  [['run', ...changed, '--base', 'nope'], 'Cannot find the base "nope"'],
  [['run', '--repo', folder], 'is not a git repository'],
  [['run', '--fail-under', 'high'], 'Give a number from 0 to 100'],
  [['run', '--formt', 'json'], 'Did you mean --format?'],
  [['run', '--shard', '4/3'], 'There is no shard 4/3'],
  [['report', COMMAND], 'is not JSON'],
])('wrong usage gets one line and exit code 2 (%#)', async (args, message) => {
  const { code, stdout, stderr } = await run(args);
  expect({ code, stdout, lines: stderr.trimEnd().split('\n') }).toEqual({
    code: 2,
    stdout: '',
    lines: [expect.stringContaining(message)],
  });
});

test('--timeout still gives a report', async () => {
  const { code, stdout } = await run(['run', ...endless, '--timeout', '2', '--fail-on-unknown', '--format', 'json']);
  expect(code).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({ verdict: 'unknown', warnings: [expect.stringContaining('--timeout')] });
});

test('a run with no configuration loads neither zod, yaml nor pino', () => {
  const module = (source: string) => `data:text/javascript,${encodeURIComponent(source)}`;
  const hook =
    'export function resolve(name, context, next) { if (/^(zod|yaml|pino)$/.test(name)) throw Error(name); return next(name); }';
  const preload = module(`import { register } from 'node:module'; register(${JSON.stringify(module(hook))});`);
  const output = execFileSync(process.execPath, [
    '--import',
    preload,
    COMMAND,
    'run',
    ...changed,
    '--no-gate',
    '--no-models',
  ]);
  expect(output.toString()).toContain('fee(0)');
});

(process.platform === 'win32' ? test.skip : test).each([
  ['SIGINT', 130],
  ['SIGTERM', 143],
] as const)('%s leaves no temporary folder and no report', async (signal, expected) => {
  const TMPDIR = mkdtempSync(join(folder, 'tmp-'));
  const args = [COMMAND, 'run', ...endless, '--json-out', join(TMPDIR, 'r.json')];
  const child = spawn(process.execPath, args, { env: { ...withoutKeys, TMPDIR }, stdio: 'ignore' });
  const exit = once(child, 'exit');
  // The checkout's folder, and then the runner's.
  while (readdirSync(TMPDIR).length < 2 && child.exitCode === null) await setTimeout(20);
  child.kill(signal);
  expect(await exit).toEqual([expected, null]);
  expect(readdirSync(TMPDIR)).toEqual([]);
});
