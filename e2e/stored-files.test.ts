// The fixtures were written by the release that their folder names. Never write them again with a later one.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { FORMATS, type Report } from '@confidence-scorer/report';
import { expect, test } from '@jest/globals';
import { command, score } from './testing/command.js';
import { withChange } from './testing/repository.js';

const FOLDER = fileURLToPath(new URL('fixtures/0.1.0', import.meta.url));
const read = (name: string): string => readFileSync(join(FOLDER, name), 'utf8');
const saved = JSON.parse(read('report.json')) as Report;

test.each(FORMATS)('a saved report renders as %s', async (format) => {
  const { stdout, stderr } = await command(FOLDER, ['report', 'report.json', '--format', format]);
  expect(stderr).toBe('');
  for (const text of ['discount(0, -1)', 'src/nights.ts::nights', 'sync.py::sync']) expect(stdout).toContain(text);
});

test('a saved report loses nothing when it is opened', async () => {
  const { stdout } = await command(FOLDER, ['report', 'report.json', '--format', 'json']);
  expect(JSON.parse(stdout)).toMatchObject(saved);
});

test('saved shards merge to the report of their whole run', async () => {
  const { stdout, status } = await command(FOLDER, ['merge', 'shard-2.json', 'shard-1.json', '--format', 'json']);
  expect(JSON.parse(stdout)).toMatchObject({ ...saved, timings: expect.anything() });
  expect(status).toBe(1);
});

test('the configuration that "init" wrote is still read', async () => {
  const files = (body: string) => ({
    'confidence.yml': read('confidence.yml'),
    'a.py': `def twice(n: int) -> int:\n    return ${body}\n`,
  });
  const { report } = await withChange({ base: files('n * 2'), head: files('n + n') }, ({ root }) => score(root));
  expect(report).toMatchObject({ notes: [], functions: [{ status: 'passed' }] });
});

test("a bench's cases still open", async () => {
  const out = mkdtempSync(join(tmpdir(), 'confidence-test-'));
  try {
    const { status } = await command(out, ['bench', 'labels', 'export', 'labels.csv', '--dir', join(FOLDER, 'bench')]);
    expect(status).toBe(0);
    expect(readFileSync(join(out, 'labels.csv'), 'utf8').match(/^.*fees\.py.*hole/gm)).toHaveLength(2);
  } finally {
    rmSync(out, { recursive: true });
  }
});
