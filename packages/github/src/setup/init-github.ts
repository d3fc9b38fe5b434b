import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { initConfig, UsageError, writeWhole } from '@confidence-scorer/pipeline';
import type { Host } from '../environment.js';
import { gitIn } from '../programs.js';
import { installSteps } from './install-steps.js';
import { withTrailersOff } from './trailers-off.js';
import { ACCEPT_LABEL, acceptWorkflow, commentWorkflow, scoringWorkflow } from './workflows.js';

export interface InitOptions extends Host {
  /** Any folder inside the repository. */
  readonly repo: string;
  /** Where the workflows find the Action, as `owner/repository@ref`. By default a placeholder. */
  readonly action?: string;
}

export interface InitResult {
  readonly written: readonly string[];
  /** What is left for a person to do. */
  readonly nextSteps: readonly string[];
}

// No public account can have this name, so a workflow that keeps it fails and runs no stranger's code.
const PLACEHOLDER = 'YOUR_ORG/confidence-score@main';

/** Writes the three workflows, and sets `accept.trailers: false` in confidence.yml. It overwrites no workflow. */
export async function initGitHub(options: InitOptions): Promise<InitResult> {
  const { repo, action = PLACEHOLDER } = options;
  if (!/^\w[\w-]*\/[\w./-]+@[\w./+-]+$/.test(action)) {
    throw new UsageError(`${JSON.stringify(action)} does not name an Action. Give it as owner/repository@ref.`);
  }
  const root = await gitIn(repo, options)('rev-parse', '--show-toplevel');
  if (!root)
    throw new UsageError(`${JSON.stringify(repo)} is not in a git repository. Run "git init", or give --repo.`);
  const workflows = new Map([
    [join(root, '.github/workflows/confidence.yml'), scoringWorkflow(action, installSteps(root))],
    [join(root, '.github/workflows/confidence-comment.yml'), commentWorkflow(action)],
    [join(root, '.github/workflows/confidence-accept.yml'), acceptWorkflow(action)],
  ]);
  const taken = [...workflows.keys()].find((path) => existsSync(path));
  if (taken) throw new UsageError(`${JSON.stringify(taken)} already exists. Edit it, or remove it first.`);

  const existing = ['confidence.yml', 'confidence.yaml']
    .map((name) => join(root, name))
    .find((path) => existsSync(path));
  const config = existing ?? (await initConfig(options));
  const before = await readFile(config, 'utf8');
  const after = withTrailersOff(before);
  const files = new Map([...(after === undefined || after === before ? [] : [[config, after] as const]), ...workflows]);
  for (const [path, text] of files) await writeWhole(path, text);

  const nextSteps = [
    ...(options.action ? [] : [`In the workflows, replace ${PLACEHOLDER} with the Action's repository.`]),
    ...(after === undefined ? [`Set "accept: { trailers: false }" in ${basename(config)}.`] : []),
    'Check the steps that install your dependencies in .github/workflows/confidence.yml.',
    `Create the label with which a maintainer accepts all of a commit's differences: gh label create ${ACCEPT_LABEL}`,
    'Merge these files. Comments and settings take effect once they are on the default branch.',
  ];
  return { written: [...files.keys()], nextSteps };
}
