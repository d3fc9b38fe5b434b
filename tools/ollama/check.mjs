// Tests ai-checks against a real Ollama server. The model is far too small to review: it shows the plumbing only.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { startOllama } from './server.mjs';

const root = new URL('../..', import.meta.url);
execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', '-b', 'packages/ai-checks'], {
  cwd: root,
  stdio: 'inherit',
});
const { createModelClient, planChecks, reviewPanel } = await import('@confidence-scorer/ai-checks');

const ollama = await startOllama({ log: console.error });
const directory = await mkdtemp(join(tmpdir(), 'confidence-answers-'));
after(() => Promise.all([ollama.stop(), rm(directory, { recursive: true })]));

function review(change) {
  const plan = planChecks({ second_reviewer: { provider: 'ollama', model: ollama.model, base_url: ollama.url } }, {});
  return reviewPanel(change, { plan, client: createModelClient({ env: {}, cache: { directory } }) });
}

const changeOf = (path, patch) => ({ functions: [], causes: [], files: [{ path, patch }] });

test('a whole review gets its answer, and a second one comes from the cache', async () => {
  const isAdult = (condition) => `export const isAdult = (age) => ${condition};`;
  const change = changeOf('age.js', `@@ -1 +1 @@\n-${isAdult('age >= 18')}\n+${isAdult('age > 18')}\n`);
  const first = await review(change);
  assert.equal(first.completeness, 1, first.reason);
  assert.ok(first.score >= 0 && first.score <= 100);
  const { inputTokens, outputTokens } = first.opinions[0].usage;
  assert.ok(inputTokens > 300 && outputTokens > 0);

  const second = await review(change);
  assert.equal(second.score, first.score);
  assert.equal(second.opinions[0].usage.requests, 0);
});

test('a prompt longer than the model can read is refused, not cut', async () => {
  // This fits the 32,768 tokens that are asked for, but the server lowers them to the model's own 8,192 in silence.
  const lines = Array.from({ length: 1000 }, (_, index) => `+export const limit${index} = ${index};\n`);
  const result = await review(changeOf('limits.js', `@@ -0,0 +1,${lines.length} @@\n${lines.join('')}`));
  assert.equal(result.score, undefined);
  assert.deepEqual(result.unseen, ['limits.js']);
  assert.match(result.reason, /does not fit the model's context/);
});
