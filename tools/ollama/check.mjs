// Tests the built command against a real Ollama server. The model is far too small to review: it shows the plumbing only.
import assert from 'node:assert/strict';
import { execFile, execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { startOllama } from './server.mjs';

const root = fileURLToPath(new URL('../..', import.meta.url));
execFileSync(process.execPath, ['tools/bundle.mjs'], { cwd: root, stdio: 'inherit' });

const ollama = await startOllama({ log: console.error });
const folder = mkdtempSync(join(tmpdir(), 'confidence-review-'));
after(() => ollama.stop().finally(() => rmSync(folder, { recursive: true })));

/** The file of docs/models.md, with the model that is at hand. */
const SETTINGS = `providers:
  strategy_generation: { provider: ollama, model: ${ollama.model} }
  semantic_diff:       { provider: ollama, model: ${ollama.model} }
  second_reviewer:     { provider: ollama, model: ${ollama.model} }
limits:
  max_parallel_ai_calls: 1
`;

function repositoryOf(file, before, after) {
  const repo = join(folder, `${file}-repository`);
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], { cwd: repo });
  mkdirSync(repo);
  git('init', '--quiet');
  writeFileSync(join(repo, 'confidence.yml'), SETTINGS);
  for (const text of [before, after]) {
    writeFileSync(join(repo, file), text);
    git('add', '--all');
    git('commit', '--quiet', '--no-gpg-sign', '--no-verify', '--message', 'Change');
  }
  return repo;
}

async function review(repo) {
  const args = [
    join(root, 'dist/cli.js'),
    'run',
    '--base',
    'HEAD~1',
    '--head',
    'HEAD',
    '--no-gate',
    '--format',
    'json',
  ];
  const env = { PATH: process.env.PATH, OLLAMA_HOST: ollama.url, XDG_CACHE_HOME: join(folder, 'cache') };
  return JSON.parse((await promisify(execFile)(process.execPath, args, { cwd: repo, env })).stdout);
}

test('a whole review gets its answers, and a second one comes from the cache', async () => {
  // It has no types, so inputs are asked for too.
  const isAdult = (condition) => `export const isAdult = (age) => ${condition};\n`;
  const repo = repositoryOf('age.js', isAdult('age >= 18'), isAdult('18 <= age'));
  const spent = ({ checks, inputSuggestions }) => [
    ...checks.flatMap(({ reviewers = [] }) => reviewers),
    inputSuggestions,
  ];
  const first = await review(repo);
  const story = JSON.stringify(first, undefined, 1);
  assert.equal(first.arithmetic.coverage, 1, story);
  assert.equal(first.functions[0].status, 'passed', story);
  assert.deepEqual(first.inputSuggestions?.functions, ['age.js::isAdult'], story);
  for (const { tokens } of spent(first)) assert.ok(tokens.input > 300 && tokens.output > 0, story);

  const second = await review(repo);
  assert.equal(second.score, first.score);
  assert.deepEqual(
    spent(second).map(({ cached }) => cached),
    [true, true, true],
  );
});

test('a prompt longer than the model can read is refused, not cut', async () => {
  // This fits the 32,768 tokens that are asked for, but the server lowers them to the model's own 8,192 in silence.
  const lines = Array.from({ length: 1000 }, (_, index) => `export const limit${index} = ${index};\n`);
  const { checks } = await review(repositoryOf('limits.js', '', lines.join('')));
  const { score, unseenFiles, reviewers } = checks.find(({ name }) => name === 'second_reviewer');
  assert.equal(score, null);
  assert.deepEqual(unseenFiles, ['limits.js']);
  assert.match(reviewers[0].reason, /does not fit the model's context/);
});
