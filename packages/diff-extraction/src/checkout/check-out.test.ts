import { existsSync, readdirSync, readFileSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, test } from '@jest/globals';
import {
  checkOut,
  extractChange,
  resolveRange,
  type Checkout,
  type CheckoutOptions,
  type Checkouts,
  type Range,
} from '../index.js';
import { newFolder, TestRepository } from '../testing/repository.js';
import { LARGE_REPOSITORY } from './unneeded-files.js';

const open: Checkouts[] = [];
afterEach(async () => void (await Promise.all(open.splice(0).map((each) => each.dispose()))));

async function checkedOut(range: Range, options?: CheckoutOptions): Promise<Checkouts> {
  open.push(await checkOut(range, options));
  return open.at(-1)!;
}
const read = ({ root }: Checkout, path: string) =>
  existsSync(join(root, path)) ? readFileSync(join(root, path), 'utf8') : undefined;
const testWithLinks = process.platform === 'win32' ? test.skip : test;

test('each side has its own files, until they are disposed of', async () => {
  const repository = TestRepository.of({ same: 's', edited: '1', gone: 'g' }).write({
    edited: '2',
    gone: null,
    'new/file': 'n',
  });
  const { base, head, dispose } = await checkedOut(await resolveRange({ repo: repository.root }));
  const paths = ['same', 'edited', 'gone', 'new/file'];
  expect(paths.map((path) => read(base, path))).toEqual(['s', '1', 'g', undefined]);
  expect(paths.map((path) => read(head, path))).toEqual(['s', '2', undefined, 'n']);
  await dispose();
  expect(existsSync(base.root)).toBe(false);
});

test('a further file that a revision lacks comes from the working tree', async () => {
  const repository = TestRepository.of({ 'kept.py': 'old' }, { 'kept.py': 'new' });
  const range = await resolveRange({ repo: repository.root, base: 'HEAD~1', head: 'HEAD' });
  repository.write({ 'kept.py': 'draft', 'tools/boot.py': 'boot' });
  const files = ['./tools/boot.py', 'kept.py', 'nowhere.py'];
  const { base, head } = await checkedOut(range, { only: { functions: [], files } });
  expect(files.map((path) => read(base, path))).toEqual(['boot', 'old', undefined]);
  expect(files.map((path) => read(head, path))).toEqual(['boot', 'new', undefined]);
});

test("installed packages are linked, and a workspace package is the revision's own", async () => {
  const repository = TestRepository.of(
    {
      '.gitignore': 'node_modules',
      'package.json': '{ "workspaces": ["packages/*"] }',
      'packages/u/package.json': '{ "name": "u", "exports": { ".": "./dist/index.js" } }',
      'packages/u/src/index.ts': '1',
    },
    { 'packages/u/src/index.ts': '2', 'node_modules/@s/dep/index.js': 'dep' },
  );
  symlinkSync(join(repository.root, 'packages/u'), join(repository.root, 'node_modules/u'), 'junction');
  const { base, dispose } = await checkedOut(await repository.lastCommit());
  expect(read(base, 'node_modules/u/src/index.ts')).toBe('1');
  expect(read(base, 'node_modules/@s/dep/index.js')).toBe('dep');
  expect(base.aliases).toEqual({ u: 'packages/u/src/index.ts' });
  await dispose();
  expect(existsSync(join(repository.root, 'node_modules/@s/dep/index.js'))).toBe(true);
});

test('Python gets its import folders, and the ignored modules that a build left in its packages', async () => {
  const files = {
    '.gitignore': '_version.py\n*.log',
    'libs/core/pyproject.toml': '',
    'libs/core/src/p/__init__.py': '',
  };
  const repository = TestRepository.of(files, { 'libs/core/src/p/_version.py': 'v', 'libs/core/src/p/a.log': '' });
  const { base } = await checkedOut(await repository.lastCommit());
  expect(base.pythonPaths).toEqual(['.', 'libs/core', 'libs/core/src']);
  expect(readdirSync(join(base.root, 'libs/core/src/p')).sort()).toEqual(['__init__.py', '_version.py']);
});

testWithLinks('a link stays only if it ends inside, and never leads a write outside', async () => {
  const outside = newFolder();
  const repository = TestRepository.of({ 'real/a.txt': 'a' });
  const links = { inside: 'real', absolute: outside, 'real/up': '..', chained: 'real/up/..', later: outside };
  for (const [path, target] of Object.entries(links)) symlinkSync(target, join(repository.root, path));
  rmSync(join(repository.commit({}).root, 'later'));
  const { base, head } = await checkedOut(await repository.commit({ 'later/file.txt': 'x' }).lastCommit());
  expect(realpathSync(join(head.root, 'inside'))).toBe(join(head.root, 'real'));
  expect(readdirSync(base.root).sort()).toEqual(['inside', 'real']);
  expect(read(head, 'later/file.txt')).toBe('x');
  expect(readdirSync(outside)).toEqual([]);
});

describe('a large repository', () => {
  const filler = Array.from({ length: LARGE_REPOSITORY }, (_, index) => [`filler/${index}.js`, '']);
  const files = {
    ...Object.fromEntries(filler),
    'data.txt': '',
    'setup.js': '',
    'b.js': "require('./c')",
    'c.js': '',
    'migrations/1.js': '',
    'p/__init__.py': '',
    'p/a.py': 'from . import (\n  b,  # (why)\n  c)',
    'p/b.py': '',
    'p/c.py': '',
    'p/unused.py': '',
  };
  const repository = TestRepository.of(files);

  async function headFiles(source: string): Promise<string[]> {
    const range = await resolveRange({ repo: repository.write({ 'a.js': source }).root });
    const { functions } = await extractChange(range);
    const { head } = await checkedOut(range, { only: { functions, files: ['./setup.js', 'p/a.py'] } });
    return [...readdirSync(head.root), ...readdirSync(join(head.root, 'p'))].sort();
  }

  test('is written without the code that nothing imports', async () => {
    expect(await headFiles("import './b.js'; export const f = () => 1")).toEqual([
      '__init__.py',
      'a.js',
      'a.py',
      'b.js',
      'b.py',
      'c.js',
      'c.py',
      'data.txt',
      'migrations',
      'p',
      'setup.js',
    ]);
  });

  test('is written whole where only a run could tell what is imported', async () => {
    expect(await headFiles('export const f = (n) => require(`./filler/${n}`)')).toContain('filler');
  });

  test('is written whole for a Python view, which imports nothing of its application', async () => {
    repository.write({ 'p/b.py': 'from fastapi import APIRouter' });
    expect(await headFiles('export const f = () => 1')).toContain('unused.py');
  });
});

describe('a clone that lacks a file’s content', () => {
  function lacking(path: string): Promise<Range> {
    const repository = TestRepository.of({ [path]: 'absent', 'z.js': '1' }, { 'z.js': '2' });
    const id = repository.git('rev-parse', `HEAD:${path}`);
    rmSync(join(repository.root, '.git', 'objects', id.slice(0, 2), id.slice(2)), { force: true });
    return repository.lastCommit();
  }

  test('does without an asset, and says so', async () => {
    const { base, head, notes } = await checkedOut(await lacking('font.ttf'));
    expect([read(base, 'z.js'), read(head, 'z.js'), read(head, 'font.ttf')]).toEqual(['1', '2', undefined]);
    expect(notes).toEqual([expect.stringContaining('lacks the content of font.ttf')]);
  });

  test('cannot do without code', async () => {
    await expect(checkOut(await lacking('lib.js'))).rejects.toThrow('lib.js');
  });
});
