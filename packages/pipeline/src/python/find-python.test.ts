import { chmodSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { Repository } from '../testing/repository.js';
import { findPython, type PythonQuery } from './find-python.js';

const find = ({ root }: Repository, query: Partial<PythonQuery> = {}) =>
  findPython({ root, env: process.env, mayRunRepository: true, ...query });

/** A script that answers as an interpreter does, and leaves a mark beside itself when it is started. */
function plant(repository: Repository, folder: string, minor = 12): string {
  const path = join(repository.root, folder, 'bin', 'python');
  repository.write({ [`${folder}/bin/python`]: `#!/bin/sh\n: > "$0.ran"\necho '["${path}", [3, ${minor}, 1]]'\n` });
  chmodSync(path, 0o755);
  return path;
}

test('finds a real interpreter on PATH', async () => {
  const { path } = await find(new Repository());
  expect(existsSync(path ?? '')).toBe(true);
});

test('with none, says what to do', async () => {
  expect(await find(new Repository(), { env: {} })).toEqual({
    fault: expect.stringMatching(/none is on PATH.*install Python 3\.9/),
  });
});

(process.platform === 'win32' ? describe.skip : describe)('among several', () => {
  test("the setting comes before the active environment, and that before the repository's", async () => {
    const repository = new Repository();
    const [named, active, own] = ['named', 'active', '.venv'].map((folder) => plant(repository, folder));
    const env = { PATH: process.env['PATH'] };
    const activated = { ...env, VIRTUAL_ENV: join(repository.root, 'active') };
    expect((await find(repository, { env: activated, setting: 'named/bin/python' })).path).toBe(named);
    expect((await find(repository, { env: activated, setting: 'named' })).path).toBe(named);
    expect((await find(repository, { env: activated })).path).toBe(active);
    expect((await find(repository, { env })).path).toBe(own);
  });

  test.each([
    [{ '.python-version': '# pinned\r\n3.11.4\r\n' }, '3.11.4'],
    [{ '.tool-versions': 'nodejs 22\npython 3.10.2 system\n' }, '3.10.2'],
    [{ '.tool-versions': 'python path:./own\n', '.python-version': '../own\n' }, ''],
  ])('a shim starts outside the repository, and is told only a plain version (%#)', async (files, version) => {
    const shim = `#!/bin/sh\nprintf '["%s", [3, 12, 1]]' "$(pwd) $PYENV_VERSION $ASDF_PYTHON_VERSION"\n`;
    const repository = new Repository().write({ ...files, shim });
    chmodSync(join(repository.root, 'shim'), 0o755);
    expect((await find(repository, { env: {}, setting: './shim' })).path).toBe(`/ ${version} ${version}`);
  });

  test('a setting that does not work is not passed over', async () => {
    const repository = new Repository();
    plant(repository, 'old', 8);
    expect((await find(repository, { setting: 'old' })).fault).toContain('is Python 3.8.1');
    expect((await find(repository, { setting: 'gone/python' })).fault).toContain('"gone/python" was not found');
  });

  test('one that a commit brought never starts, nor any in the repository when code may not run', async () => {
    const repository = new Repository();
    const path = plant(repository, '.venv');
    expect((await find(repository, { mayRunRepository: false, setting: '.venv' })).fault).toContain(
      'inside the repository',
    );
    await find(repository, { mayRunRepository: false });
    await find(repository.commit({}));
    expect(existsSync(`${path}.ran`)).toBe(false);
  });
});
