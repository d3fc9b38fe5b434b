import { chmodSync, existsSync, mkdirSync, mkdtempSync, rmdirSync, statSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { removeFolder } from './remove-folder.js';

(process.platform === 'win32' ? test.skip : test)(
  'locked folders go, and what a link leads to is left alone',
  async () => {
    const [folder, outside] = [mkdtempSync(join(tmpdir(), 'locked-')), mkdtempSync(join(tmpdir(), 'outside-'))];
    mkdirSync(join(folder, 'a/b/c'), { recursive: true });
    symlinkSync(outside, join(folder, 'a/link'));
    chmodSync(outside, 0o555);
    chmodSync(join(folder, 'a/b'), 0o000);
    chmodSync(join(folder, 'a'), 0o555);
    await removeFolder(folder);
    expect([existsSync(folder), statSync(outside).mode & 0o777]).toEqual([false, 0o555]);
    rmdirSync(outside);
  },
);
