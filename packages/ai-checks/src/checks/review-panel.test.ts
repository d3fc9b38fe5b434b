import { expect, test } from '@jest/globals';
import { reviewPanel, type FilePatch } from '../index.js';
import { addedFile, at, DISCOUNT, DISCOUNT_ID, editedFunction, using, verdict } from '../testing/samples.js';
import { says, sends, serve, type Responder } from '../testing/server.js';

async function panel(...members: [weight: number, Responder][]) {
  const second_reviewer = await Promise.all(
    members.map(async ([weight, responder], index) => ({ ...at(await serve(responder)), weight, label: `r${index}` })),
  );
  return reviewPanel(DISCOUNT, using({ second_reviewer }));
}

async function review(files: FilePatch[], limits = {}, settings = {}) {
  const server = await serve(says(verdict(80)));
  const result = await reviewPanel(
    { ...DISCOUNT, files },
    using({ second_reviewer: { ...at(server), ...settings } }, limits),
  );
  return { ...result, prompts: server.requests.map(({ prompt }) => prompt) };
}

const longFile = (path: string) => addedFile(path, Array(100).fill('const value = compute(other);'));

test('the reviewer sees the numbered diff as data, and is told who may have written it', async () => {
  const { prompts, score } = await review([...DISCOUNT.files]);
  expect(score).toBe(80);
  expect(prompts).toEqual([
    expect.stringMatching(
      /model may have written[^]*BEGIN DATA (\w+)\nFile: src\/pricing.ts\n[^]*\n +- {2}if[^]*\n11 +return[^]*\nEND DATA \1$/,
    ),
  ]);
});

test('a diff cannot close its own frame', async () => {
  const endOf = async (line: string) => (await review([addedFile('a.ts', [line])])).prompts[0]!.split('\n').at(-1)!;
  const guess = await endOf('');
  expect(await endOf(guess)).not.toBe(guess);
});

test('members are capped one by one and then weighted', async () => {
  const result = await panel([3, says(verdict(80))], [1, says(verdict(100, { severity: 'high', summary: 'Bad.' }))]);
  expect(result).toMatchObject({ score: 70, rawScore: 85, completeness: 1 });
  expect(result.notes).toEqual([expect.stringContaining('r0 gives 80 and r1 gives 40')]);
});

test('members 39 points apart get no note', async () => {
  expect((await panel([1, says(verdict(80))], [1, says(verdict(41))])).notes).toEqual([]);
});

test('a member that fails lowers completeness by its weight', async () => {
  const result = await panel([3, says(verdict(80))], [1, sends(401, {})]);
  expect(result).toMatchObject({
    score: 80,
    completeness: 0.75,
    unseen: [],
    notes: [expect.stringContaining('r1: Access was denied')],
  });
});

test('a panel that fails whole has no score', async () => {
  expect(await panel([1, sends(400, {})])).toMatchObject({
    score: undefined,
    completeness: 0,
    unseen: ['src/pricing.ts'],
  });
});

test.each([
  [
    { file: 'b/src/pricing.ts', line: 11 },
    { file: 'src/pricing.ts', outsideDiff: false, functionId: DISCOUNT_ID },
  ],
  [{ file: 'pricing.ts' }, { file: 'src/pricing.ts', outsideDiff: false, functionId: DISCOUNT_ID }],
  [{ function: 'applyDiscount()' }, { outsideDiff: false, functionId: DISCOUNT_ID }],
  [
    { file: 'src/pricing.ts', line: 99 },
    { outsideDiff: true, functionId: undefined },
  ],
  [
    { file: 'src/invented.ts', line: 11 },
    { outsideDiff: true, functionId: undefined },
  ],
  [{}, { outsideDiff: false, functionId: undefined }],
])('a finding at %j is placed', async (place, expected) => {
  const server = await serve(says(verdict(50, { severity: 'low', summary: 'Hm.', ...place })));
  const change = { ...DISCOUNT, functions: [...DISCOUNT.functions, editedFunction('other')] };
  const { opinions } = await reviewPanel(change, using({ second_reviewer: at(server) }));
  expect(opinions[0]!.findings).toMatchObject([expected]);
});

test('secrets, lockfiles and binaries are listed and not sent', async () => {
  const secrets = [
    '.env',
    'app/.env.production',
    'prod.env',
    'tls/Server.PEM',
    '.npmrc',
    'k8s/db-secret.yaml',
    'id_rsa',
    '.aws/config',
  ];
  const lockfiles = ['package-lock.json', 'web/pnpm-lock.yaml', 'uv.lock', 'go.sum'];
  const code = ['src/secrets.ts', 'src/env.ts', 'src/environment.py', 'src/lock.ts', 'keys.json', 'secretary.json'];
  const result = await review([
    ...[...secrets, ...lockfiles].map((path) => addedFile(path, ['hidden'])),
    { ...addedFile('notes.txt', ['hidden']), basePath: '.env' },
    { ...addedFile('logo.png', ['hidden']), binary: true },
    ...code.map((path) => addedFile(path, ['shown'])),
  ]);
  expect(result.prompts).toEqual([expect.not.stringContaining('hidden')]);
  expect(result.withheld.map(({ path }) => path)).toEqual([...secrets, ...lockfiles, 'notes.txt', 'logo.png']);
  expect(result.completeness).toBe(1);
});

test('a diff of a lockfile alone is not reviewed', async () => {
  expect(await review([addedFile('yarn.lock', ['a'])])).toMatchObject({
    prompts: [],
    completeness: 0,
    reason: expect.any(String),
  });
});

test.each([
  ['the limit on bytes', { maxFullDiffBytes: 4000 }, {}],
  ['a small context window', {}, { context_window: 3000 }],
])('%s splits the diff', async (_title, limits, settings) => {
  const result = await review([longFile('a.ts'), longFile('b.ts')], limits, settings);
  expect(result.prompts).toEqual(Array(2).fill(expect.stringContaining('one part of a larger diff')));
  expect(result).toMatchObject({ score: 80, completeness: 1, unseen: [] });
});

test('what does not fit lowers completeness and is listed, tests before source', async () => {
  const result = await review([{ ...longFile('a.test.ts'), excluded: true }, longFile('a.ts')], {
    maxFullDiffBytes: 4000,
    maxDiffParts: 1,
  });
  expect(result).toMatchObject({ score: 80, completeness: 0.5, unseen: ['a.test.ts'] });
  expect(result.notes).toEqual([expect.stringContaining('101 of the'), expect.stringContaining('a.test.ts')]);
});

test('a repeated finding is listed once, at its worst', async () => {
  const repeats = ['low', 'high', 'high'].map((severity) => ({ severity, summary: 'Bad.' }));
  const { opinions } = await panel([1, says(verdict(90, ...repeats, { severity: 'low', summary: 'Bad.', line: 11 }))]);
  expect(opinions[0]!.findings).toMatchObject([{ severity: 'high' }, { severity: 'low', line: 11 }]);
});

test('code in a file that git calls binary lowers completeness and is listed', async () => {
  const result = await review([addedFile('a.ts', ['one', 'two']), { ...DISCOUNT.files[0]!, binary: true }]);
  expect(result).toMatchObject({ completeness: 0.5, unseen: ['src/pricing.ts'] });
});
