// `npm run test:packages`: checks the packages as their users get them. The last line is "N passed, N failed".
//   --git        also installs the last commit from a git URL, which takes minutes
//   --only TEXT  runs the checks whose titles match this regular expression
import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import pLimit from 'p-limit';
import { ROOT } from '../lib/commands.mjs';
import { createDemoRepository } from '../lib/demo-repository.mjs';
import { createLister, listingFileOf } from './api-listing.mjs';
import { checkBundleHasTheUnion, checkDependencies, checkOneVersion } from './dependencies.mjs';
import { assertShows, checkExampleTypes, exampleIn, runExample } from './examples.mjs';
import { npm } from './programs.mjs';
import { checkCommandScores, installedIn, projectWith } from './projects.mjs';
import { checkFiles, checkTypesResolve, checkWithPublint, pack } from './tarballs.mjs';
import { BUNDLE, LIBRARIES, SCOPE, WORKSPACES } from './workspaces.mjs';

const { values: flags } = parseArgs({ options: { git: { type: 'boolean' }, only: { type: 'string', default: '' } } });
const scratch = mkdtempSync(join(tmpdir(), 'confidence-packages-'));
const demo = createDemoRepository();

function lazy(make) {
  let made;
  return () => (made ??= make());
}

const packedWorkspaces = lazy(() => pack(['--workspaces'], scratch));
const packedBundle = lazy(() => pack([], scratch));
const tarballOf = async ({ name }) => (await (name === BUNDLE.name ? packedBundle() : packedWorkspaces())).get(name);
const projectOf = async (packages, ...others) =>
  projectWith(scratch, [...(await Promise.all(packages.map(tarballOf))).map(({ path }) => path), ...others]);
const projectOfAll = lazy(() => projectOf(WORKSPACES, `@types/node@${BUNDLE.manifest.devDependencies['@types/node']}`));
// Packing builds the declarations that the listings are made from.
const lister = lazy(() => packedWorkspaces().then(createLister));
const exampleOf = ({ folder }) => exampleIn(join(folder, 'README.md'));
const bot = () => exampleIn(join(ROOT, 'docs', 'libraries.md'));

async function checkListing(library) {
  const listing = await (await lister())(library);
  const remedy = 'The public API differs from api.txt. Run "npm run api", and review and commit what it changes.';
  assert.ok(listing === readFileSync(listingFileOf(library), 'utf8'), remedy);
}

async function checkScorerAlone() {
  const scorer = LIBRARIES.find(({ name }) => name === `${SCOPE}scorer`);
  const project = await projectOf([scorer]);
  assert.deepEqual(installedIn(project), [scorer.name]);
  await runExample(project, exampleOf(scorer));
}

async function checkBot() {
  assert.ok(bot().trimEnd().split('\n').length < 30, 'The bot has grown to 30 lines.');
  const output = await runExample(await projectOfAll(), bot(), { args: [demo, 'HEAD~1'], status: 1 });
  assertShows(output, ['applyDiscount(', 'refund(', 'brevity: 100']);
}

async function checkRelease() {
  const version = '999.0.0';
  const release = ['nx', 'release', version, '--dry-run', '--first-release', '--skip-publish'];
  const output = await npm(['exec', '--no', '--offline', '--', ...release], { cwd: ROOT, env: { FORCE_COLOR: '0' } });
  assert.equal(output.split(`"version": "${version}"`).length - 1, [BUNDLE, ...WORKSPACES].length, output);
}

const checkGitInstall = async () => checkCommandScores(await projectOf([], `git+${pathToFileURL(ROOT)}`), demo);
const each = (packages, claim, check) => packages.map((one) => [`${one.name} ${claim}`, () => check(one)]);
const packed = (check) => async (one) => check(await tarballOf(one));

const checks = [
  ...(flags.git ? [['the command from a git URL scores both languages', checkGitInstall]] : []),
  [
    'the command from the bundle scores both languages',
    async () => checkCommandScores(await projectOf([BUNDLE]), demo),
  ],
  [
    'the command from the cli package scores both languages',
    async () => checkCommandScores(await projectOfAll(), demo),
  ],
  [
    'the examples type-check',
    async () => checkExampleTypes(await projectOfAll(), [...LIBRARIES.map(exampleOf), bot()]),
  ],
  ...each(LIBRARIES, 'has an example that runs', async (one) => runExample(await projectOfAll(), exampleOf(one))),
  ['the bot scores a change with its own check', checkBot],
  ['scorer installs and runs with no other package', checkScorerAlone],
  ['a dry run of a release gives every package the new version', checkRelease],
  ['all packages have one version', checkOneVersion],
  ["the bundle's dependencies are the union of the packages'", checkBundleHasTheUnion],
  ...each(WORKSPACES, 'depends on just what it imports', async (one) => checkDependencies(one, await tarballOf(one))),
  ...each([BUNDLE, ...WORKSPACES], 'ships just the files needed', packed(checkFiles)),
  ...each([BUNDLE, ...WORKSPACES], 'passes publint', packed(checkWithPublint)),
  ...each(LIBRARIES, 'passes are-the-types-wrong', packed(checkTypesResolve)),
  ...each(LIBRARIES, 'has the API of its listing', checkListing),
].filter(([title]) => new RegExp(flags.only).test(title));

let failed = 0;
await pLimit(availableParallelism() + 1).map(checks, async ([title, check]) => {
  try {
    await check();
    console.log(`ok      ${title}`);
  } catch (error) {
    failed++;
    console.log(`FAILED  ${title}\n${error.message}`);
  }
});

rmSync(demo, { recursive: true, force: true });
if (failed === 0) rmSync(scratch, { recursive: true, force: true });
else console.log(`The tarballs and projects are kept in ${scratch}`);
console.log(`${checks.length - failed} passed, ${failed} failed`);
process.exitCode = failed === 0 && checks.length > 0 ? 0 : 1;
