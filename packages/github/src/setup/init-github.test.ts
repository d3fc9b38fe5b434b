import { existsSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { beforeEach, expect, test } from '@jest/globals';
import { parse } from 'yaml';
import { temporaryFolder, Workspace } from '../testing/workspace.js';
import { initGitHub } from './init-github.js';
import { withTrailersOff } from './trailers-off.js';

const [SCORING, COMMENT] = ['.github/workflows/confidence.yml', '.github/workflows/confidence-comment.yml'];
const ACCEPT = '.github/workflows/confidence-accept.yml';

let workspace: Workspace;
beforeEach(() => {
  workspace = new Workspace();
});

const read = (path: string) => readFileSync(join(workspace.root, path), 'utf8');
const init = (options: object = {}) => initGitHub({ repo: workspace.root, env: process.env, ...options });

test('the workflow that runs code cannot write, and the one that writes checks nothing out', async () => {
  workspace.write({ 'src/a.ts': '', 'package.json': '{}', 'package-lock.json': '{}', 'requirements.txt': '' });
  const { written } = await init({ repo: join(workspace.root, 'src'), action: 'acme/confidence-score@v1' });
  expect(written).toEqual(['confidence.yml', SCORING, COMMENT, ACCEPT].map((path) => join(workspace.root, path)));
  expect(parse(read('confidence.yml')).accept).toEqual({ trailers: false, announced: false });

  const [scoring, comment] = [parse(read(SCORING)), parse(read(COMMENT))];
  expect(new Set(Object.values(scoring.permissions))).toEqual(new Set(['read']));
  expect(read(SCORING)).not.toContain('secrets.');
  const commands = scoring.jobs.confidence.steps.flatMap(({ run }: { run?: string }) => run ?? []);
  expect(commands).toEqual(['npm ci --ignore-scripts', 'pip install -r requirements.txt']);
  expect(comment.on.workflow_run.workflows).toEqual([scoring.name]);
  expect(comment.jobs.comment.steps).toMatchObject([
    { uses: 'acme/confidence-score@v1', with: { 'setup-only': true } },
    {
      uses: expect.stringContaining('download-artifact'),
      with: { name: scoring.jobs.confidence.steps.at(-1).with.name },
    },
    { run: expect.stringMatching(/^confidence-score comment /) },
  ]);
});

test("the workflow that records a decision checks nothing out, and starts the check's own workflow again", async () => {
  await init();
  const { on, permissions, jobs } = parse(read(ACCEPT));
  expect(on).toEqual({ issue_comment: { types: ['created', 'edited'] } });
  expect(permissions).toEqual({ actions: 'write', 'pull-requests': 'write' });
  expect(read(ACCEPT)).not.toContain('actions/checkout');
  expect(jobs.accept.steps[1].run).toBe(`confidence-score on-comment --workflow ${basename(SCORING)}`);
  expect(read(SCORING)).toContain('accept-comments: true');
});

test('an existing workflow stops it before anything is written', async () => {
  workspace.write({ [COMMENT]: 'mine' });
  await expect(init()).rejects.toThrow(/confidence-comment.yml" already exists/);
  expect(read(COMMENT)).toBe('mine');
  expect([SCORING, 'confidence.yml'].filter((path) => existsSync(join(workspace.root, path)))).toEqual([]);
});

test('a configuration that it cannot edit is kept, and what is left to do is said', async () => {
  const bytes = Buffer.from('\uFEFFeffort: deep\n', 'utf16le');
  workspace.write({ 'confidence.yaml': bytes });
  const { nextSteps } = await init();
  expect(readFileSync(join(workspace.root, 'confidence.yaml'))).toEqual(bytes);
  expect(nextSteps.slice(0, 2)).toEqual([
    expect.stringContaining('YOUR_ORG'),
    expect.stringContaining('trailers: false'),
  ]);
});

test('wrong options are refused', async () => {
  await expect(init({ action: 'a/b@v1\n  run: x' })).rejects.toThrow('Give it as owner/repository@ref.');
  await expect(init({ repo: temporaryFolder() })).rejects.toThrow('is not in a git repository');
});

test.each([
  ['\uFEFFaccept:\r\n  trailers: true # why\r\n', '\uFEFFaccept:\r\n  trailers: false # why\r\n'],
  ['accept: { trailers: yes }', 'accept: { trailers: false }'],
  ['seed: 2 # why\r\n', 'seed: 2 # why\r\n\r\naccept:\r\n  trailers: false\r\n'],
  ['', 'accept:\n  trailers: false\n'],
  ['accept: {}\n', undefined],
  ['{ seed: 2 }\n', undefined],
  ['seed: [\n', undefined],
])('trailers are turned off in %j', (before, after) => {
  expect(withTrailersOff(before)).toBe(after);
});
