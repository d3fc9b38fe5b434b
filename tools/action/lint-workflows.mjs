// Runs actionlint on the project's workflows, on those that `init --github` writes and on those in the docs.
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { must, prepareProject, ROOT, run } from '../lib/commands.mjs';

const TOOLS = join(ROOT, '.tools', 'actionlint');
const [ACTIONLINT, SHELLCHECK] = ['actionlint', 'shellcheck'].map((name) => join(TOOLS, 'bin', name));
const WORKFLOWS = '.github/workflows';
// Between them they bring out every step that `init --github` can write.
const PROJECTS = [
  [],
  ['package-lock.json', 'requirements.txt'],
  ['pnpm-lock.yaml', 'uv.lock'],
  ['yarn.lock', 'pyproject.toml'],
  ['.yarnrc.yml'],
  ['package.json'],
];

function installLinter() {
  if (existsSync(ACTIONLINT) && existsSync(SHELLCHECK)) return;
  const args = ['create', '-y', '-q', '-p', TOOLS, '-c', 'conda-forge', 'actionlint=1.7', 'shellcheck'];
  must(run('micromamba', args), 'Could not install actionlint. It comes from conda-forge: put micromamba on the PATH.');
}

function inRepository(work) {
  const folder = mkdtempSync(join(tmpdir(), 'confidence-workflows-'));
  try {
    execFileSync('git', ['init', '--quiet', folder]);
    return work(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function workflowsIn(root, origin) {
  const folder = join(root, WORKFLOWS);
  return readdirSync(folder).map((name) => [`${origin}: ${name}`, readFileSync(join(folder, name), 'utf8')]);
}

function workflowsOfInit(files) {
  return inRepository((folder) => {
    for (const name of files) writeFileSync(join(folder, name), '');
    execFileSync(process.execPath, [join(ROOT, 'dist/cli.js'), 'init', '--github', '--repo', folder]);
    return workflowsIn(folder, `init --github with ${files.join(' and ') || 'no dependencies'}`);
  });
}

function workflowsOfDocs() {
  const pages = ['README.md', ...readdirSync(join(ROOT, 'docs')).map((name) => `docs/${name}`)];
  return pages
    .filter((page) => page.endsWith('.md') && existsSync(join(ROOT, page)))
    .flatMap((page) =>
      [...readFileSync(join(ROOT, page), 'utf8').matchAll(/^```ya?ml\n([^]*?)^```/gm)]
        .map(([, text], index) => [`${page}: YAML block ${index + 1}`, text])
        .filter(([, text]) => /^jobs:/m.test(text)),
    );
}

/** As a local Action, ours has its inputs and outputs checked too. */
function complaintsAbout(workflow) {
  return inRepository((folder) => {
    cpSync(join(ROOT, 'action.yml'), join(folder, 'action.yml'));
    cpSync(join(ROOT, WORKFLOWS), join(folder, WORKFLOWS), { recursive: true });
    const file = join(WORKFLOWS, 'checked.yml');
    writeFileSync(join(folder, file), workflow.replace(/uses: \S+\/confidence-score@\S+/g, 'uses: ./'));
    const result = spawnSync(ACTIONLINT, ['-shellcheck', SHELLCHECK, file], { cwd: folder, encoding: 'utf8' });
    return result.status === 0 ? undefined : `${result.error ?? ''}${result.stdout}${result.stderr}`;
  });
}

installLinter();
prepareProject();
const own = workflowsIn(ROOT, WORKFLOWS);
const misspelt = readFileSync(join(ROOT, WORKFLOWS, 'confidence.yml'), 'utf8').replace('accept-label', 'accept-lable');
must(complaintsAbout(misspelt)?.includes('accept-lable'), "actionlint does not notice a wrong input of the Action's.");

const all = [...own, ...PROJECTS.flatMap(workflowsOfInit), ...workflowsOfDocs()];
const distinct = all.filter(([, text], index) => all.findIndex(([, other]) => other === text) === index);
const failures = distinct.map(([title, text]) => [title, complaintsAbout(text)]).filter(([, complaints]) => complaints);
for (const [title, complaints] of failures) console.log(`${title}\n${complaints}`);
console.log(`${distinct.length - failures.length} passed, ${failures.length} failed`);
process.exit(failures.length === 0 ? 0 : 1);
