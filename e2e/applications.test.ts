import { execFileSync } from 'node:child_process';
import { expect, test } from '@jest/globals';
import { command, score } from './testing/command.js';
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
