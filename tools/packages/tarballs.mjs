import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { checkPackage, createPackageFromTarballData } from '@arethetypeswrong/core';
import { publint } from 'publint';
import { formatMessage } from 'publint/utils';
import { ROOT } from '../lib/commands.mjs';
import { npm } from './programs.mjs';

const SHIPPED = /^(package\.json|LICENSE|README\.md|(dist|bin)\/.+\.(m?js|d\.ts)|assets\/.+\.(py|pl|mjs|json))$/;
const FOR_TESTS = /\.test\.|\/(testing|fixtures)\//;

/** Packs as a release does, scripts included, and gives each package's tarball by its name. */
export async function pack(flags, destination) {
  const packed = JSON.parse(await npm(['pack', ...flags, '--json', '--pack-destination', destination], { cwd: ROOT }));
  const read = ({ filename, files }) => ({ path: join(destination, filename), files: files.map(({ path }) => path) });
  return new Map(Object.values(packed).map((one) => [one.name, read(one)]));
}

export function checkFiles({ files }) {
  const missing = ['LICENSE', 'README.md'].filter((file) => !files.includes(file));
  const needless = files.filter((file) => !SHIPPED.test(file) || FOR_TESTS.test(file));
  assert.deepEqual({ missing, needless }, { missing: [], needless: [] });
}

export async function checkWithPublint({ path }) {
  const { messages, pkg } = await publint({ pack: { tarball: new Uint8Array(readFileSync(path)).buffer } });
  const complaints = messages.map((message) => formatMessage(message, pkg));
  assert.deepEqual(complaints, []);
}

/** As `attw --profile esm-only`: the packages are ES modules, and promise nothing to `require` or to Node 10's rules. */
export async function checkTypesResolve({ path }) {
  const analysis = await checkPackage(createPackageFromTarballData(new Uint8Array(readFileSync(path))));
  assert.ok(analysis.types, 'The package has no types.');
  const problems = analysis.problems.filter(
    ({ resolutionKind, resolutionOption }) => !['node10', 'node16-cjs'].includes(resolutionKind ?? resolutionOption),
  );
  assert.deepEqual(problems, []);
}
