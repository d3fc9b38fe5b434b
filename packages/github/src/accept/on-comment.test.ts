import { beforeEach, expect, test } from '@jest/globals';
import { Api } from '../api/client.js';
import { MARKER } from '../comment.js';
import { checkRun, FORK, JOB, MAINTAINER, MockGitHub, pullRequest, TOKEN } from '../testing/mock-github.js';
import { BASE, HEAD } from '../testing/samples.js';
import { jobEnvironment } from '../testing/workspace.js';
import { answerComment } from './on-comment.js';
import { readApprovals } from './receipts.js';

const AUTHOR = { login: 'contributor', type: 'User' };
const [A, B] = ['3f9a1c', '77b0de'];

let github: MockGitHub;
beforeEach(async () => {
  github = await MockGitHub.start();
  github.pulls = [pullRequest(BASE, HEAD, { repo: FORK })];
  github.checks = [checkRun(github.pulls[0]!)];
});

const page = (a: string, b: string) => `${MARKER}\r\n- [${a}] \`${A}\` one\r\n- [${b}] \`${B}\` two\r\n`;
const reply = (body: string, sender = MAINTAINER) => ({
  action: 'created',
  sender,
  comment: { id: 1, body, user: sender, updated_at: github.now() },
});
const edit = (from: string, body: string, sender = MAINTAINER, user = JOB) => ({
  ...{ action: 'edited', sender, changes: { body: { from } } },
  comment: { id: 1, body, user, updated_at: github.now() },
});

function answer(payload: object) {
  const env = jobEnvironment(github, 'issue_comment', { issue: { number: 7, pull_request: {} }, ...payload });
  return answerComment({ token: TOKEN, workflow: 'confidence.yml', env, pollMilliseconds: 1 });
}

const approvals = () =>
  readApprovals(7, [JOB.login], new Api(TOKEN, { env: jobEnvironment(github, 'pull_request', {}) }));
const accepted = async () => (await approvals()).map(({ id }) => id);

test('a tick is recorded with who made it, and the check runs again', async () => {
  expect(await answer(edit(page(' ', 'x'), page('x', 'x')))).toMatchObject({ outcome: 'recorded', runId: 500 });
  expect(await approvals()).toEqual([{ id: A, by: 'maintainer' }]);
  expect(github.comments).toMatchObject([{ body: expect.stringContaining(`\`maintainer\` accepted \`${A}\``) }]);
  expect(github.checks).toMatchObject([{ run_attempt: 2 }]);
});

test('a reply accepts several, and the last decision stands in whatever order the jobs run', async () => {
  const [first, second] = [
    reply(`/confidence accept \`${A}\`, ${B}. Both are deliberate\nfacade`),
    edit(page('x', 'x'), page(' ', 'x')),
  ];
  await answer(second);
  await answer(first);
  expect(await accepted()).toEqual([B]);
  await answer(reply(`/confidence revoke ${B}`));
  expect(await accepted()).toEqual([]);
});

test.each<[string, () => object]>([
  ["the fork's author", () => reply(`/confidence accept ${A}`, AUTHOR)],
  ['a bot', () => reply(`/confidence accept ${A}`, { ...MAINTAINER, type: 'Bot' })],
  ['a quoted command', () => reply(`> /confidence accept ${A}\n\nNo.`)],
  ["a maintainer's edit of the author's command", () => edit('', `/confidence accept ${A}`, MAINTAINER, AUTHOR)],
  ["a tick in the author's copy of the report", () => edit(page(' ', ' '), page('x', ' '), MAINTAINER, AUTHOR)],
  ['a tick that was there before the edit', () => edit(page('x', ' '), `${page('x', ' ')}more`)],
  ['a comment on an issue', () => ({ ...reply(`/confidence accept ${A}`), issue: { number: 7 } })],
])('%s decides nothing', async (_title, payload) => {
  expect((await answer(payload())).outcome).not.toBe('recorded');
  expect(github.requests.filter((request) => !request.startsWith('GET'))).toEqual([]);
});

test("under a maintainer's personal token, posting a fork's report ticks nothing", async () => {
  github.owner = MAINTAINER;
  expect(await answer(edit(page(' ', ' '), page('x', ' '), MAINTAINER, MAINTAINER))).toMatchObject({
    outcome: 'ignored',
  });
});

test('access that cannot be looked up is no access', async () => {
  github.faults.push([/permission/, [403]]);
  await expect(answer(reply(`/confidence accept ${A}`))).rejects.toThrow('403');
  expect(github.comments).toEqual([]);
});

test("a receipt counts only from the job, and only at a comment's start", async () => {
  await answer(reply(`/confidence accept ${A}`));
  const copy = github.comments[0]!.body.replaceAll(A, B);
  github.addComment(copy, AUTHOR);
  github.addComment(`${MARKER}\n${copy}`, JOB);
  expect(await accepted()).toEqual([A]);
});

test('a command that names no difference gets help', async () => {
  await answer(reply('/confidence accept all'));
  expect(github.comments).toMatchObject([{ body: expect.stringContaining('Name the differences by their ids') }]);
  expect(github.checks).toMatchObject([{ run_attempt: 1 }]);
});

test("a run that is under way is stopped first, and another branch's is left alone", async () => {
  const elsewhere = checkRun(pullRequest(BASE, HEAD), 'completed', 501);
  github.checks = [elsewhere, checkRun(github.pulls[0]!, 'in_progress')];
  expect(await answer(reply(`/confidence accept ${A}`))).toMatchObject({ runId: 500 });
  expect(github.checks.map((run) => run.run_attempt)).toEqual([1, 2]);
});

test('after quick ticks, the last attempt starts after the last receipt', async () => {
  await Promise.all([answer(edit(page(' ', ' '), page('x', ' '))), answer(edit(page('x', ' '), page('x', 'x')))]);
  expect((await accepted()).sort()).toEqual([A, B]);
  expect(github.requests.lastIndexOf('POST /actions/runs/500/rerun')).toBeGreaterThan(
    github.requests.lastIndexOf('POST /issues/7/comments'),
  );
});

test('a run that waits for approval is not started', async () => {
  github.checks[0]!.conclusion = 'action_required';
  expect(await answer(reply(`/confidence accept ${A}`))).toMatchObject({ outcome: 'recorded' });
  expect(github.checks).toMatchObject([{ run_attempt: 1 }]);
});

test('a refusal to run again names the remedy, and the decision stays', async () => {
  for (let count = 0; count < 3; count++) github.faults.push([/rerun/, [403]]);
  await expect(answer(reply(`/confidence accept ${A}`))).rejects.toThrow('actions: write');
  expect(await accepted()).toEqual([A]);
});
