import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Report } from '@confidence-scorer/report';
import { beforeAll, describe, expect, test } from '@jest/globals';
import { scoreChange } from '../score-change.js';
import { Repository } from '../testing/repository.js';
import { emitTests } from './emit-tests.js';
import { JAVASCRIPT, MODULES, PYTHON, revision } from './testing/projects.js';

const ROOT = fileURLToPath(new URL('../../../..', import.meta.url));
const TOOLS = join(ROOT, '.tools/python', process.platform === 'win32' ? 'Scripts/python.exe' : 'bin/python');
const VITEST = join(ROOT, 'node_modules/vitest');
const PATIENCE = 900_000;

function linkVitest(root: string): void {
  mkdirSync(join(root, 'node_modules'));
  symlinkSync(VITEST, join(root, 'node_modules/vitest'), 'junction');
}

function changed(files: Record<string, string>) {
  const repository = new Repository(revision(files, 'base'), revision(files, 'head'));
  const state = { report: undefined as unknown as Report };
  beforeAll(async () => {
    const settings = { max_examples: 200, limits: { call_timeout_seconds: 60 } };
    state.report = await scoreChange({ ...repository.last, settings, workers: 1 });
  }, PATIENCE);
  return {
    repository,
    state,
    emit: (folder: string, report = state.report) =>
      emitTests(report, { repo: repository.root, folder: join(repository.root, folder) }),
    /** What the program prints on each side. */
    runOnBoth: (program: string, args: string[]) =>
      (['base', 'head'] as const).map((side) => {
        const env = { ...process.env, NO_COLOR: '1', FORCE_COLOR: undefined, PYTHONDONTWRITEBYTECODE: '1' };
        const { stdout, stderr } = spawnSync(program, args, { cwd: repository.write(revision(files, side)).root, env });
        return `${String(stdout)}${String(stderr)}`;
      }),
  };
}

describe('JavaScript', () => {
  const { repository, state, emit, runOnBoth } = changed(JAVASCRIPT);
  const bin = (path: string) => join(ROOT, 'node_modules', path);
  beforeAll(() => linkVitest(repository.write({ '.gitignore': 'node_modules' }).root));

  test.each([
    ['jest', [bin('jest/bin/jest.js'), '-i', '--transform={}', 'jest/'], 'N passed, N total', 'N failed, N total'],
    ['vitest', [bin('vitest/vitest.mjs'), 'run', '--dir', 'vitest'], 'N passed (N)', 'N failed (N)'],
    ['node', ['--test-reporter=tap', 'node/shop.regression.test.js'], '# pass N\n# fail 0', '# pass 0\n# fail N'],
  ])(
    'the tests for %s pass on the base and fail on the head',
    async (name, args, passing, failing) => {
      repository.write({ 'package.json': JSON.stringify({ scripts: { test: `${name} --test` } }) });
      const { files, leftOut } = await emit(name);
      const [{ path, tests }] = files as [(typeof files)[0]];
      const tested = new Set(readFileSync(path, 'utf8').match(/(?<=^test\(")\S+/gm));
      expect([...tested].sort().join(' ')).toBe(
        'Counter.bump add dto find load notify pages port quote reserve route year',
      );
      expect(leftOut).toHaveLength(2);
      expect(Object.fromEntries(leftOut.map(({ id, reason }) => [id, reason]))).toEqual({
        'src/shop.js::hidden': 'src/shop.js does not export hidden',
        'src/shop.js::ping': 'it makes a request, which a test would really do',
      });
      const [base, head] = runOnBoth(process.execPath, args);
      expect(base).toContain(passing.replaceAll('N', String(tests)));
      expect(head).toContain(failing.replaceAll('N', String(tests)));
    },
    PATIENCE,
  );

  test('a printed stand-in answers as it did in the trial', () => {
    const { call } = state.report.functions.find(({ id }) => id.endsWith('route'))!.counterexample!;
    const script = `const { route } = require('./src/shop.js'); ${call}`;
    expect(runOnBoth(process.execPath, ['-p', script])).toEqual(['true\n', 'false\n']);
  });

  test('a file is neither overwritten nor written twice', async () => {
    const [first] = (await emit('twice')).files;
    expect((await emit('twice')).files).toEqual([{ ...first, existed: true }]);
    writeFileSync(first!.path, 'edited');
    expect((await emit('twice')).files[0]!.path).toMatch(/shop\.regression2\.test\.js$/);
    expect(readFileSync(first!.path, 'utf8')).toBe('edited');
  });

  test('a name in a saved report never becomes code', async () => {
    const report = JSON.parse(JSON.stringify(state.report).replaceAll('"name":"Counter"', '"name":"Counter;evil()"'));
    const { files, leftOut } = await emit('names', report);
    expect(leftOut).toContainEqual({ id: 'src/shop.js::Counter.bump', reason: '"Counter;evil()" is not a plain name' });
    expect(readFileSync(files[0]!.path, 'utf8')).not.toContain('evil');
  });
});

describe('TypeScript and ES modules', () => {
  const { repository, emit, runOnBoth } = changed(MODULES);

  test.each([
    ['vitest', [join(VITEST, 'vitest.mjs'), 'run', '--dir', 'vitest'], 'Tests  2 passed (2)', 'Tests  2 failed (2)'],
    ['node', ['--test-reporter=tap', 'node/plain.regression.test.js'], '# pass 1\n# fail 0', '# pass 0\n# fail 1'],
  ])(
    'the tests for %s pass on the base and fail on the head',
    async (name, args, passing, failing) => {
      repository.write({ 'package.json': JSON.stringify({ type: 'module', scripts: { test: `${name} --test` } }) });
      if (name === 'vitest') linkVitest(repository.root);
      await emit(name);
      const outputs = [expect.stringContaining(passing), expect.stringContaining(failing)];
      expect(runOnBoth(process.execPath, args)).toEqual(outputs);
    },
    PATIENCE,
  );
});

// `npm test` installs pytest there.
(existsSync(TOOLS) ? describe : describe.skip)('Python', () => {
  const { emit, runOnBoth } = changed(PYTHON);

  test(
    'the tests for pytest pass on the base and fail on the head',
    async () => {
      const { files, leftOut } = await emit('tests');
      const [{ path, tests }] = files as [(typeof files)[0]];
      const tested = new Set(readFileSync(path, 'utf8').match(/(?<=^def test_)\w+(?=_behaves)/gm));
      expect([...tested].sort().join(' ')).toBe(
        'add count counter_bump day dto find guarded notify pages port quote ranking reserve route year',
      );
      expect(leftOut).toEqual([{ id: 'shop/cart.py::stop', reason: 'one version exits the process' }]);
      const [base, head] = runOnBoth(TOOLS, ['-m', 'pytest', '-q', '--tb=short', 'tests']);
      expect(base).toContain(`\n${tests} passed in`);
      expect(head).toContain(`\n${tests} failed in`);
    },
    PATIENCE,
  );
});
