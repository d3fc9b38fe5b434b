// Runs a few bench cases from this project's own source through a real Ollama server, with the bundled command.
// The model is far too small to review: it shows the plumbing only. An argument names a bench folder to use instead.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { after, test } from 'node:test';
import { promisify } from 'node:util';
import { startOllama } from './server.mjs';

const CASES = 4;
const [given] = process.argv.slice(2);
const dir = given ? resolve(given) : await mkdtemp(join(tmpdir(), 'confidence-bench-check-'));
const ollama = await startOllama({ log: console.error });
after(() => Promise.all([ollama.stop(), given || rm(dir, { recursive: true })]));

async function bench(...args) {
  const options = { cwd: new URL('../..', import.meta.url), env: { ...process.env, OLLAMA_HOST: ollama.url } };
  return (await promisify(execFile)(process.execPath, ['dist/cli.js', 'bench', ...args], options)).stdout;
}

test('a real model answers generated cases, and is not asked twice', async () => {
  const small = '--include packages/report --max-lines 60 --mutants 1 --decoys 1 --clean 1'.split(' ');
  if (!given) await bench('generate', '--out', dir, ...small);
  const run = () => bench('run', '--dir', dir, '--engine', `ollama:${ollama.model}`, '--limit', String(CASES));
  await run();
  assert.match(await run(), new RegExp(`Asked: 0. Kept from earlier runs: ${CASES}.`));

  const { engines, faults } = JSON.parse(await bench('report', '--dir', dir, '--format', 'json'));
  assert.deepEqual(faults, []);
  for (const { answers, tokensPerFile } of engines[0].modes) {
    assert.ok(answers > 0 && tokensPerFile.input > 200 && tokensPerFile.output > 0);
  }
});
