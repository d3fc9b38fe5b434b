import { mkdirSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import type { Snapshot } from '@confidence-scorer/executor-api';
import { type Running, start } from '../testing/project.js';

const SCRIPT = {
  'main.js': `const fs = require('fs'), promises = require('fs/promises'), children = require('child_process');
    exports.f = (source) => eval('(async () => {' + source + '})()');`,
  'vendor/dep/index.js': 'other',
  'data/index.js': 'own',
};
const onPosix = process.platform === 'win32' ? test.skip : test;

/** Links a package into the checkout, as an installed one is. Gives a way to see all that it holds. */
function install({ root }: Running): () => unknown {
  const real = join(root, '..', 'installed', 'dep');
  mkdirSync(real, { recursive: true });
  writeFileSync(join(real, 'index.js'), 'real');
  mkdirSync(join(root, 'node_modules'));
  symlinkSync(real, join(root, 'node_modules', 'dep'));
  return () =>
    readdirSync(real).map((name) => {
      const { mode, mtimeMs } = statSync(join(real, name));
      return [name, mode, mtimeMs, readFileSync(join(real, name), 'utf8')];
    });
}

onPosix('no call changes an installed package through its link', async () => {
  const running = await start(SCRIPT, { writable: true });
  const look = install(running);
  const before = look();
  const refused = [
    `fs.rmSync('node_modules/dep/', { recursive: true })`,
    `fs.rmSync('node_modules/dep/.', { recursive: true, force: true })`,
    `fs.rmSync('node_modules/dep/../dep', { recursive: true })`,
    `fs.rmSync(new TextEncoder().encode('node_modules/dep/index.js'))`,
    `await promises.rm('node_modules/dep//', { recursive: true })`,
    `await new Promise((done, fail) => fs.rm('node_modules/dep/', { recursive: true }, (e) => (e ? fail(e) : done())))`,
    `fs.renameSync('node_modules/dep/', 'taken')`,
    `fs.cpSync('vendor', 'node_modules', { recursive: true })`,
    `await promises.cp('vendor/dep', 'node_modules/dep', { recursive: true })`,
    `fs.truncateSync('node_modules/dep/index.js')`,
    `fs.readFileSync('node_modules/dep/index.js', { flag: 'w+', encoding: 'utf8' })`,
    `fs.fchmodSync(fs.openSync('node_modules/dep/index.js'), 0o777)`,
    `await (await promises.open('node_modules/dep/index.js')).utimes(1, 1)`,
    `fs.linkSync('node_modules/dep/index.js', 'second'); fs.writeFileSync('second', '')`,
    `fs.symlinkSync('node_modules/dep/new.js', 'b'); fs.symlinkSync('b', 'a'); fs.writeFileSync('a', '')`,
  ];
  for (const source of refused) {
    const { result, effects } = await running.call(source);
    expect([source, result.kind, effects?.[0]?.kind, look()]).toEqual([source, 'threw', 'refused', before]);
  }
  const allowed = [
    `fs.rmSync('node_modules', { recursive: true })`,
    `fs.rmSync('node_modules/dep', { recursive: true }); fs.cpSync('vendor', 'node_modules', { recursive: true })`,
    `fs.writeFileSync('data/index.js', ''); fs.rmSync('data', { recursive: true }); fs.symlinkSync('node_modules/dep', 'data')`,
  ];
  for (const source of allowed) {
    const { result, effects } = await running.call(source);
    expect([source, result.kind, effects?.[0]?.kind, look()]).toEqual([source, 'returned', 'file', before]);
    const read = `return ['node_modules/dep', 'data'].map((it) => fs.readFileSync(it + '/index.js', 'utf8'))`;
    expect(await running.value(read)).toEqual(['real', 'own']);
  }
});

const named = (name: string): Snapshot => ({ $: 'named', name });

onPosix('what a call leaves changed is reported, and is put back for the next', async () => {
  const running = await start(SCRIPT, { writable: true });
  const left: [string, Record<string, Snapshot>][] = [
    [`const { env } = process; env.A = 1; delete env.LANG; env.B = 'x'; delete env.B`, { $A: '1', $LANG: null }],
    [`process.env = { ...structuredClone(process.env), A: 'new' }`, { $A: 'new' }],
    [`process.exitCode = 3`, { 'the exit code': 3 }],
    [`process.exitCode = 0`, {}],
    [`process.exitCode = 3; process.exit()`, {}],
    [`process.chdir('data'); process.umask(0o77)`, { 'the working folder': '<root>/data', 'the umask': '077' }],
    [`fs.writeFileSync('a', '', { mode: 0o644 })`, { a: '' }],
    [`await (await promises.open('data/index.js')).chmod(0o700)`, { 'the mode of data/index.js': '700' }],
    [`fs.mkdirSync('a/b', { recursive: true })`, { 'a/b/': named('an empty folder') }],
    [`fs.symlinkSync('data', 'a')`, { a: named('a link to data') }],
    [`fs.rmSync('gone', { force: true })`, { '<root>/gone, if it is there': null }],
    [`fs.rmSync('a', { force: true }); fs.writeFileSync('a', '')`, { a: '' }],
  ];
  for (const [source, places] of left.flatMap((row) => [row, row])) {
    const effects = Object.entries(places).map(([path, content]) => ({ kind: 'file', path, content }));
    expect([source, (await running.call(source)).effects ?? []]).toEqual([source, effects]);
  }
});

test('a subprocess is recorded with its folder, environment and input, however they are given', async () => {
  const running = await start(SCRIPT);
  const options = `cwd: 'data', env: { ...process.env, A: 1 }`;
  for (const source of [
    `children.execFileSync('tool', { ${options}, input: 'own' })`,
    `children.spawnSync('tool', { ${options}, stdio: [fs.openSync('data/index.js')] })`,
    `const { stdin } = children.spawn('tool', { ${options} }); stdin.write('o'); stdin.end('wn')`,
    `process.chdir('data'); process.env.A = 1; children.execFile('tool').stdin.end('own')`,
  ]) {
    const command = ['env', '-C', '<root>/data', 'A=1', 'tool', '<<<', 'own'];
    expect((await running.call(source)).effects?.[0]).toEqual({ kind: 'subprocess', command });
  }
});
