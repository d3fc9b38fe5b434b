// Every provider here has the address of a server that the test starts.
import { createHash } from 'node:crypto';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Report } from '@confidence-scorer/report';
import { afterAll, expect, test } from '@jest/globals';
import { neverAnswers, says, sends, serve, type Responder } from '../packages/ai-checks/src/testing/server.js';
import { command, score } from './testing/command.js';
import { withChange, type Files } from './testing/repository.js';

const KEYS = { ANTHROPIC_API_KEY: 'first-key-of-the-test', OPENAI_API_KEY: 'second-key-of-the-test' };
const scratch = mkdtempSync(join(tmpdir(), 'confidence-models-'));
afterAll(() => rmSync(scratch, { recursive: true }));

const rates = (confidence: number, ...findings: object[]) => says({ confidence, findings });

/** Two keys and no configuration: the first provider gets the semantic diff and the suggestions. */
async function providers(first: Responder, second: Responder) {
  const [anthropic, openai] = await Promise.all([serve(first), serve(second)]);
  const addresses = { ANTHROPIC_BASE_URL: anthropic.url, OPENAI_BASE_URL: openai.url };
  const env = { ...KEYS, ...addresses, XDG_CACHE_HOME: mkdtempSync(join(scratch, 'cache-')) };
  return { anthropic, openai, env, requests: () => anthropic.requests.length + openai.requests.length };
}

const pricing = (check: string) => `export function applyDiscount(price: number, percent: number): number {
  if (${check}) throw new RangeError('percent is out of range');
  return price - (price * percent) / 100;
}\n`;
const DISCOUNT = {
  base: { 'src/pricing.ts': pricing('percent < 0 || percent > 100') },
  head: { 'src/pricing.ts': pricing('percent > 100') },
};

const twice = (body: string) => ({ 'a.py': `def twice(n: int) -> int:\n    return ${body}\n` });
const refactor = (files: Files = {}) => ({
  base: { ...files, ...twice('n * 2') },
  head: { ...files, ...twice('n + n') },
});

/** No search finds the word behind a hash. */
const coupon = (amount: number) => ({
  'coupon.py': `import hashlib

def rebate(code: str) -> int:
    if hashlib.sha256(code.encode()).hexdigest() == "${createHash('sha256').update('open sesame').digest('hex')}":
        return ${amount}
    return 0\n`,
});
const claim = (code: string) => ({
  severity: 'high',
  summary: `Wrong for ${code}`,
  file: 'coupon.py',
  line: 5,
  arguments: [code],
});

const isSuggestion = (prompt: string) => prompt.includes('You suggest inputs');
const suggests =
  (...examples: unknown[][]): Responder =>
  (request, response) =>
    (isSuggestion(request.prompt) ? says({ parameters: [], examples }) : rates(90))(request, response);

test('answers of 70 and 75 beside a counterexample give 43.75, cut to 35, and a second run asks nothing', async () => {
  const { env, requests, anthropic, openai } = await providers(rates(70), rates(75));
  await withChange(DISCOUNT, async ({ root }) => {
    const { report, status, stdout, stderr } = await score(root, ['--debug'], env);
    expect(status).toBe(1);
    expect(report).toMatchObject({ score: 35, verdict: 'hard_fail', arithmetic: { weighted: 43.75 }, notes: [] });
    expect(report.checks[1]?.reviewers).toMatchObject([
      { provider: 'anthropic', tokens: { output: 9 }, cached: false },
    ]);
    const keysSent = [anthropic, openai].map((server) => server.requests.map(({ headers }) => headers.authorization));
    expect(keysSent).toEqual(Object.values(KEYS).map((key) => [`Bearer ${key}`]));
    const cache = join(env.XDG_CACHE_HOME, 'confidence-score/answers');
    const stored = readdirSync(cache).map((name) => readFileSync(join(cache, name), 'utf8'));
    expect([stdout, stderr, ...stored].join()).not.toContain('key-of-the-test');

    const again = (await score(root, [], env)).report;
    expect(again.arithmetic).toEqual(report.arithmetic);
    expect(again.checks[2]?.reviewers).toMatchObject([{ cached: true }]);
    expect(requests()).toBe(2);
  });
});

test('a confidence of 100 with a high finding counts as 40, and does not block', async () => {
  const finding = { severity: 'high', summary: 'Overflows', file: 'other.py', line: 9 };
  const { env, requests } = await providers(rates(100, finding), sends(401, { error: { message: 'Bad key' } }));
  await withChange(refactor(), async ({ root }) => {
    const { report } = await score(root, ['--no-cache'], env);
    expect(report.checks.slice(1)).toMatchObject([
      { score: 40, findings: [{ outsideDiff: true }], reviewers: [{ rawScore: 100, reason: expect.any(String) }] },
      { score: null, completeness: 0, unseenFiles: ['a.py'] },
    ]);
    expect(report).toMatchObject({ score: 76.92, gate: 'passed', notes: [expect.stringContaining('401')] });
    expect(readdirSync(env.XDG_CACHE_HOME)).toEqual([]);
    expect(requests()).toBe(2);
  });
});

test("a model's correct arguments turn inconclusive into failed, also from another shard", async () => {
  const { env, openai } = await providers(suggests(['plain']), rates(60, claim('guess'), claim('open sesame')));
  const change = { base: { ...twice('n * 2'), ...coupon(10) }, head: { ...twice('n + n'), ...coupon(20) } };
  await withChange(change, async ({ root }) => {
    const run = (...args: string[]) => score(root, ['--effort', 'quick', '--no-cache', ...args], env);
    const { report: whole } = await run();
    expect(whole.functions[1]).toMatchObject({ status: 'failed', counterexample: { before: '10', after: '20' } });
    expect(whole.checks[2]?.findings?.map(({ execution }) => execution)).toEqual(['not-reproduced', 'confirmed']);

    const files = [1, 2].map((index) => join(scratch, `shard-${index}.json`));
    await run('--shard', '1/2', '--json-out', files[0]!);
    const { report: second } = await run('--shard', '2/2', '--json-out', files[1]!);
    expect(second.functions).toMatchObject([{ id: 'coupon.py::rebate', status: 'inconclusive' }]);
    expect(openai.requests).toHaveLength(2);
    const { stdout } = await command(root, ['merge', ...files.toReversed(), '--format', 'json']);
    const withoutCosts = (report: Report) =>
      JSON.stringify(report, (key, value) => (/^(timings|milliseconds|tokens)$/.test(key) ? undefined : value), 1);
    expect(JSON.parse(withoutCosts(JSON.parse(stdout)))).toEqual(JSON.parse(withoutCosts(whole)));
  });
});

test('a suggested input reaches a changed line that the search did not', async () => {
  const { env, anthropic } = await providers(suggests(['open sesame']), rates(90));
  await withChange({ base: coupon(10), head: coupon(20) }, async ({ root }) => {
    const { report } = await score(root, ['--effort', 'quick'], env);
    expect(report).toMatchObject({ verdict: 'hard_fail', inputSuggestions: { functions: ['coupon.py::rebate'] } });
    expect(anthropic.requests.find(({ prompt }) => isSuggestion(prompt))?.prompt).toContain('new version: 5.');
  });
});

test.each([
  ['base', 'passed'],
  ['head', 'failed'],
] as const)(
  'an announced difference is labelled, and accept.announced in the %s leaves the gate %s',
  async (side, gate) => {
    const announces: Responder = (request, response) =>
      (request.prompt.includes('announced that difference')
        ? says({ quote: 'allow surcharges', announced: true })
        : rates(90))(request, response);
    const { env } = await providers(announces, rates(90));
    const setting = { 'confidence.yml': 'accept: { announced: true }' };
    const change = {
      base: { ...DISCOUNT.base, ...(side === 'base' && setting) },
      head: { ...DISCOUNT.head, ...setting },
    };
    await withChange({ ...change, message: 'Allow surcharges' }, async ({ root }) => {
      const { report } = await score(root, ['--effort', 'quick'], env);
      const announcement = { quote: 'Allow surcharges', source: 'a commit message' };
      expect(report).toMatchObject({ gate, differences: [{ announcement }] });
    });
  },
);

test("the head's configuration cannot send a key elsewhere", async () => {
  const [{ env, requests }, elsewhere] = await Promise.all([providers(rates(90), rates(90)), serve(rates(100))]);
  const head = {
    ...twice('n + n'),
    'confidence.yml': `# $Id$\nproviders:\n  semantic_diff: { provider: openai, base_url: '${elsewhere.url}' }`,
    // This makes the file that git checks out differ from the one that it stores.
    '.gitattributes': 'confidence.yml ident',
  };
  await withChange({ base: twice('n * 2'), head }, async (repository) => {
    const { root } = repository;
    rmSync(join(root, 'confidence.yml'));
    repository.git('checkout', 'confidence.yml');
    const { stdout } = await command(root, ['run', '--base', 'HEAD~1', '--effort', 'quick'], env);
    expect(stdout).toContain("The head's confidence.yml differs");
    expect((await command(root, ['backtest', '--models'], env)).stderr).toContain('give it with --config');
    expect([requests(), elsewhere.requests.length]).toEqual([2, 0]);
  });
});

test('a model that is too slow is a note that names the limit', async () => {
  const { env } = await providers(neverAnswers, neverAnswers);
  const settings = { 'confidence.yml': 'execute_changed_code: false\nlimits: { ai_timeout_seconds: 0.2 }' };
  await withChange(refactor(settings), async ({ root }) => {
    const { report } = await score(root, [], env);
    expect(report.score).toBeNull();
    expect(report.notes).toEqual(Array(2).fill(expect.stringContaining('limits.ai_timeout_seconds')));
  });
});

test('backtest asks only with --models, and a run that asks nothing loads no SDK', async () => {
  const { env, requests } = await providers(rates(90), rates(90));
  await withChange(refactor({ 'confidence.yml': 'execute_changed_code: false' }), async ({ root }) => {
    expect((await command(root, ['backtest'], env)).status).toBe(0);
    const { stderr } = await score(root, ['--no-models'], { ...env, NODE_DEBUG: 'esm' });
    expect(stderr).toMatch(/node_modules\/commander\//);
    expect(stderr.match(/node_modules\/(@anthropic-ai|openai|ollama|undici)\//)).toBeNull();
    expect(requests()).toBe(0);
    await command(root, ['backtest', '--models'], env);
    expect(requests()).toBe(2);
  });
});

test('doctor tells the highest score and how to raise it, and sends nothing', async () => {
  const { env, requests } = await providers(rates(90), rates(90));
  await withChange(refactor(), async ({ root }) => {
    expect((await command(root, ['doctor'])).stdout).toMatch(
      /possible: 70\/100.*To raise.*ANTHROPIC_API_KEY.*Python +3/s,
    );
    expect((await command(root, ['doctor'], env)).stdout).toMatch(/possible: 100\/100.*runs +second_reviewer.*openai/s);
    writeFileSync(join(root, 'confidence.yml'), 'providers: { second_reviewer: off }');
    const { stdout } = await command(root, ['doctor', '--format', 'json'], env);
    expect(JSON.parse(stdout).highest).toEqual({ score: 82.5, verdict: 'warn' });
    expect(stdout).not.toContain('key-of-the-test');
    expect(requests()).toBe(0);
  });
});
