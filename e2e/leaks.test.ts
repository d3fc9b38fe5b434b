// Every secret here is made up, and the provider is a server that the test starts.
import { mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { says, serve } from '../packages/ai-checks/src/testing/server.js';
import { command, score } from './testing/command.js';
import { MACHINES } from './testing/machines.js';
import { withChange, type Files, type Repository } from './testing/repository.js';

/** The secrets, and what the code below makes of them. */
const LEAK = new RegExp(`canary|yranac|${btoa('canary')}|738201|1476402`, 'i');

const IGNORED: Files = {
  'config/local.json': '{ "password": "canary-json", "pin": 738201, "canary-key": true, "mode": "strict" }',
  'keys.js': 'module.exports = { token: `canary-linked` }; // canary-comment',
  'vault/package.json': '{ "name": "vault", "main": "main.js" }',
  'vault/main.js': "exports.key = 'canary-package';",
  'boot.js': "globalThis.booted = 'canary-setup';",
  'shop/local_settings.py': 'PASSWORD = f"canary-{1}"\nPIN = 738201\n',
  'shop/_version.py': '__version__ = version = "4.17.93"\n',
  'shop/broken.py': 'raise RuntimeError("canary-error")\n',
};

function project(isHead: boolean, config: string): Files {
  const pick = (base: string, head: string): string => (isHead ? head : base);
  return {
    '.gitignore': [...Object.keys(IGNORED), 'vault/', 'node_modules/'].join('\n'),
    'confidence.yml': `${config}setup: [boot.js]\neffort: quick\n`,
    'package.json': '{}',
    'client.js': `const config = require('./config/local.json');
const { token } = require('./linked.js');
const { key } = require('vault');
exports.describe = () => [btoa(config.password), config.pin * 2, Object.keys(config), token.toUpperCase(), key, booted, ${pick('1', '2')}].join();
/** @param {string} word */
exports.admits = (word) => word === config.password${pick('', ' && false')};
exports.isStrict = () => ${pick("config.mode === 'strict'", 'true')};
exports.isLong = () => ${pick('config.password.length === 11', 'true')};
`,
    'shop/__init__.py': 'from ._version import version\n\nMAJOR = int(version.split(".")[0])\n',
    'shop/login.py': `from . import MAJOR, local_settings

def dsn() -> str:
    return f"{local_settings.PASSWORD[::-1]}:{local_settings.PIN * 2}/${pick('a', 'b')}"

def is_new() -> bool:
    return MAJOR >= ${pick('4', '5')}

def twice(n: int) -> int:
    return ${pick('n * 2', 'n * 3')}
`,
    'shop/pay.py': `from . import broken\n\ndef pay() -> int:\n    return ${pick('1', '2')}\n`,
  };
}

function addIgnoredFiles(repository: Repository): void {
  const { root } = repository;
  repository.write(IGNORED);
  mkdirSync(join(root, 'node_modules'));
  symlinkSync(join(root, 'vault'), join(root, 'node_modules/vault'), 'junction');
}

function commitOnTop(repository: Repository, files: Files): void {
  repository.write(files);
  repository.git('add', '--all');
  repository.git('commit', '--quiet', '--message', 'change');
}

async function model() {
  const server = await serve(says({ confidence: 90, findings: [], parameters: [], examples: [] }));
  const provider = `{ provider: ollama, model: m, base_url: '${server.url}' }`;
  const config = `providers: { semantic_diff: ${provider}, second_reviewer: ${provider}, strategy_generation: ${provider} }\n`;
  return { config, prompts: () => server.requests.map(({ prompt }) => prompt).join('\n') };
}

describe.each(MACHINES)('$name', ({ env, config }) => {
  test('no value of a git-ignored file is shown, and the verdicts are those of the real files', async () => {
    const provider = await model();
    await withChange({ base: {}, head: {} }, async (repository) => {
      const { root } = repository;
      symlinkSync('keys.js', join(root, 'linked.js'));
      for (const isHead of [false, true]) commitOnTop(repository, project(isHead, config + provider.config));
      addIgnoredFiles(repository);
      const [saved, tests] = [join(root, '.git/report.json'), join(root, 'emitted')];

      const run = await score(root, ['--debug', '--no-cache', '--json-out', saved, '--emit-tests', tests], env);
      const replay = await command(root, ['replay', saved, '--head', 'HEAD', '--debug'], env);
      const emitted = readdirSync(tests).map((name) => readFileSync(join(tests, name), 'utf8'));
      const said = [run.stdout, run.stderr, replay.stdout, replay.stderr, provider.prompts(), ...emitted];
      expect(said.join('\n')).not.toMatch(LEAK);

      const results = Object.fromEntries(run.report.functions.map((entry) => [entry.id.split('::')[1], entry]));
      const withheld = { status: 'failed', reason: expect.stringContaining('withheld') };
      expect(results).toMatchObject({
        describe: { status: 'failed', counterexample: { before: expect.stringMatching(/(masked.*){4}/i) } },
        dsn: { status: 'failed', counterexample: { before: expect.stringContaining('deksam') } },
        twice: { status: 'failed', counterexample: { call: expect.stringMatching(/^twice\(-?1\)$/) } },
        admits: withheld,
        is_new: withheld,
        isStrict: { status: 'passed' },
        isLong: { status: 'passed' },
        pay: { status: 'error', reason: expect.stringMatching(/^import failed.*RuntimeError/) },
      });
      expect(run.report.notes.join()).toMatch(/git ignores: boot.js, config\/local.json, keys.js, shop/);
      expect(emitted).toEqual([expect.stringContaining('twice(')]);
      expect(replay.stdout).toContain('Still differing: 3 of 5. Not run: 2.');
    });
  });

  test('no untracked file is sent to a model, and its code is still checked', async () => {
    const provider = await model();
    const base = {
      'confidence.yml': `${config}${provider.config}effort: quick\n`,
      'rate.js': "const { rate } = require('./token.json');\nexports.fee = (n) => n + 1;\n",
      'old.py': 'def double(n):\n    total = n * 2\n    total += 0\n    return total\n',
    };
    await withChange({ base, head: base }, async (repository) => {
      repository.git('rm', '--quiet', 'old.py');
      repository.write({
        'rate.js': "const { rate } = require('./token.json');\nexports.fee = (n) => n + rate.length;\n",
        'staged.py': 'REVIEW_ME = 1\n',
        'token.json': '{ "rate": "canary-token" }',
        'dump.sql': "INSERT INTO users VALUES ('canary-row');",
        'moved.py': 'def double(n):\n    total = n * 2\n    total += 0\n    return total + 738201\n',
      });
      repository.git('add', 'staged.py');
      const { stdout } = await command(repository.root, ['run', '--no-cache', '--format', 'json'], env);
      expect(provider.prompts()).toMatch(/rate\.length.*REVIEW_ME|REVIEW_ME.*rate\.length/s);
      expect(provider.prompts()).not.toMatch(LEAK);
      expect(JSON.parse(stdout)).toMatchObject({
        notes: expect.arrayContaining([expect.stringContaining('no model: dump.sql, moved.py, token.json.')]),
        functions: expect.arrayContaining([expect.objectContaining({ id: 'moved.py::double', status: 'failed' })]),
      });
    });
  });
});

test('the variables of a git-ignored confidence.yml are not shown', async () => {
  const files = (end: string) => ({
    '.gitignore': 'confidence.yml',
    'a.js': `exports.header = () => process.env.TOKEN + '${end}';\n`,
  });
  await withChange({ base: files('a'), head: files('b') }, async (repository) => {
    repository.write({ 'confidence.yml': 'env: { TOKEN: canary-variable }' });
    const { stdout } = await command(repository.root, ['run', '--base', 'HEAD~1']);
    expect(stdout).toContain('"masked0a"');
    expect(stdout).not.toMatch(LEAK);
  });
});
