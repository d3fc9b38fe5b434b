import { cpSync, existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { beforeEach, describe, expect, test } from '@jest/globals';
import { answerComment } from './accept/on-comment.js';
import { commentOnPullRequest } from './comment.js';
import { MANIFEST, ROOT, runAction, shell } from './testing/composite.js';
import { checkRun, FORK, JOB, MAINTAINER, MockGitHub, pullRequest, TOKEN } from './testing/mock-github.js';
import { BROKEN, ORIGINAL, prices, REFACTORED } from './testing/samples.js';
import { jobEnvironment, temporaryFolder, Workspace } from './testing/workspace.js';

const CONFIG = 'effort: quick\naccept: { trailers: false }\n';
const LABEL = { 'accept-label': 'intended' };

let github: MockGitHub;
let workspace: Workspace;
let base: string;
beforeEach(async () => {
  github = await MockGitHub.start();
  workspace = new Workspace();
  base = workspace.push('main', { ...prices(ORIGINAL), 'confidence.yml': CONFIG });
});

/** The job of a pull request from the branch `feature`, as it stands. */
function job(payload: object = {}, options: Parameters<typeof pullRequest>[2] = {}, name = 'pull_request') {
  github.pulls = [pullRequest(base, workspace.git('rev-parse', 'feature'), options)];
  workspace.checkOutMerge('feature');
  const event = { action: 'opened', sender: MAINTAINER, pull_request: github.pulls[0], ...payload };
  return { ...jobEnvironment(github, name, event), GITHUB_WORKSPACE: workspace.root };
}

test('no step pastes an expression into its script, and each input reaches a step', () => {
  const { steps } = MANIFEST.runs;
  expect(steps.filter(({ run }) => run.includes('${{'))).toEqual([]);
  const variables = Object.assign({}, ...steps.map(({ env }) => env));
  for (const name of Object.keys(MANIFEST.inputs)) {
    expect(variables[`INPUT_${name.toUpperCase().replaceAll('-', '_')}`]).toBe(`\${{ inputs.${name} }}`);
  }
});

(process.platform === 'win32' ? describe.skip : describe)('action.yml', () => {
  test('fails a bug, marks its line and comments; a second push mends it and updates that comment', async () => {
    for (let count = 0; count < 130; count++) github.addComment('Looks fine.', MAINTAINER);
    const loosened = { 'confidence.yml': 'exclude: [prices.ts]\n' };
    workspace.push('feature', { ...prices(BROKEN), ...loosened }, 'Clamp\n\nBehavior-Change: prices.ts');
    // The target moves on, so the event's base lags and the test merge numbers its lines otherwise.
    workspace.push('main', prices(ORIGINAL, '// Prices.\nexport const free = () => 0;'));

    const first = await runAction(job());
    expect(first.commands).toEqual([
      expect.stringMatching(/^::error file=prices.ts,line=8,title=.*::prices.ts::clamp.*%0Aclamp\(.*%0Aafter: 1/),
      expect.stringMatching(/^::error::The gate failed: /),
    ]);
    expect(first).toMatchObject({ code: 1, outputs: { score: '0', verdict: 'hard_fail', gate: 'failed' } });
    expect(first.summary).toContain('+ after:  1');
    expect(JSON.parse(readFileSync(first.outputs['report']!, 'utf8')).functions).toHaveLength(1);
    expect(JSON.parse(readFileSync(first.outputs['sarif']!, 'utf8')).runs[0].results).toHaveLength(1);
    expect(github.comments.slice(130)).toMatchObject([{ user: JOB, body: expect.stringContaining('+ after:  1') }]);

    const head = workspace.push('feature', prices(REFACTORED));
    const second = await runAction(job({ action: 'synchronize' }));
    expect(second).toMatchObject({ code: 0, commands: [], outputs: { score: '70', verdict: 'warn', gate: 'passed' } });
    expect(github.comments.slice(130)).toMatchObject([{ body: expect.stringContaining(`For commit ${head}.`) }]);
    expect(github.comments[130]!.body).not.toContain('after:');
  });

  test('the label accepts the commit that it was put on, and not the next push', async () => {
    workspace.push('feature', prices(BROKEN));
    const labels = ['intended'];
    const labelled = await runAction(job({ action: 'labeled', label: { name: 'intended' } }, { labels }), LABEL);
    expect(labelled).toMatchObject({ code: 0, outputs: { gate: 'passed' } });
    expect(github.comments[0]!.body).toMatch(/Changed on purpose[^]*maintainer accepted the differences of/);

    workspace.push('feature', prices('Math.max(cents, 2)'));
    const pushed = await runAction(job({ action: 'synchronize' }, { labels }), { ...LABEL, 'fail-on-gate': 'false' });
    expect(pushed).toMatchObject({ code: 0, outputs: { gate: 'failed' } });
    expect(github.comments).toMatchObject([{ body: expect.stringContaining('was put on an earlier commit') }]);
  });

  test("a tick on a fork's pull request passes its check, outlasts a rebase, and accepts no other difference", async () => {
    const inputs = { 'accept-comments': 'true', 'post-comment': 'false' };
    /** The fork's run, and then the job that posts its report. */
    const check = async () => {
      const env = job({ action: 'synchronize' }, { repo: FORK });
      github.checks = [checkRun(github.pulls[0]!)];
      github.readOnly = true;
      const { code, outputs } = await runAction(env, inputs);
      github.readOnly = false;
      const report = JSON.parse(readFileSync(outputs['report']!, 'utf8'));
      await commentOnPullRequest({
        report,
        token: TOKEN,
        runId: 500,
        env: jobEnvironment(github, 'issue_comment', {}),
      });
      return { code, page: github.comments[0]!.body };
    };
    workspace.push('feature', prices(BROKEN));
    const { code, page } = await check();
    expect(code).toBe(1);

    const comment = { ...github.comments[0], body: page.replace('- [ ]', '- [x]') };
    const tick = { action: 'edited', sender: MAINTAINER, comment, changes: { body: { from: page } } };
    const env = jobEnvironment(github, 'issue_comment', { issue: { number: 7, pull_request: {} }, ...tick });
    expect(await answerComment({ token: TOKEN, workflow: 'confidence.yml', env, pollMilliseconds: 1 })).toMatchObject({
      runId: 500,
    });

    workspace.push('main', prices(ORIGINAL, '// Prices.\nexport const free = () => 0;'));
    workspace.git('rebase', '--quiet', 'main', 'feature');
    expect(await check()).toEqual({ code: 0, page: expect.stringMatching(/- \[x\][^]*accepted by maintainer/) });

    workspace.push('feature', prices('Math.max(cents, 2)', '// Prices.\nexport const free = () => 0;'));
    expect(await check()).toEqual({ code: 1, page: expect.stringMatching(/- \[ \][^]*which maintainer accepted/) });
  });

  test("a fork's read-only token only warns, and the gate still decides", async () => {
    github.readOnly = true;
    workspace.push('feature', prices(REFACTORED));
    const { code, commands } = await runAction(job({}, { repo: FORK }), { 'fail-under': '80' });
    expect(commands).toEqual([
      expect.stringMatching(/^::warning::No comment was posted, as the token may only read/),
      expect.stringMatching(/^::error::The gate failed: .*80/),
    ]);
    expect(code).toBe(1);
  });

  test('fail-on-unknown stops a change of which nothing could be checked', async () => {
    workspace.push('feature', { 'page.vue': '<template />' });
    const { code, outputs } = await runAction(job(), { 'fail-on-unknown': 'true' });
    expect({ code, outputs }).toMatchObject({ code: 1, outputs: { verdict: 'unknown', gate: 'failed' } });
  });

  test('the checked code sees no secret, and without a sandbox the report warns of the keys first', async () => {
    const key = 'key-of-the-model';
    const provider = await MockGitHub.start();
    workspace.push('main', { 'ci/checks.yml': `${CONFIG}sandbox: 'off'\n` });
    workspace.push('feature', prices(`Math.max(cents, Number(JSON.stringify(process.env).includes('-of-the-')))`));
    const inputs = { 'config-path': 'ci/checks.yml', 'anthropic-api-key': key, 'post-comment': 'false' };
    const { code, commands, summary, environments } = await runAction(
      { ...job(), ANTHROPIC_BASE_URL: provider.url },
      inputs,
    );

    expect({ code, commands }).toEqual({ code: 0, commands: [] });
    expect(summary).toMatch(/^## .*\n\n> \[!WARNING\]\n> The changed code ran without a sandbox/);
    const holders = (secret: string) =>
      Object.keys(environments).filter((id) => Object.values(environments[id]!).includes(secret));
    expect(holders(TOKEN)).toEqual(['plan', 'publish']);
    expect(holders(key)).toEqual(['score']);
    expect(github.requests).toEqual([]);
  });

  test.each(['pull_request_target', 'workflow_run'])('refuses to run code under %s, and says why', async (name) => {
    workspace.push('feature', prices(BROKEN));
    const { code, commands, environments } = await runAction(job({}, { repo: FORK }, name));
    expect(commands).toEqual([expect.stringMatching(`^::error::.* refuses to under ${name}: .*your secrets`)]);
    expect(code).toBe(2);
    expect(Object.keys(environments)).toEqual(['install', 'plan']);
  });

  test('a wrong input is a fault, not a verdict', async () => {
    workspace.push('feature', prices(BROKEN));
    expect(await runAction(job(), { 'fail-under': '80%' })).toMatchObject({
      code: 2,
      commands: ['::error::The input fail-under takes a number from 0 to 100, not "80%25".'],
      outputs: { gate: '' },
    });
  });

  // It installs from the registry, so only .ci/run asks for it.
  (process.env['CONFIDENCE_TEST_INSTALL'] ? test : test.skip)(
    "from the repository's bare files: a fork's shards are merged, and posted from workflow_run",
    async () => {
      const source = temporaryFolder();
      const tracked = workspace.git('-C', ROOT, 'ls-files', '-z', '--cached', '--others', '--exclude-standard');
      const paths = tracked.split('\0').filter((path) => path && existsSync(join(ROOT, path)));
      for (const path of paths) cpSync(join(ROOT, path), join(source, path));
      const forNpm = /^(npm_config_(registry|cache|userconfig)|NODE_EXTRA_CA_CERTS|https_proxy)$/i;
      const npm = Object.entries(process.env).filter(([name]) => forNpm.test(name));
      const machine = { ...Object.fromEntries(npm), no_proxy: '127.0.0.1' };

      const head = workspace.push('feature', prices(BROKEN));
      const fork = { ...job({}, { repo: FORK }), ...machine };
      const shards = [await runAction(fork, { shard: '1/2' }, source), await runAction(fork, { shard: '2/2' })];
      expect(shards).toMatchObject([{ code: 0 }, { code: 0 }]);
      expect(github.requests).toEqual([]);

      const run = { event: 'pull_request', head_sha: head, head_branch: 'feature', head_repository: FORK };
      const env: Record<string, string> = {
        ...jobEnvironment(github, 'workflow_run', { workflow_run: run }),
        ...machine,
      };
      const { addedToPath, environments } = await runAction(env, { 'setup-only': 'true' }, source);
      expect(Object.keys(environments)).toEqual(['install']);
      const reports = shards.map(({ outputs }) => `'${outputs['report']}'`).join(' ');
      const script = `confidence-score merge ${reports} --no-gate --json-out all.json; confidence-score comment all.json`;
      const PATH = `${addedToPath}${delimiter}${env['PATH']}`;
      expect(await shell(script, { ...env, PATH, GITHUB_TOKEN: TOKEN }, env['RUNNER_TEMP']!)).toMatchObject({
        code: 0,
      });
      expect(github.comments).toMatchObject([{ issue: 7, body: expect.stringContaining('+ after:  1') }]);
      expect(existsSync(join(source, 'node_modules'))).toBe(false);
    },
    600_000,
  );
});
