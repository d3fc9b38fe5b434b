import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { writeWhole } from './files.js';
import { scratchFolder } from './testing/repository.js';

test('makes the folder, replaces the file and leaves nothing else', async () => {
  const folder = join(scratchFolder(), 'out');
  await writeWhole(join(folder, 'r.json'), 'a longer first text');
  await writeWhole(join(folder, 'r.json'), 'second');
  expect(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'utf8')])).toEqual([
    ['r.json', 'second'],
  ]);
});

test('a write that fails leaves nothing behind', async () => {
  const folder = scratchFolder();
  mkdirSync(join(folder, 'taken'));
  await expect(writeWhole(join(folder, 'taken'), 'text')).rejects.toThrow('Cannot write');
  expect(readdirSync(folder)).toEqual(['taken']);
});

(process.platform === 'win32' ? test.skip : test)('does not write through a link', async () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'precious'), 'kept');
  symlinkSync('precious', join(folder, 'r.json'));
  await writeWhole(join(folder, 'r.json'), 'text');
  expect(readFileSync(join(folder, 'precious'), 'utf8')).toBe('kept');
});
