import { expect, test } from '@jest/globals';
import { semanticDiff, type ChangedFunction } from '../index.js';
import { at, DISCOUNT, DISCOUNT_ID, editedFunction, using, verdict } from '../testing/samples.js';
import { says, sends, serve, type Responder } from '../testing/server.js';

async function check(responder: Responder, change = DISCOUNT, limits = {}) {
  const server = await serve(responder);
  const result = await semanticDiff(change, using({ semantic_diff: at(server, 'anthropic') }, limits));
  return { ...result, prompts: server.requests.map(({ prompt }) => prompt) };
}

const RATE = { id: 'src/rates.ts::RATE', baseSource: 'RATE = 0.1', headSource: 'RATE = 0.2' };
const changeOf = (...functions: ChangedFunction[]) => ({ functions, causes: [RATE], files: [] });

test.each([
  [100, 'high', 40],
  [100, 'medium', 75],
  [100, 'low', 100],
  [20, 'high', 20],
])('a confidence of %d with a %s finding counts as %d', async (rawScore, severity, score) => {
  const result = await check(says(verdict(rawScore, { severity: 'low', summary: 'a' }, { severity, summary: 'b' })));
  expect(result).toMatchObject({ score, rawScore, completeness: 1, notes: [] });
  expect(result.opinions[0]!.capReason).toEqual(score < rawScore ? expect.stringContaining(severity) : undefined);
});

test.each([
  ['as text', '[0, -1]', [0, -1]],
  ['bare', [0, -1], [0, -1]],
  ['as code are dropped', '[process.exit()]', undefined],
  ['as null are absent', null, undefined],
])('arguments %s', async (_title, given, expected) => {
  const { opinions } = await check(
    says(verdict(30, { severity: 'High', summary: 'No guard.', line: '11', file: null, arguments: given })),
  );
  expect(opinions[0]!.findings).toEqual([
    {
      severity: 'high',
      summary: 'No guard.',
      file: 'src/pricing.ts',
      line: 11,
      outsideDiff: false,
      functionId: DISCOUNT_ID,
      arguments: expected,
    },
  ]);
});

test.each([
  [verdict(101)],
  [verdict(-1)],
  [{ confidence: null, findings: [] }],
  [{ confidence: 90 }],
  [verdict(90, { severity: 'fatal', summary: 'a' })],
])('%j gives a note and no score', async (answer) => {
  const result = await check(says(answer));
  expect(result).toMatchObject({
    score: undefined,
    completeness: 0,
    unseen: [DISCOUNT_ID],
    notes: [expect.stringContaining('could not be read')],
  });
});

test('a function is shown in both versions, with the changed constants that it uses and no others', async () => {
  const { prompts } = await check(
    says(verdict(90)),
    changeOf(editedFunction('taxed', { causes: [RATE.id] }), editedFunction('plain')),
  );
  expect(prompts.find((prompt) => prompt.includes('taxed'))).toMatch(
    /1 const taxed = \(\) => 1;[^]*=> 2;[^]*0\.1[^]*0\.2/,
  );
  expect(prompts.find((prompt) => prompt.includes('plain'))).not.toContain('RATE');
});

test('only edited functions are asked about, and callers are covered through their causes', async () => {
  const helper = editedFunction('helper');
  const result = await check(
    says(verdict(90)),
    changeOf(
      helper,
      editedFunction('caller', { edited: false, causes: [helper.id] }),
      editedFunction('added', { base: undefined }),
      editedFunction('usesRate', { edited: false, causes: [RATE.id] }),
    ),
  );
  expect(result.prompts).toHaveLength(1);
  expect(result).toMatchObject({ score: 90, completeness: expect.closeTo(2 / 3), unseen: ['src/other.ts::usesRate'] });
});

test('a failed request lowers completeness and not the score', async () => {
  const responder: Responder = (request, response) =>
    (request.prompt.includes('::c') ? sends(400, {}) : says(verdict(request.prompt.includes('::a') ? 90 : 60)))(
      request,
      response,
    );
  const result = await check(responder, changeOf(...['a', 'b', 'c'].map((name) => editedFunction(name))));
  expect(result).toMatchObject({ score: 75, completeness: expect.closeTo(2 / 3), unseen: ['src/other.ts::c'] });
});

test('a function that is too large is not sent in part', async () => {
  const result = await check(says(verdict(90)), DISCOUNT, { maxFullDiffBytes: 100 });
  expect(result).toMatchObject({ prompts: [], score: undefined, reason: expect.stringContaining('too large') });
});

test('a constant from a secret file stays out', async () => {
  const secret = { id: '.env.js::TOKEN', headSource: 'TOKEN = "hunter2"' };
  const { prompts } = await check(says(verdict(90)), {
    ...changeOf(editedFunction('login', { causes: [secret.id] })),
    causes: [secret],
  });
  expect(prompts).toEqual([expect.not.stringContaining('hunter2')]);
});
