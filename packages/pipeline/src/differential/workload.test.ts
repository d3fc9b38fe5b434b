import { extractChange, resolveRange } from '@confidence-scorer/diff-extraction';
import { expect, test } from '@jest/globals';
import { Repository } from '../testing/repository.js';
import { planWorkload } from './workload.js';

const many = (count: number, line: (index: number) => string): string =>
  Array.from({ length: count }, (_, index) => line(index)).join('\n');

test('the limit cuts only the farthest callers, unless the user sets it', async () => {
  const source = (term: string) => ({
    'a.ts': [
      many(300, (index) => `export const edited${index} = (n: number) => ${term};`),
      many(200, (index) => `export const near${index} = (n: number) => edited0(n);`),
      'export const far = (n: number) => near0(n);',
    ].join('\n'),
  });
  const change = await extractChange(await resolveRange(new Repository(source('n * 2'), source('n + n')).last));
  const cutBy = (limits: Parameters<typeof planWorkload>[1]) => [...planWorkload(change, limits).excess];
  expect(cutBy({})).toMatchObject([{ id: 'a.ts::far' }]);
  expect(cutBy({ max_functions_per_run: 200 }).filter(({ edited }) => edited)).toHaveLength(100);
});
