import { existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from '@jest/globals';
import {
  changedPaths,
  checkOut,
  commitTrailers,
  extractChange,
  readFileAt,
  resolveRange,
  type RangeOptions,
} from '../index.js';
import { newFolder, outline, TestRepository } from '../testing/repository.js';

const version = (value: number) => ({ 'src/a.js': `export const f = () => ${value};\n` });
const pathsOf = async (options: RangeOptions) => changedPaths(await resolveRange(options));

function branched(): TestRepository {
  const repository = TestRepository.of(version(1), { 'main.txt': 'later' });
  repository.git('checkout', '-q', '-b', 'topic', 'HEAD~1');
  return repository.commit(version(2), 'Edit\n\nBehavior-Change: src/a.js::f');
}

function cloneOf(origin: TestRepository, ...flags: string[]): TestRepository {
  const clone = new TestRepository();
  clone.git('clone', '-q', ...flags, pathToFileURL(origin.root).href, '.');
  return clone;
}

test('the default range runs from the merge base to the working tree, from any subfolder', async () => {
  const repository = branched().write({ 'new.txt': '', '.gitignore': 'ignored.txt', 'ignored.txt': '' });
  const range = await resolveRange({ repo: join(repository.root, 'src') });
  expect(await changedPaths(range)).toEqual(['.gitignore', 'new.txt', 'src/a.js']);
  expect(await commitTrailers(range, 'behavior-change')).toEqual(['src/a.js::f']);
  expect(String(await readFileAt(range, 'base-tip', 'main.txt'))).toBe('later');
  expect(await readFileAt(range, 'base', 'main.txt')).toBeUndefined();
});

test('the staged files can be the head', async () => {
  const repository = TestRepository.of(version(1)).write(version(2));
  repository.git('add', '-A');
  const range = await resolveRange({ repo: repository.write({ ...version(3), 'b.txt': '' }).root, staged: true });
  expect(await changedPaths(range)).toEqual(['src/a.js']);
  expect(String(await readFileAt(range, 'head', 'src/a.js'))).toContain('2');
});

test('before the first commit everything is added, and a clean tree has no change', async () => {
  const repository = TestRepository.of().write(version(1));
  const range = await resolveRange({ repo: repository.root });
  expect(outline(await extractChange(range))).toEqual(['src/a.js::f added']);
  await (await checkOut(range)).dispose();
  expect(await pathsOf({ repo: repository.commit({}).root })).toEqual([]);
});

test('a linked worktree with a detached head works', async () => {
  const folder = newFolder();
  branched().git('worktree', 'add', '-q', '--detach', folder);
  expect(await pathsOf({ repo: folder })).toEqual(['src/a.js']);
});

test('what a merge in progress brings is not part of the change', async () => {
  const repository = branched();
  repository.git('merge', '--no-commit', 'main');
  expect(await pathsOf({ repo: repository.root })).toEqual(['src/a.js']);
});

test('a sparse, partial clone is compared and checked out whole', async () => {
  const origin = TestRepository.of({ ...version(1), 'other/b.txt': 'b' }, version(2));
  origin.git('config', 'uploadpack.allowFilter', 'true');
  const range = await resolveRange({ repo: cloneOf(origin, '--sparse', '--filter=blob:none').root, base: 'HEAD~1' });
  expect((await extractChange(range)).files.map(({ path, status }) => `${path} ${status}`)).toEqual([
    'src/a.js modified',
  ]);
  const { head, dispose } = await checkOut(range);
  expect(readFileSync(join(head.root, 'other/b.txt'), 'utf8')).toBe('b');
  await dispose();
});

test('a changed submodule or LFS pointer gets a note, and both sides see the submodule of the working tree', async () => {
  const pointer = (size: number) => ({ 'model.bin': `version https://git-lfs.github.com/spec/v1\nsize ${size}\n` });
  const repository = TestRepository.of(pointer(1)).write({ 'sub/a.txt': '1' });
  const submodule = new TestRepository(join(repository.root, 'sub'));
  submodule.git('init', '-q');
  submodule.commit({});
  repository.commit({});
  submodule.commit({ 'a.txt': '2' });
  const range = await repository.commit(pointer(2)).lastCommit();
  expect((await extractChange(range)).notes).toEqual([
    expect.stringContaining('submodule changed (sub)'),
    expect.stringContaining('LFS changed (model.bin)'),
  ]);
  const { base, dispose } = await checkOut(range);
  expect(readFileSync(join(base.root, 'sub/a.txt'), 'utf8')).toBe('2');
  await dispose();
});

test.each<[string, () => RangeOptions, RegExp]>([
  ['a folder that is no repository', () => ({ repo: newFolder() }), /not a git repository/],
  ['a wrong ref', () => ({ repo: branched().root, base: 'mian' }), /Cannot find the base "mian".*spelling/],
  ['a ref that looks like an option', () => ({ repo: branched().root, head: '--all' }), /Cannot find the head/],
  ['a shallow clone', () => ({ repo: cloneOf(branched(), '--depth=1').root, base: 'HEAD~1' }), /git fetch --unshallow/],
])('%s gets its cause and remedy', async (_title, options, message) => {
  await expect(resolveRange(options())).rejects.toMatchObject({
    name: 'RepositoryError',
    message: expect.stringMatching(message),
  });
});

test('no hook, filter or diff driver runs, and nothing of the repository is written', async () => {
  const repository = TestRepository.of({ ...version(1), 'b.js': '', '.gitattributes': '*.js filter=spy diff=spy' });
  const witness = join(newFolder(), 'ran').replaceAll('\\', '/');
  const spy = `touch '${witness}'; cat`;
  for (const key of [
    'filter.spy.clean',
    'filter.spy.smudge',
    'diff.spy.command',
    'diff.spy.textconv',
    'core.fsmonitor',
  ]) {
    repository.git('config', key, spy);
  }
  repository.write({ ...version(2), '.git/hooks/keep': '' });
  for (const hook of ['post-checkout', 'post-index-change']) {
    writeFileSync(join(repository.root, '.git/hooks', hook), `#!/bin/sh\n${spy}`, { mode: 0o755 });
  }
  const state = () => [
    readdirSync(repository.root, { recursive: true }).sort(),
    readFileSync(join(repository.root, '.git/index')),
  ];
  const before = state();

  const range = await resolveRange({ repo: repository.root });
  expect(outline(await extractChange(range))).toEqual(['src/a.js::f']);
  await (await checkOut(range)).dispose();
  expect(existsSync(witness)).toBe(false);
  expect(state()).toEqual(before);
});

test('the fetch that a shallow clone is told to run brings the base', async () => {
  const clone = cloneOf(branched(), '--depth=1');
  const options = { repo: clone.root, base: 'main' };
  const advice = await pathsOf(options).catch((error: Error) => error.message);
  clone.git(...String(advice).split('run: git ')[1]!.replaceAll('"', '').split(' '));
  expect(await pathsOf(options)).toEqual(['src/a.js']);
});

test('a git that the repository brings is not run', async () => {
  const { root } = TestRepository.of(version(1));
  writeFileSync(join(root, 'git'), '#!/bin/sh\nexit 1\n', { mode: 0o755 });
  expect(await pathsOf({ repo: root, env: { PATH: `.${delimiter}${process.env.PATH}` } })).toEqual(['git']);
});

(process.platform === 'win32' ? test.skip : test).each([
  ['node_modules', true],
  ['home', false],
])('a node_modules that is a link to a folder named %s gives packages: %s', async (name, isLinked) => {
  const elsewhere = new TestRepository().write({ [`${name}/dep/index.js`]: '' });
  const repository = TestRepository.of({ ...version(1), '.gitignore': 'node_modules/' });
  symlinkSync(join(elsewhere.root, name), join(repository.root, 'node_modules'));
  const linked = async () => {
    const { base, head, dispose } = await checkOut(await resolveRange({ repo: repository.root }));
    const found = [base, head].map(({ root }) => existsSync(join(root, 'node_modules/dep/index.js')));
    await dispose();
    return found;
  };
  expect(await linked()).toEqual([isLinked, isLinked]);
  repository.commit({});
  expect(await linked()).toEqual([isLinked, isLinked]);
});
