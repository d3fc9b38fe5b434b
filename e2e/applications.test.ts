import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { expect, test } from '@jest/globals';
import { command, PYTHON_TOOLS, score } from './testing/command.js';
import { providePackages } from './testing/packages.js';
import { type Files, withChange } from './testing/repository.js';

const applications = (status: number): Files => ({
  'package.json': '{ "type": "module", "dependencies": { "express": "^5", "fastify": "^5", "hono": "^4" } }',
  'express.js': `import express from 'express';
export const app = express();
app.get('/a', (req, res) => res.status(${status}).json({}));`,
  'fastify.js': `import Fastify from 'fastify';
export function buildApp() {
  const app = Fastify();
  app.post('/b', async (request) => ({ status: ${status} }));
  return app;
}`,
  'hono.js': `import { Hono } from 'hono';
export default new Hono().get('/c', (c) => c.text('', 200, { 'x-status': '${status}' }));`,
});

test('the tests written for routes fail on the head and pass on the base', async () => {
  await withChange({ base: applications(200), head: applications(202) }, async (repository) => {
    const { root } = repository;
    providePackages(root, ['express', 'fastify', 'hono']);
    await score(root, ['--effort', 'quick', '--emit-tests', 'tests']);
    const counts = (): string[] | null => {
      try {
        return execFileSync(
          process.execPath,
          [
            '--test',
            '--test-reporter=tap',
            'tests/express.regression.test.js',
            'tests/fastify.regression.test.js',
            'tests/hono.regression.test.js',
          ],
          { cwd: root, encoding: 'utf8' },
        ).match(/^# (pass|fail) \d+/gm);
      } catch (error) {
        return String((error as { stdout: unknown }).stdout).match(/^# (pass|fail) \d+/gm);
      }
    };
    expect(counts()).toEqual(['# pass 0', '# fail 3']);
    repository.write(applications(200));
    expect(counts()).toEqual(['# pass 3', '# fail 0']);
  });
});

test('doctor says what stops an application, and finds its routes once the remedy is applied', async () => {
  const files = {
    'package.json': '{ "dependencies": { "express": "^5" } }',
    'server.js': `const app = require('express')();
if (process.env.REGION !== 'eu-' + 1) throw new Error('unknown region');
app.get('/a/:id', (req, res) => res.json({}));
app.listen(3000);`,
  };
  await withChange({ base: files, head: files }, async (repository) => {
    providePackages(repository.root, ['express']);
    const doctor = async (): Promise<unknown> =>
      (JSON.parse((await command(repository.root, ['doctor', '--format', 'json'])).stdout) as { application: unknown })
        .application;
    expect(await doctor()).toEqual({
      routes: 1,
      obstacle: expect.stringMatching(/server\.js does not start.*unknown region.*`env:`/),
    });
    repository.write({ 'confidence.yml': 'env: { REGION: eu-1 }' });
    expect(await doctor()).toEqual({ routes: 1, framework: 'Express', endpoint: 'GET /a/{id}' });
  });
});

test('tests are written for Python routes, but none that would start an application on its database', async () => {
  const python = join(PYTHON_TOOLS, 'bin', 'python');
  const files = (status: number): Files => ({
    'confidence.yml': `python: ${JSON.stringify(python)}\nmax_examples: 20\n`,
    'pages.py': `from flask import Flask\napp = Flask(__name__)\n@app.get("/a")\ndef a():\n    return {}, ${status}\n`,
    'api.py': `from fastapi import FastAPI, Response\napp = FastAPI()\n@app.get("/b")\ndef b():\n    return Response(status_code=${status})\n`,
    'stored.py': `import sqlite3\nfrom flask import Flask\ndb = sqlite3.connect(":memory:")\napp = Flask(__name__)\n@app.get("/c")\ndef c():\n    return {}, ${status}\n`,
    'server.js': `const app = require('express')();\napp.get('/d', (req, res) => res.sendStatus(${status}));\napp.listen(0);\nmodule.exports = app;`,
  });
  await withChange({ base: files(200), head: files(202) }, async (repository) => {
    const { root } = repository;
    providePackages(root, ['express']);
    const { report } = await score(root, ['--effort', 'quick', '--emit-tests', 'tests']);
    expect(report.functions.map(({ status }) => status)).toEqual(['failed', 'failed', 'failed', 'failed']);
    expect(readdirSync(join(root, 'tests')).join(' ')).toMatch(/^\w*api\w*\.py \w*pages\w*\.py$/);
    const tested = (): string =>
      spawnSync(python, ['-B', '-m', 'pytest', '-q', 'tests'], { cwd: root }).stdout.toString();
    expect(tested()).toContain('2 failed');
    repository.write(files(200));
    expect(tested()).toContain('2 passed');
  });
});

test("a read of a browser's global can move to a helper, in a file that also imports server code", async () => {
  const files = (header: string): Files => ({
    'config.ts': `import { existsSync } from 'node:fs';
export const FALLBACK = 'light';
export const isInstalled = (): boolean => existsSync('installed');`,
    'storage.ts': 'export const read = (key: string) => localStorage.getItem(key);',
    'prefs.ts': `import { FALLBACK } from './config';
${header}
export const theme = (forced: boolean): string => (forced ? 'dark' : (saved ?? FALLBACK));`,
    '.gitignore': 'node_modules',
  });
  const base = files("const saved = localStorage.getItem('theme');");
  const head = files("import { read } from './storage';\nconst saved = read('theme');");
  await withChange({ base, head }, async ({ root }) => {
    mkdirSync(join(root, 'node_modules'));
    const installed = dirname(createRequire(import.meta.url).resolve('happy-dom/package.json'));
    symlinkSync(installed, join(root, 'node_modules', 'happy-dom'), 'junction');
    const { report } = await score(root, ['--effort', 'quick']);
    expect(report.functions).toMatchObject([{ id: 'prefs.ts::theme', status: 'passed' }]);
  });
});
