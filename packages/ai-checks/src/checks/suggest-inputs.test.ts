import { expect, test } from '@jest/globals';
import { suggestInputs } from '../index.js';
import { at, DISCOUNT, DISCOUNT_ID, using } from '../testing/samples.js';
import { says, serve } from '../testing/server.js';

const NEEDS = [{ id: DISCOUNT_ID, unreached: { base: [11], head: [] } }];

test('specs and examples come back as data, unknown kinds included, and code is dropped', async () => {
  const parameters = [
    { name: 'price', spec: '{"kind":"floats","min_value":0}' },
    { name: 'percent', spec: { kind: 'invented' } },
    { name: 'other', spec: 'st.integers()' },
  ];
  const server = await serve(says({ parameters, examples: ['[10, -5]', [1, 2], 'applyDiscount(1, 2)'] }));
  const { hints, usage } = await suggestInputs(DISCOUNT, NEEDS, using({ strategy_generation: at(server) }));
  expect(hints).toEqual({
    [DISCOUNT_ID]: {
      specs: { price: { kind: 'floats', min_value: 0 }, percent: { kind: 'invented' } },
      examples: [
        [10, -5],
        [1, 2],
      ],
    },
  });
  expect(usage.requests).toBe(1);
  expect(server.requests[0]!.prompt).toMatch(/11 +if \(percent < 0\)[^]*lines of the old version: 11\.$/);
});

test('a failure is a note', async () => {
  const server = await serve(says('junk'));
  const result = await suggestInputs(DISCOUNT, NEEDS, using({ strategy_generation: at(server) }));
  expect(result.hints).toEqual({});
  expect(result.notes).toEqual([expect.stringMatching(/^Input suggestions: openai\/m: .*no JSON/)]);
});
