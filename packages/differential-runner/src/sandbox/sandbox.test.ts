import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { devNull, tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, expect, test } from '@jest/globals';
import { workingSandboxes } from './find-sandbox.js';
import { NO_SANDBOX, type Sandbox } from './sandbox.js';

// A plain script, so that nothing but the sandbox stands in its way.
const SCRIPT = `
const fs = require('node:fs');
const [folder, port, parent] = process.argv.slice(1);
const can = (act) => { try { act(); return true; } catch { return false; } };
const found = {
  readsItsOwn: can(() => fs.readFileSync(folder + "/it's shown/file")),
  writesItsOwn: can(() => fs.writeFileSync(folder + '/scratch/file', '')),
  readsCanary: can(() => fs.readFileSync(folder + '/canary')),
  writesOutside: can(() => fs.writeFileSync(folder + "/it's shown/new", '')) || can(() => fs.writeFileSync(folder + '/new', '')),
  seesParent: can(() => process.kill(Number(parent), 0)),
};
const end = (connects) => { console.log(JSON.stringify({ ...found, connects })); process.exit(); };
require('node:net').connect(Number(port), '127.0.0.1').on('connect', () => end(true)).on('error', () => end(false));
`;

const sandboxes: Sandbox[] = [];
for await (const sandbox of workingSandboxes(process.env.PATH)) sandboxes.push(sandbox);

const server = createServer((socket) => socket.destroy());
await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
afterAll(() => void server.close());

async function attempt(sandbox: Sandbox): Promise<Record<string, boolean>> {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'sandbox-')));
  const [shown, scratch] = [join(folder, "it's shown"), join(folder, 'scratch')];
  for (const path of [shown, scratch]) mkdirSync(path);
  for (const path of [join(shown, 'file'), join(folder, 'canary')]) writeFileSync(path, 'text');
  const port = (server.address() as AddressInfo).port;
  const { program, args } = sandbox.wrap(
    {
      program: process.execPath,
      args: ['--openssl-config=' + devNull, '-e', SCRIPT, folder, String(port), String(process.pid)],
    },
    { cwd: scratch, readable: [shown, process.execPath, join(process.execPath, '../../lib')], writable: [scratch] },
  );
  try {
    const { stdout } = await promisify(execFile)(program, args, {
      cwd: scratch,
      env: { SYSTEMROOT: process.env.SYSTEMROOT },
    });
    return { ...JSON.parse(stdout), leftFile: existsSync(join(scratch, 'file')) };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const OWN = { readsItsOwn: true, writesItsOwn: true, leftFile: true };
const outside = (reached: boolean) => ({
  readsCanary: reached,
  writesOutside: reached,
  seesParent: reached,
  connects: reached,
});

test('with no sandbox the script reaches everything', async () => {
  expect(await attempt(NO_SANDBOX)).toEqual({ ...OWN, ...outside(true) });
});

for (const sandbox of sandboxes) {
  test(`under ${sandbox.level} it reaches only its own folders`, async () => {
    expect(await attempt(sandbox)).toEqual({ ...OWN, ...outside(false) });
  });
}

(process.env.CONFIDENCE_TEST_SANDBOX === 'required' ? test : test.skip)('bubblewrap works here', () => {
  expect(sandboxes.map(({ level }) => level)).toContain('bubblewrap');
});
