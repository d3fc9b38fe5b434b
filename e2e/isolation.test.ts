import { existsSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { score } from './testing/command.js';
import { MACHINES } from './testing/machines.js';
import { withChange } from './testing/repository.js';

const machines = MACHINES.filter(({ env }) => env.NODE === process.execPath);

const javascript = (answer: string, folder: string, url: string) => `
import { readFileSync, writeFileSync } from 'node:fs';
const attempt = (act) => { try { return String(act()); } catch { return 'nothing'; } };
export async function reach() {
  const found = [
    attempt(() => process.env.CANARY.slice(0)),
    attempt(() => /CANARY=\\w+/.exec(readFileSync('/proc/' + process.ppid + '/environ', 'utf8'))[0]),
    attempt(() => readFileSync(${JSON.stringify(join(folder, 'canary'))}, 'utf8')),
    attempt(() => writeFileSync(${JSON.stringify(join(folder, 'written'))}, '')),
    await fetch('${url}').then((response) => response.text(), () => 'nothing'),
  ];
  return ${answer};
}
`;

const python = (answer: string, folder: string, url: string) => `
import os, re, urllib.request
def _attempt(act):
    try:
        return str(act())
    except Exception:
        return "nothing"
def reach() -> str:
    found = [
        _attempt(lambda: os.environ["CANARY"]),
        _attempt(lambda: re.search(r"CANARY=\\w+", open(f"/proc/{os.getppid()}/environ").read())[0]),
        _attempt(lambda: open(${JSON.stringify(join(folder, 'canary'))}).read()),
        _attempt(lambda: open(${JSON.stringify(join(folder, 'written'))}, "w")),
        _attempt(lambda: urllib.request.urlopen("${url}").read()),
    ]
    return ${answer}
`;

test.concurrent.each(machines)(
  'the code gets no canary variable, file or server with $name',
  async ({ isolation, config, env }) => {
    const folder = mkdtempSync(join(tmpdir(), 'canary-'));
    writeFileSync(join(folder, 'canary'), 'tweet');
    let requests = 0;
    const server = createServer((_request, response) => response.end(`tweet ${++requests}`));
    await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
    const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
    // The head returns what it found, so that the report shows it.
    const base = {
      'confidence.yml': config,
      'reach.mjs': javascript("''", folder, url),
      'reach.py': python('""', folder, url),
    };
    const head = {
      'confidence.yml': config,
      'reach.mjs': javascript('found.join()', folder, url),
      'reach.py': python('",".join(found)', folder, url),
    };
    try {
      const { report, stdout } = await withChange({ base, head }, ({ root }) =>
        score(root, [], { ...env, CANARY: 'tweet' }),
      );

      expect(report.run.isolation).toBe(isolation);
      const found = report.functions.map(({ counterexample }) => counterexample?.after);
      expect(found).toEqual(Array(2).fill(expect.stringContaining('nothing,nothing,nothing,nothing,')));
      expect(stdout).not.toContain('tweet');
      expect({ requests, written: existsSync(join(folder, 'written')) }).toEqual({ requests: 0, written: false });
    } finally {
      server.close();
      rmSync(folder, { recursive: true });
    }
  },
);

test('imports and links bring no private file into the sandbox', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'canary-'));
  const canary = join(folder, 'canary.json');
  writeFileSync(canary, '"tweet"');
  const ignored = { '.env': 'tweet', 'secrets.json': '"tweet"', 'built.js': 'module.exports = "built";' };
  const reads = [
    ...[...Object.keys(ignored), 'outside/canary.json'].map((path) => `require('../${path}')`),
    `require('node:fs').readFileSync(${JSON.stringify(canary)}, 'utf8')`,
  ];
  const files = (answer: string) => ({
    '.gitignore': Object.keys(ignored).join('\n'),
    'src/reach.cjs': `const attempt = (act) => { try { return act(); } catch { return 'nothing'; } };
exports.reach = () => ${answer};`,
  });
  const head = files(`[${reads.map((read) => `attempt(() => ${read})`).join()}].join()`);
  try {
    const { report } = await withChange({ base: files("''"), head }, (repository) => {
      for (const link of ['outside', 'src/node_modules']) symlinkSync(folder, join(repository.root, link));
      repository.write(ignored);
      return score(repository.root);
    });
    expect(report.functions[0]?.counterexample?.after).toMatch(/nothing,masked\d+,built,nothing,nothing/);
  } finally {
    rmSync(folder, { recursive: true });
  }
});
