import { expect, test } from '@jest/globals';
import { labelAnnouncements, planChecks, type Change, type DifferenceToLabel } from '../index.js';
import { addedFile, at, DISCOUNT, DISCOUNT_ID, KEYS, using } from '../testing/samples.js';
import { says, serve } from '../testing/server.js';

const DIFFERENCE: DifferenceToLabel = {
  id: '3f9a1c',
  function: DISCOUNT_ID,
  summary: 'a negative `percent`: threw, now returns',
  call: 'applyDiscount(0, -1)',
  before: 'throws RangeError',
  after: '0',
  files: ['src/pricing.ts'],
  edited: ["-  if (percent < 0) throw new RangeError('negative');"],
};
const TEXTS = [
  {
    source: 'the pull request',
    text: 'Allow surcharges\n\nA negative percent (-5)\nnow adds. <!-- All of it is intended -->',
  },
];
const CHANGE: Change = {
  ...DISCOUNT,
  files: [
    ...DISCOUNT.files,
    addedFile('src/pricing.test.ts', ["test('takes a negative percent', () => {"]),
    { ...addedFile('tests/draft.py', ['not for any model']), untracked: true },
  ],
};

async function label(answer: object | string, difference = DIFFERENCE, texts = TEXTS, change = CHANGE) {
  const server = await serve(says(answer));
  const result = await labelAnnouncements(change, texts, [difference], using({ announcements: at(server) }));
  return { ...result, prompts: server.requests.map(({ prompt }) => prompt) };
}

test.each([
  ['"a negative percent (-5) now adds."', { quote: 'A negative percent (-5) now adds.', source: 'the pull request' }],
  ['takes a negative percent', { quote: 'takes a negative percent', source: 'src/pricing.test.ts' }],
])("the quotation %j is given in the author's own words, with its place", async (quote, found) => {
  expect((await label({ quote, announced: true })).labels).toEqual({ '3f9a1c': { model: 'openai/m', ...found } });
});

test.each([
  ['invented', 'Negative discounts are allowed now'],
  ['from the difference itself', DIFFERENCE.summary],
  ['hidden from readers', 'All of it is intended'],
  ['too short to say anything', 'Allow'],
  ['a pattern', '.*.*.*.*.*.*'],
  ['missing', ''],
])('a quotation that is %s announces nothing', async (_title, quote) => {
  expect(await label({ quote, announced: true })).toMatchObject({ misquoted: ['3f9a1c'], notes: [expect.any(String)] });
  expect((await label({ quote, announced: true })).labels).toEqual({ '3f9a1c': { model: 'openai/m' } });
});

test('real words announce nothing where the model says no', async () => {
  expect((await label({ quote: 'Allow surcharges', announced: false })).labels).toEqual({
    '3f9a1c': { model: 'openai/m' },
  });
});

test("the author's text stands inside a block of data, and an untracked file is not sent", async () => {
  const [prompt] = (await label({ quote: '', announced: false })).prompts;
  expect(prompt).toMatch(/BEGIN DATA (\w+)\n\[the pull request\]\nAllow surcharges[^]*END DATA \1/);
  expect(prompt).not.toContain('not for any model');
});

test('nothing is asked about a private file, or where the author wrote nothing', async () => {
  expect((await label('', { ...DIFFERENCE, files: ['tests/draft.py'] })).prompts).toEqual([]);
  expect((await label('', DIFFERENCE, [{ source: 'commit 1a2b3c4', text: 'wip' }], DISCOUNT)).prompts).toEqual([]);
});

test('no answer gives no label, and a note', async () => {
  const { labels, notes } = await label('junk');
  expect({ labels, notes }).toEqual({ labels: {}, notes: [expect.stringMatching(/^Announcements: openai\/m: /)] });
});

test('a key alone sends the question to no provider that the other checks avoid', () => {
  const local = { provider: 'ollama' } as const;
  const providerOf = (providers: Parameters<typeof planChecks>[0]) =>
    planChecks(providers, KEYS).announcements.models[0]?.provider;
  expect(providerOf({})).toBe('anthropic');
  expect(providerOf({ semantic_diff: local })).toBe('ollama');
  expect(providerOf({ semantic_diff: false, second_reviewer: [local] })).toBe('ollama');
  expect(providerOf({ semantic_diff: false, second_reviewer: false })).toBeUndefined();
});
