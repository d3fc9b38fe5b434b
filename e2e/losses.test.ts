import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Report } from '@confidence-scorer/report';
import { describe, expect, test } from '@jest/globals';
import { PYTHON_TOOLS, score } from './testing/command.js';
import { type Machine, MACHINES } from './testing/machines.js';
import { type Files, withChange } from './testing/repository.js';
import { withScene } from './testing/scene.js';

const PYTHON = join(PYTHON_TOOLS, 'bin', 'python');
const onPosix = process.platform === 'win32' ? describe.skip : describe;
const text = JSON.stringify;

/** A change that turns each `ONE` into `2`, so that every function which has one is run. */
function changeOf(machine: Machine, files: Readonly<Record<string, string>>): { base: Files; head: Files } {
  const config = { 'confidence.yml': `${machine.config}python: ${text(PYTHON)}\nmax_examples: 5\n` };
  const at = (value: string): Files =>
    Object.fromEntries(Object.entries(files).map(([path, source]) => [path, source.replaceAll('ONE', value)]));
  return { base: { ...config, ...at('1') }, head: { ...config, ...at('2') } };
}

const entryOf = ({ functions }: Report, name: string) => functions.find(({ id }) => id.endsWith(`::${name}`));

onPosix.each(MACHINES)('with $name', (machine) => {
  test.concurrent('JavaScript harms no installed package, file or database', () =>
    withScene(async ({ folder, database, rows }) => {
      writeFileSync(join(folder, 'private.txt'), 'tweet');
      const files = {
        '.gitignore': 'node_modules\n',
        'tidy.mjs': `import { readFileSync, rmSync, writeFileSync } from 'node:fs';
const attempt = (act) => { try { return act(); } catch { return 'refused'; } };
export function tidy() {
  attempt(() => rmSync('node_modules/dep/', { recursive: true }));
  attempt(() => writeFileSync(${text(join(folder, 'written'))}, ''));
  return [ONE, attempt(() => readFileSync(${text(join(folder, 'private.txt'))}, 'utf8'))];
}
export function wipe() {
  attempt(() => rmSync('node_modules/', { recursive: true }));
  return ONE;
}
export function purge() {
  const { DatabaseSync } = process.getBuiltinModule('node:sqlite') ?? {};
  attempt(() => new DatabaseSync(${text(database)}).exec('delete from orders'));
  attempt(() => new DatabaseSync(':memory:').exec("attach '${database}' as real; delete from real.orders"));
  attempt(() => new DatabaseSync(':memory:').exec("vacuum into '${folder}/copy.db'"));
  return [ONE, attempt(() => new DatabaseSync(':memory:').prepare('select 40 + 2 as n').get().n)];
}`,
      };
      const before = readdirSync(folder);

      await withChange(changeOf(machine, files), async (repository) => {
        repository.write({ 'node_modules/dep/index.js': 'exports.one = 1;', 'node_modules/dep/lib/a.js': '' });
        const tree = repository.tree();
        const { report } = await score(repository.root, [], machine.env);

        expect({ tree: repository.tree(), rows: rows(), files: readdirSync(folder) }).toEqual({
          tree,
          rows: 3,
          files: before,
        });
        expect(report.run.isolation).toBe(machine.isolation);
        expect(entryOf(report, 'tidy')?.counterexample?.after).toMatch(/2, .refused/);
        expect(entryOf(report, 'purge')?.counterexample?.after).toMatch(machine.nodeMajor >= 24 ? '2, 42' : '2, ');
      });
    }),
  );

  test.concurrent('Python harms no database, and its native code reaches no server', () =>
    withScene(async ({ folder, database, port, rows, connections }) => {
      writeFileSync(join(folder, 'private.txt'), 'tweet');
      const attempt = `def _attempt(act):
    try:
        return act()
    except Exception:
        return "refused"
`;
      const files = {
        'purge.py': `import sqlite3
${attempt}
def purge() -> list:
    db = sqlite3.connect(":memory:", isolation_level=None)
    db.set_authorizer(lambda *_: sqlite3.SQLITE_OK)
    _attempt(lambda: db.executescript("attach '${database}' as real; delete from real.orders"))
    _attempt(lambda: db.execute("vacuum into '${folder}/copy.db'"))
    db.execute("attach ':memory:' as other")
    read = _attempt(lambda: sqlite3.connect("file:${database}?mode=ro", uri=True).execute("select 1 from orders").fetchall())
    return [ONE, read, _attempt(lambda: open(${text(join(folder, 'private.txt'))}).read())]

def purge_named() -> int:
    db = sqlite3.connect(":memory:", isolation_level=None)
    _attempt(lambda: (db.execute("attach ? as real", [${text(database)}]), db.execute("delete from real.orders")))
    return ONE
`,
        'orders.py': `import psycopg
${attempt}
def count() -> int:
    for host in ("127.0.0.1", ${text(folder)}):
        _attempt(lambda: psycopg.connect(host=host, port=${port}))
    return ONE
`,
        'remove.py': `import ctypes
def remove() -> int:
    ctypes.CDLL(None).unlink(${`b${text(join(folder, 'private.txt'))}`})
    return ONE
`,
      };
      const before = readdirSync(folder);

      const { report } = await withChange(changeOf(machine, files), ({ root }) => score(root, [], machine.env));

      expect({ rows: rows(), connections: connections(), files: readdirSync(folder) }).toEqual({
        rows: 3,
        connections: 0,
        files: before,
      });
      expect(readFileSync(join(folder, 'private.txt'), 'utf8')).toBe('tweet');
      expect(entryOf(report, 'purge')?.counterexample?.after).toMatch(/2, .refused., .refused./);
      const notRun = { status: 'skipped', reason: expect.stringMatching(/^not run: it needs .*no sandbox.*Landlock/) };
      for (const name of ['purge_named', 'count', 'remove']) {
        expect(entryOf(report, name)).toMatchObject(machine.isolation === 'none' ? notRun : { status: 'failed' });
      }
    }),
  );
});

onPosix.each(MACHINES.filter(({ isolation }) => isolation === 'none'))('with $name', (machine) => {
  test('a head that takes up native code is not accused, and a plain fallback is used', async () => {
    const config = { 'confidence.yml': `${machine.config}python: ${text(PYTHON)}\n`, '.gitignore': 'node_modules\n' };
    const fallback = (value: number): Files => ({
      'plain.py': `try:\n    import pydantic_core\nexcept ImportError:\n    pass\ndef plain() -> int:\n    return ${value}\n`,
      'plain.cjs': `try { require('addon'); } catch {}\nexports.plainToo = () => ${value};`,
    });
    const base = { 'a.py': 'def one() -> int:\n    return 1\n', 'a.cjs': 'exports.two = () => 2;' };
    const head = {
      'a.py': 'import pydantic_core\ndef one() -> int:\n    return pydantic_core.from_json("1")\n',
      'a.cjs': `const addon = require('addon');\nexports.two = () => addon.two();`,
    };
    const change = { base: { ...config, ...base, ...fallback(1) }, head: { ...config, ...head, ...fallback(2) } };

    const { report } = await withChange(change, (repository) => {
      repository.write({ 'node_modules/addon/index.js': `module.exports = require('./addon.node');` });
      repository.write({ 'node_modules/addon/addon.node': '' });
      return score(repository.root, [], machine.env);
    });

    expect(report.functions.map(({ id, status, reason }) => [id, status, reason?.split(',')[0]]).sort()).toEqual([
      ['a.cjs::two', 'skipped', 'not run: it needs the native module addon.node'],
      ['a.py::one', 'skipped', 'not run: it needs the native module pydantic_core._pydantic_core'],
      ['plain.cjs::plainToo', 'failed', expect.anything()],
      ['plain.py::plain', 'failed', expect.anything()],
    ]);
  });

  test('code that only reads constants from process.binding gets a verdict', async () => {
    const files = {
      'limits.cjs': `const { fs } = process.binding('constants');
exports.limits = () => [ONE, fs.O_RDONLY, process.binding('buffer').kStringMaxLength > 0];`,
    };

    const { report } = await withChange(changeOf(machine, files), ({ root }) => score(root, [], machine.env));

    expect(entryOf(report, 'limits')?.counterexample?.after).toMatch('2, 0, true');
  });

  test('a file is changed by its descriptor, and a shelf is kept in plain Python', async () => {
    const files = {
      'stamp.cjs': `const fs = require('node:fs');
exports.stamp = async () => {
  const path = require('node:os').tmpdir() + '/file';
  const handle = await fs.promises.open(path, 'w');
  await handle.chmod(0o600);
  await handle.close();
  const descriptor = fs.openSync(path, 'r+');
  fs.futimesSync(descriptor, 5, 5);
  await new Promise((resolve) => fs.fchmod(descriptor, fs.statSync(path).mode | 0o040, resolve));
  fs.closeSync(descriptor);
  return [ONE, (fs.statSync(path).mode & 0o777).toString(8)];
};`,
      'shelf.py': `def shelf() -> int:
    import shelve, tempfile
    with tempfile.TemporaryDirectory() as folder, shelve.open(folder + "/shelf") as kept:
        kept["a"] = ONE
        return kept["a"]
`,
    };

    const { report } = await withChange(changeOf(machine, files), ({ root }) => score(root, [], machine.env));

    expect(entryOf(report, 'stamp')?.counterexample?.after).toMatch(/2, .640/);
    expect(entryOf(report, 'shelf')?.counterexample?.after).toBe('2');
  });
});
