import { execFile, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { COMMAND, command, type Finished, plainEnvironment } from './testing/command.js';
import { type Machine, MACHINES } from './testing/machines.js';
import { withChange } from './testing/repository.js';

const RUN = ['run', '--base', 'HEAD~1', '--head', 'HEAD', '--format', 'json'];
const canMount = spawnSync('unshare', ['-Urm', 'mount', '-t', 'tmpfs', 'test', tmpdir()]).status === 0;
const machines = MACHINES.filter(({ env }) => env.NODE === process.execPath);

const files = (value: number, config = '') => ({
  'confidence.yml': config,
  'a.js': `export const one = () => ${value};`,
  'a.py': `def one() -> int:\n    return ${value}\n`,
  'data.txt': 'x'.repeat(200_000),
});

/** Runs the command with a temporary folder that is mounted with these options. */
async function runOnMount(options: string, { env, config }: Machine): Promise<Finished> {
  const folder = mkdtempSync(join(tmpdir(), 'mount-'));
  const script = 'mount -t tmpfs -o "$1" test "$TMPDIR" && PATH=$2 && shift 2 && exec "$@"';
  const args = ['-Urm', 'sh', '-c', script, 'sh', options, env.PATH!, process.execPath, COMMAND, ...RUN];
  const run = (cwd: string): Promise<Finished> =>
    new Promise((resolve) =>
      execFile('unshare', args, { cwd, env: plainEnvironment({ TMPDIR: folder }) }, (error, stdout, stderr) =>
        resolve({ status: error?.code ?? 0, stdout, stderr }),
      ),
    );
  const change = { base: files(1, config), head: files(2, config) };
  return withChange(change, ({ root }) => run(root)).finally(() => rmSync(folder, { recursive: true }));
}

function expectFault({ status, stdout, stderr }: Finished, message: RegExp): void {
  expect({ status, stdout, stderr }).toEqual({ status: 2, stdout: '', stderr: expect.stringMatching(message) });
  expect(stderr).not.toMatch(/^\s+at /m);
}

(canMount ? describe : describe.skip)('a temporary folder', () => {
  test.each(machines)('that is nosuid, nodev and noexec works with $name', async (machine) => {
    const report = JSON.parse((await runOnMount('nosuid,nodev,noexec', machine)).stdout);
    expect(report).toMatchObject({
      functions: [{ status: 'failed' }, { status: 'failed' }],
      run: { isolation: machine.isolation },
    });
  });

  test.each(['ro', 'size=4k', 'size=64k', 'size=300k', 'nr_inodes=4', 'nr_inodes=24'])(
    'that is mounted with %s ends the run with cause and remedy',
    async (options) => expectFault(await runOnMount(options, machines[0]!), /temporary folder.*TMPDIR/),
  );
});

test('a temporary folder that is not there ends the run with cause and remedy', async () => {
  const missing = join(tmpdir(), 'confidence-no-such-folder');
  const finished = await withChange({ base: files(1), head: files(2) }, ({ root }) =>
    command(root, RUN, { TMPDIR: missing, TEMP: missing }),
  );
  expectFault(finished, /temporary folder.*ENOENT.*TMPDIR/);
});

test('an executor that cannot start ends the run with its last words', async () => {
  const config = 'env:\n  NODE_OPTIONS: --no-such-option\n';
  const change = { base: files(1, config), head: files(2, config) };
  expectFault(await withChange(change, ({ root }) => command(root, RUN)), /No executor starts.*no-such-option/);
});
