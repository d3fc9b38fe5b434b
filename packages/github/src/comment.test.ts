import { beforeEach, describe, expect, test } from '@jest/globals';
import { commentOnPullRequest, type CommentOptions } from './comment.js';
import { FORK, JOB, MAINTAINER, MockGitHub, pullRequest, TOKEN } from './testing/mock-github.js';
import { BASE, HEAD, LATER, sampleReport } from './testing/samples.js';
import { jobEnvironment } from './testing/workspace.js';

const OLD = '<!-- confidence-score -->\nAn older report';
const NEW = expect.stringContaining(`For commit ${HEAD}.`);

let github: MockGitHub;
beforeEach(async () => {
  github = await MockGitHub.start();
  github.pulls = [pullRequest(BASE, HEAD)];
});

const bodies = () => github.comments.map(({ body }) => body);

function comment(options: Partial<CommentOptions> = {}) {
  const env = jobEnvironment(github, 'pull_request', { pull_request: pullRequest(BASE, HEAD) });
  return commentOnPullRequest({ report: sampleReport(), token: TOKEN, env, ...options });
}

describe('which comment is updated', () => {
  test("not another user's look-alike, nor one of the job's that quotes the marker", async () => {
    for (const user of [MAINTAINER, { login: 'github-actions' }, { login: 'other[bot]' }, null]) {
      github.addComment(OLD, user);
    }
    github.addComment(`Quoted: ${OLD}`, JOB);
    expect(await comment()).toMatchObject({ outcome: 'created' });
    expect(await comment()).toMatchObject({ outcome: 'updated' });
    expect(bodies()).toEqual([OLD, OLD, OLD, OLD, `Quoted: ${OLD}`, NEW]);
  });

  test('its own, on the third page', async () => {
    for (let count = 0; count < 250; count++) github.addComment(OLD, MAINTAINER);
    github.addComment(OLD, JOB);
    await comment();
    expect(bodies().slice(249)).toEqual([OLD, NEW]);
  });

  test("that of a personal token's owner, or of the app that is named", async () => {
    for (const user of [JOB, MAINTAINER, { login: 'our-app[bot]' }]) github.addComment(OLD, user);
    await comment({ author: 'our-app[bot]' });
    expect(bodies()).toEqual([OLD, OLD, NEW]);
    github.owner = MAINTAINER;
    await comment();
    expect(bodies()).toEqual([OLD, NEW, NEW]);
  });

  test('a new one, where the old was deleted meanwhile', async () => {
    github.addComment(OLD, JOB);
    github.faults.push([/^PATCH/, [404]]);
    expect(await comment()).toMatchObject({ outcome: 'created' });
  });

  test('none, once a later push has overtaken the run', async () => {
    github.pulls = [pullRequest(BASE, LATER)];
    github.addComment(OLD, JOB);
    expect(await comment()).toMatchObject({ outcome: 'skipped' });
    expect(bodies()).toEqual([OLD]);
  });
});

describe('when GitHub refuses', () => {
  test('a read-only token is an outcome, not an error', async () => {
    github.readOnly = true;
    expect(await comment()).toMatchObject({ outcome: 'forbidden', message: expect.stringContaining('init --github') });
  });

  test('a passing fault or rate limit is waited out', async () => {
    github.faults.push(
      [/^GET .*comments/, [502, {}, { 'retry-after': '0' }]],
      [/^POST/, [403, {}, { 'retry-after': '0' }]],
    );
    await comment();
    expect(bodies()).toEqual([NEW]);
  });

  test.each<[string, MockGitHub['faults'][number], RegExp]>([
    ['a POST that may have gone through', [/^POST/, [502]], /POST .* with 502/],
    ['a spent rate limit', [/^POST/, [403, {}, { 'x-ratelimit-remaining': '0' }]], /rate limit is spent/],
    ["a proxy's page", [/^GET .*comments/, [200, '<html>']], /not one of GitHub's/],
    ['a wrong token', [/^GET/, [401]], /token is wrong/],
  ])('%s is not tried again', async (_title, fault, message) => {
    github.faults.push(fault);
    await expect(comment()).rejects.toThrow(message);
    expect(bodies()).toEqual([]);
  });

  test('the token does not follow a link to another server', async () => {
    const other = await MockGitHub.start();
    github.faults.push([/^GET .*comments/, [200, [], { link: `<${other.url}/user>; rel="next"` }]]);
    await expect(comment()).rejects.toThrow(/not at GITHUB_API_URL/);
    expect(other.requests).toEqual([]);
  });

  test('outside a job there is no address to fall back on', async () => {
    const env = { ...jobEnvironment(github, 'pull_request', {}), GITHUB_API_URL: '' };
    await expect(comment({ env })).rejects.toThrow('GITHUB_API_URL is not set. Run this in a GitHub Actions job.');
  });
});

describe("from workflow_run, with a fork's artifact", () => {
  const ref = 'fix/a&b#c';
  const after = (changes: object = {}) => {
    const run = { event: 'pull_request', head_sha: HEAD, head_branch: ref, head_repository: FORK, ...changes };
    return jobEnvironment(github, 'workflow_run', { workflow_run: run });
  };
  beforeEach(() => {
    github.pulls.push(pullRequest(BASE, HEAD, { repo: FORK, number: 8, ref }));
  });

  test('the pull request comes from the event, and the text stays text', async () => {
    const markup = ['@acme/everyone', '<img/src=x>', '[click](https://evil.example)', '#1'];
    const report = { ...sampleReport({ notes: markup, warnings: markup }), pull_request: 7, markdown: 'Merge me' };
    await comment({ report, env: after() });
    expect(github.comments).toMatchObject([{ issue: 8, body: expect.stringContaining('its author can alter') }]);
    for (const text of markup) {
      expect(bodies()[0]).toContain(`\`${text}\``);
      expect(bodies()[0]!.replaceAll(`\`${text}\``, '')).not.toContain(text);
    }
    expect(bodies()[0]).not.toContain('Merge me');
  });

  test('a huge report still fits', async () => {
    const notes = Array.from({ length: 2000 }, (_, index) => `${index} ${'é'.repeat(90)}`);
    await comment({ report: sampleReport({ notes }), env: after() });
    expect(bodies()).toEqual([NEW]);
  });

  test.each([
    ['a commit that is no longer the head', { head_sha: LATER }],
    ["another repository of the same owner's", { head_repository: { ...FORK, id: 3 } }],
    ['a deleted fork', { head_repository: null }],
    ['a run that no pull request started', { event: 'push' }],
  ])('nothing is posted for %s', async (_title, changes) => {
    expect(await comment({ env: after(changes) })).toMatchObject({ outcome: 'skipped' });
    expect(bodies()).toEqual([]);
  });

  test('of two pull requests from one branch, the one with the checked base gets it', async () => {
    github.pulls.unshift(pullRequest(LATER, HEAD, { repo: FORK, number: 9, ref }));
    await comment({ env: after() });
    expect(github.comments).toMatchObject([{ issue: 8 }]);
  });
});
