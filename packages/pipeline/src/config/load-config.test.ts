import { existsSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { resolveRange } from '@confidence-scorer/diff-extraction';
import { expect, test } from '@jest/globals';
import { hostOf } from '../host.js';
import type { ScoreOptions } from '../options.js';
import { Repository } from '../testing/repository.js';
import { initConfig } from './init.js';
import { loadConfig } from './load-config.js';

async function load({ root }: Repository, options: Partial<ScoreOptions> = {}) {
  const range = await resolveRange({ repo: root, base: 'main', ...options });
  const { config, notes } = await loadConfig(range, options, hostOf({}));
  return { seed: config.seed, notes: notes.join('\n') };
}

function branched(base: Record<string, string>): Repository {
  const repository = new Repository(base);
  repository.git('checkout', '-q', '-b', 'topic');
  return repository;
}

test('a change cannot loosen its own check', async () => {
  const repository = branched({ 'confidence.yaml': 'seed: 2\n' }).commit({ 'confidence.yaml': 'seed: 3\n' });
  const fromBase = { seed: 2, notes: expect.stringContaining("The head's confidence.yaml differs") };
  expect(await load(repository, { head: 'topic' })).toEqual(fromBase);
  expect(await load(repository)).toEqual(fromBase);
  // As a checkout on Windows leaves it.
  expect(await load(repository.write({ 'confidence.yaml': 'seed: 3\r\n' }))).toEqual(fromBase);
});

test.each(['ident', 'filter=mark', 'working-tree-encoding=UTF-7'])(
  'a file that "%s" may have rewritten is not taken for uncommitted, and no filter runs',
  async (attribute) => {
    const repository = branched({ 'confidence.yml': 'seed: 2\n' })
      .commit({ 'confidence.yml': 'seed: 3 # $Id$\n', '.gitattributes': `confidence.yml ${attribute}\n` })
      .write({ 'confidence.yml': 'seed: 3 # $Id: 1f $\n' });
    repository.git('config', 'filter.mark.smudge', 'tee ran');
    expect((await load(repository)).seed).toBe(2);
    expect(existsSync(join(repository.root, 'ran'))).toBe(false);
  },
);

test('an uncommitted file counts only when the head is the working tree', async () => {
  const repository = branched({ 'confidence.yml': 'seed: 2' }).write({ 'confidence.yml': 'seed: 4' });
  expect(await load(repository)).toEqual({ seed: 4, notes: expect.stringContaining('uncommitted') });
  expect(await load(repository, { head: 'HEAD' })).toEqual({ seed: 2, notes: '' });
  expect((await load(repository, { staged: true })).seed).toBe(2);
});

test("the base's newest file counts, not that of the merge base", async () => {
  const repository = new Repository({ 'confidence.yml': 'seed: 2' }, { 'confidence.yml': 'seed: 5' });
  expect(await load(repository, { head: 'HEAD~1' })).toEqual({ seed: 5, notes: '' });
});

test('a file, a path in the base and settings override it', async () => {
  const repository = branched({ 'confidence.yml': 'seed: 2', 'ci/c.yml': 'seed: 6' }).write({ 'ci/c.yml': 'seed: 7' });
  expect((await load(repository, { configPath: './ci/c.yml' })).seed).toBe(6);
  expect((await load(repository, { configFile: join(repository.root, 'ci/c.yml') })).seed).toBe(7);
  expect((await load(repository, { settings: { seed: 8 } })).seed).toBe(8);
  await expect(load(repository, { settings: { seed: 0.5 } })).rejects.toThrow('"seed" must be a whole number');
  await expect(load(repository, { configFile: join(repository.root, 'none.yml') })).rejects.toThrow('Cannot read');
});

test.each([
  [{ 'confidence.yml': '', 'confidence.yaml': '' }, 'Keep one of them'],
  [{ 'confidence.yml': '#'.repeat(2 ** 20 + 1) }, 'limit of 1 MiB'],
  [{ 'confidence.yml': 'sed: 1' }, 'confidence.yml in main, line 1'],
])('refuses with the cause (%#)', async (files, message) => {
  await expect(load(new Repository(files), { head: 'HEAD' })).rejects.toThrow(message);
});

test('init writes at the root, also before the first commit, and never overwrites', async () => {
  const repository = new Repository().write({ 'src/a.txt': '' });
  const repo = join(repository.root, 'src');
  expect(await initConfig({ repo })).toBe(join(repository.root, 'confidence.yml'));
  expect((await load(repository, { base: undefined })).notes).toContain('uncommitted');
  await expect(initConfig({ repo })).rejects.toThrow('already exists');
});

(process.platform === 'win32' ? test.skip : test)('a link is not followed, and a note says so', async () => {
  const repository = new Repository({ 'shared.yml': 'seed: 2' });
  symlinkSync('shared.yml', join(repository.root, 'confidence.yml'));
  expect(await load(repository.commit({}))).toEqual({ seed: 1, notes: expect.stringContaining('is a link') });
});
