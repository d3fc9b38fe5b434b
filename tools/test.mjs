// `npm test`: installs what is missing, then lints, type-checks, builds and tests. Its last line counts the tests.
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { prepareProject, ROOT, run } from './lib/commands.mjs';
import { installPythonTools } from './lib/python-tools.mjs';

prepareProject();
const python = installPythonTools();

const projects = [...readdirSync(join(ROOT, 'packages')).map((name) => `packages/${name}`), 'e2e', 'benchmarks'];
const jestResults = projects.map((project) => join(ROOT, project, 'jest-results.json'));
const pytestResults = join(ROOT, '.tools', 'pytest-results.xml');
for (const file of [...jestResults, pytestResults]) rmSync(file, { force: true });

const nx = JSON.parse(readFileSync(join(ROOT, 'node_modules/nx/package.json'), 'utf8')).bin.nx;
const node = (script, ...args) => run(process.execPath, [join('node_modules', script), ...args]);
const steps = {
  prettier: () => node('prettier/bin/prettier.cjs', '--check', '--cache', '--log-level=warn', '.'),
  ruff: () => run(python, ['-m', 'ruff', 'check', '.']) && run(python, ['-m', 'ruff', 'format', '--check', '.']),
  mypy: () => run(python, ['-m', 'mypy']),
  // The build is the type check: tsc reads the source alone.
  nx: () => node(join('nx', nx), 'run-many', '-t', 'lint', 'build', 'test', '--outputStyle=static'),
  eslint: () => node('eslint/bin/eslint.js', '.', '--ignore-pattern', 'packages', '--ignore-pattern', 'e2e'),
  pytest: () => run(python, ['-m', 'pytest', '--quiet', `--junitxml=${pytestResults}`]),
};
const failedSteps = Object.keys(steps).filter((name) => !steps[name]());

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

const counts = [...jestResults.map((file) => count(file, readJest)), count(pytestResults, readJunit)];
const sum = (key) => counts.reduce((total, one) => total + one[key], 0);
// A failed lint or type check fails no test, and must still show in the count.
const failed = sum('failed') || failedSteps.length;
if (failedSteps.length > 0) console.log(`Failed steps: ${failedSteps.join(', ')}`);
console.log(`${sum('passed')} passed, ${failed} failed`);
process.exit(failed === 0 ? 0 : 1);
