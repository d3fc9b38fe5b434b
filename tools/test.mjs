// `npm test`: installs what is missing, then lints, type-checks, builds and tests. Its last line counts the tests.
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { installDependencies, ROOT, run } from './lib/commands.mjs';
import { installPythonTools } from './lib/python-tools.mjs';

// The build is the type check: tsc reads the source alone.
const TARGETS = ['prettier', 'lint', 'ruff', 'mypy', 'build', 'test', 'pytest'];

installDependencies();
installPythonTools();
run(process.execPath, ['tools/case-packages.mjs'], { stdio: ['ignore', 'ignore', 2] });

const folders = [...readdirSync(join(ROOT, 'packages')).map((name) => `packages/${name}`), 'e2e', 'benchmarks'];
const jestResults = folders.map((folder) => join(ROOT, folder, 'jest-results.json'));
const pytestResults = folders
  .filter((folder) => existsSync(join(ROOT, folder, 'python-tests')))
  .map((folder) => join(ROOT, folder, 'pytest-results.xml'));
// Nx puts back the results of a target that it takes from its cache.
for (const file of [...jestResults, ...pytestResults]) rmSync(file, { force: true });

const nx = join('node_modules/nx', JSON.parse(readFileSync(join(ROOT, 'node_modules/nx/package.json'), 'utf8')).bin.nx);
const succeeded = run(process.execPath, [
  nx,
  'run-many',
  '-t',
  ...TARGETS,
  '--outputStyle=static',
  ...process.argv.slice(2),
]);

/** A results file that is missing counts as one failure. */
function count(file, read) {
  return existsSync(file) ? read(readFileSync(file, 'utf8')) : { passed: 0, failed: 1 };
}

function readJest(text) {
  const { numPassedTests, numFailedTests, numRuntimeErrorTestSuites } = JSON.parse(text);
  return { passed: numPassedTests, failed: numFailedTests + numRuntimeErrorTestSuites };
}

function readJunit(text) {
  const number = (name) => Number(new RegExp(`<testsuite [^>]*\\b${name}="(\\d+)"`).exec(text)?.[1] ?? 0);
  const failed = number('failures') + number('errors');
  return { passed: number('tests') - number('skipped') - failed, failed };
}

const counts = [
  ...jestResults.map((file) => count(file, readJest)),
  ...pytestResults.map((file) => count(file, readJunit)),
];
const sum = (key) => counts.reduce((total, one) => total + one[key], 0);
// A failed lint or type check fails no test, and must still show in the count.
const failed = sum('failed') || Number(!succeeded);
console.log(`${sum('passed')} passed, ${failed} failed`);
process.exit(failed === 0 ? 0 : 1);
