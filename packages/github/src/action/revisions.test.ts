import { pathToFileURL } from 'node:url';
import { beforeEach, expect, test } from '@jest/globals';
import type { Event } from '../event.js';
import { gitIn } from '../programs.js';
import { pullRequest, UPSTREAM } from '../testing/mock-github.js';
import { LATER } from '../testing/samples.js';
import { temporaryFolder, Workspace } from '../testing/workspace.js';
import { revisionsOf } from './revisions.js';

let workspace: Workspace;
let [start, head, tip] = ['', '', ''];
beforeEach(() => {
  workspace = new Workspace();
  start = workspace.push('main', { a: '1' });
  head = workspace.push('feature', { b: '1' });
  tip = workspace.push('main', { a: '2' });
});

function revisions(event: Partial<Event>, baseRef?: string, root = workspace.root) {
  return revisionsOf({ name: 'any', repository: UPSTREAM, ...event }, baseRef, gitIn(root, { env: process.env }));
}

test("a test merge is compared with its first parent, not with the event's base", async () => {
  const merge = workspace.checkOutMerge('feature');
  expect(await revisions({ pull_request: pullRequest(start, head) })).toEqual({ base: tip, head: merge });
});

test('a test merge into an earlier target is left aside', async () => {
  workspace.checkOutMerge('feature');
  workspace.git('update-ref', 'refs/remotes/origin/release', start);
  const retargeted = { ...pullRequest(start, head), base: { ref: 'release', sha: start } };
  expect(await revisions({ pull_request: retargeted })).toEqual({ base: start, head });
});

test("with base-ref the test merge is left aside, as it holds others' commits", async () => {
  workspace.checkOutMerge('feature');
  expect(await revisions({ pull_request: pullRequest(start, head) }, 'v1')).toEqual({ base: 'v1', head });
});

test("a checkout of the branch, even a newer one, gives the event's head and the target's tip", async () => {
  workspace.push('feature', { b: '2' });
  expect(await revisions({ pull_request: pullRequest(start, head) })).toEqual({ base: tip, head });
});

test('the merge queue names both', async () => {
  const group = { base_sha: start, head_sha: head, head_ref: '' };
  expect(await revisions({ merge_group: group })).toEqual({ base: start, head });
});

test('a push is compared with what came before, if there is such a commit', async () => {
  expect(await revisions({ before: start })).toEqual({ base: start, head: tip });
  for (const before of ['0'.repeat(40), LATER])
    expect(await revisions({ before })).toMatchObject({ base: 'origin/main' });
});

test('a shallow clone does not pass by comparing the default branch with itself', async () => {
  const clone = temporaryFolder();
  workspace.git('clone', '--quiet', '--depth=1', pathToFileURL(workspace.root).href, clone);
  expect(await revisions({ before: start }, undefined, clone)).toEqual({ base: start, head: tip });
});

test('a job without a checkout is told so', async () => {
  await expect(revisions({}, undefined, temporaryFolder())).rejects.toThrow('Add actions/checkout');
});
