// Empty projects outside the checkout, which install the packages as a user does.
import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { npm } from './programs.mjs';

export async function projectWith(parent, packages) {
  const project = mkdtempSync(join(parent, 'project-'));
  writeFileSync(join(project, 'package.json'), '{ "private": true, "type": "module" }\n');
  await npm(['install', '--prefer-offline', '--no-audit', '--no-fund', ...packages], { cwd: project });
  return project;
}

export function installedIn(project) {
  const { packages } = JSON.parse(readFileSync(join(project, 'package-lock.json'), 'utf8'));
  return Object.keys(packages).flatMap((path) => /node_modules\/(.+)/.exec(path)?.[1] ?? []);
}

/** The demo's last commit breaks a TypeScript and a Python function, and rewrites a third one rightly. */
export async function checkCommandScores(project, demo) {
  const args = ['run', '--repo', demo, '--base', 'HEAD~1', '--no-models', '--format', 'json'];
  const output = await npm(['exec', '--no', '--offline', '--', 'confidence-score', ...args], {
    cwd: project,
    status: 1,
  });
  assert.deepEqual(Object.fromEntries(JSON.parse(output).functions.map(({ id, status }) => [id, status])), {
    'billing/refunds.py::refund': 'failed',
    'src/cart.ts::cartTotal': 'passed',
    'src/pricing.ts::applyDiscount': 'failed',
  });
}
