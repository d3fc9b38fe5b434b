import { existsSync } from 'node:fs';
import { join } from 'node:path';

const NODE = `- uses: actions/setup-node@v7
  with:
    node-version: 22`;

const PYTHON = `- uses: actions/setup-python@v6
  with:
    python-version: '3.12'`;

/** By the file that shows it, the first that fits. Node's run no install script: those are the pull request's. */
const NODE_INSTALLS = {
  'pnpm-lock.yaml': 'corepack pnpm install --frozen-lockfile --ignore-scripts --ignore-pnpmfile',
  '.yarnrc.yml': 'corepack yarn install --immutable --mode=skip-build',
  'yarn.lock': 'corepack yarn install --frozen-lockfile --ignore-scripts',
  'package-lock.json': 'npm ci --ignore-scripts',
  'package.json': 'npm install --ignore-scripts',
};

const PYTHON_INSTALLS = {
  'uv.lock': 'pipx run uv sync --frozen',
  'requirements.txt': 'pip install -r requirements.txt',
  'pyproject.toml': 'pip install .',
  'setup.py': 'pip install .',
};

/** The workflow's steps that install what the repository's code imports. */
export function installSteps(root: string): string {
  const first = (installs: Readonly<Record<string, string>>): string[] =>
    Object.entries(installs)
      .filter(([file]) => existsSync(join(root, file)))
      .map(([, command]) => `- run: ${command}`)
      .slice(0, 1);
  const python = first(PYTHON_INSTALLS).flatMap((step) => [PYTHON, step]);
  return [NODE, ...first(NODE_INSTALLS), ...python].join('\n');
}
