import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { temporaryFolder } from '../testing/workspace.js';
import { allowSandbox } from './allow-sandbox.js';
import { Runner } from './runner.js';

const HOSTED = { RUNNER_ENVIRONMENT: 'github-hosted', RUNNER_OS: 'Linux' };

/** A machine whose PATH holds only stand-ins. `state` says what is so already, and `sudo` adds to it. */
async function allowOn(env: object, state: string[], sudoWorks = true) {
  const folder = temporaryFolder();
  const programs = {
    bwrap: `[ -e "$PATH/install" ] && { [ "$1" = --version ] || [ -e "$PATH/-w" ]; }`,
    sudo: `echo "$2 $3$SECRET" >> "$PATH/calls"; ${sudoWorks} && : > "$PATH/$3"`,
  };
  for (const [name, script] of Object.entries(programs)) {
    writeFileSync(join(folder, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  }
  for (const name of [...state, 'calls']) writeFileSync(join(folder, name), '');
  let log = '';
  await allowSandbox(new Runner({ ...env, PATH: folder, SECRET: 'leaked' }, (text) => (log += text)));
  const calls = readFileSync(join(folder, 'calls'), 'utf8').split('\n').filter(Boolean);
  return { calls, warns: log.includes('::warning::') };
}

(process.platform === 'win32' ? describe.skip : describe)('bubblewrap', () => {
  test.each([
    ['is installed and allowed on a hosted runner', HOSTED, [], ['apt-get install', 'sysctl -w']],
    ['is only allowed where it is there', HOSTED, ['install'], ['sysctl -w']],
    ['is left alone where it works', HOSTED, ['install', '-w'], []],
    ['is left alone on a self-hosted runner', { ...HOSTED, RUNNER_ENVIRONMENT: 'self-hosted' }, [], []],
    ['is left alone on a runner of unknown kind', { RUNNER_OS: 'Linux' }, [], []],
    ['is not for macOS', { ...HOSTED, RUNNER_OS: 'macOS' }, [], []],
  ])('%s', async (_title, env, state, calls) => {
    expect(await allowOn(env, state)).toEqual({ calls, warns: false });
  });

  test('that cannot be installed or allowed gives a warning', async () => {
    const calls = ['apt-get install', 'apt-get update', 'apt-get install'];
    expect(await allowOn(HOSTED, [], false)).toEqual({ calls, warns: true });
    expect(await allowOn(HOSTED, ['install'], false)).toEqual({ calls: ['sysctl -w'], warns: true });
  });
});
