import { beforeEach, expect, test } from '@jest/globals';
import { Api } from '../api/client.js';
import { readEvent } from '../event.js';
import { FORK, MAINTAINER, MockGitHub, pullRequest, TOKEN, UPSTREAM } from '../testing/mock-github.js';
import { BASE, HEAD, LATER } from '../testing/samples.js';
import { jobEnvironment } from '../testing/workspace.js';
import { acceptanceOf } from './label.js';

const LABELLED = { action: 'labeled', label: { name: 'Intended' } };
const OTHER_LABEL = { action: 'labeled', label: { name: 'docs' } };

const at = (minute: number) => `2026-01-01T10:0${minute}:00Z`;
const labelled = (minute: number, actor = MAINTAINER) => ({
  ...LABELLED,
  event: 'labeled',
  actor,
  created_at: at(minute),
});
const run = (sha: string, minute: number, repository: object = UPSTREAM) => ({
  ...{ event: 'pull_request', head_branch: 'feature' },
  ...{ head_sha: sha, head_repository: repository, created_at: at(minute) },
});

let github: MockGitHub;
beforeEach(async () => {
  github = await MockGitHub.start();
  github.pulls = [pullRequest(BASE, HEAD, { labels: ['Intended', 'docs'] })];
  github.events = [...Array(120).fill({ event: 'mentioned', actor: null, created_at: at(0) }), labelled(5)];
  github.runs = [run(HEAD, 5), run(HEAD, 2), run(LATER, 1)];
});

async function decide(payload: object, name = 'pull_request') {
  const env = jobEnvironment(github, name, { sender: MAINTAINER, pull_request: github.pulls[0], ...payload });
  return acceptanceOf(await readEvent(env), 'intended', new Api(TOKEN, { env }));
}

test.each([
  ["a maintainer's label", LABELLED, true],
  ['another label after it', OTHER_LABEL, true],
  ['a reopening', { action: 'reopened', sender: { login: 'contributor' } }, true],
  ['a push', { action: 'synchronize' }, false],
  ['its removal', { action: 'unlabeled', pull_request: pullRequest(BASE, HEAD) }, false],
  ['the label of someone who only triages', { ...LABELLED, sender: { login: 'triager', type: 'User' } }, false],
  ["a bot's label", { ...LABELLED, sender: { ...MAINTAINER, type: 'Bot' } }, false],
])('%s', async (_title, payload, accepted) => {
  expect(await decide(payload)).toMatchObject({ accepted });
});

test.each([
  ['a push after the label', [run(HEAD, 6), run(LATER, 5), run(LATER, 2)], false],
  ['a push in the same second', [run(HEAD, 5), run(LATER, 2)], false],
  ['a forced push back to an earlier commit', [run(HEAD, 6), run(LATER, 3), run(HEAD, 2)], false],
  ['no run before the label', [run(HEAD, 6)], false],
  ["a fork's branch of the same name", [run(LATER, 6, FORK), run(HEAD, 2)], true],
])('another label, with %s', async (_title, runs, accepted) => {
  github.runs = runs;
  expect(await decide(OTHER_LABEL)).toMatchObject({ accepted });
});

test.each(['head_ref_force_pushed', 'base_ref_changed'])('%s after the label ends the acceptance', async (event) => {
  github.events.push({ event, actor: null, created_at: at(6) });
  expect(await decide({ action: 'edited' })).toMatchObject({ accepted: false });
  github.events.push(labelled(7));
  expect(await decide({ action: 'edited' })).toMatchObject({ accepted: true });
});

test('it is the last to put the label on who counts', async () => {
  github.events.push(labelled(6, { login: 'triager', type: 'User' }));
  expect(await decide(OTHER_LABEL)).toMatchObject({ accepted: false, note: expect.stringContaining('triager') });
});

test('the merge queue keeps an acceptance', async () => {
  const group = { base_sha: BASE, head_sha: LATER, head_ref: `refs/heads/gh-readonly-queue/main/pr-7-${BASE}` };
  const payload = { action: 'checks_requested', pull_request: undefined, merge_group: group };
  expect(await decide(payload, 'merge_group')).toMatchObject({ accepted: true });
});

test('what cannot be looked up is not accepted', async () => {
  github.faults.push([/runs/, [403]], [/permission/, [404]]);
  expect(await decide(OTHER_LABEL)).toMatchObject({ accepted: false, note: expect.stringContaining('actions: read') });
  expect(await decide(LABELLED)).toMatchObject({ accepted: false });
});

test("a token that may not ask for roles goes by GitHub's own rule", async () => {
  github.faults.push([/permission/, [403]]);
  expect(await decide(LABELLED)).toMatchObject({ accepted: true });
});
