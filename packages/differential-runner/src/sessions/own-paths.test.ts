import { join, relative, resolve } from 'node:path';
import { expect, test } from '@jest/globals';
import { SIDES } from '../sides.js';
import { hideOwnPaths } from './own-paths.js';

test.each<[string, (root: string) => string]>([
  ['the folder above the root', (root) => join(root, '..', 'cache')],
  ['a path to the root from far above it', (root) => relative(resolve('/'), join(root, 'a'))],
  ['a text that happens to name one side', () => join('base', 'repo')],
])('%s reads alike on both sides', (_, pathFrom) => {
  const [base, head] = SIDES.map((side) => {
    const root = resolve('/work', side, 'repo');
    return hideOwnPaths(
      side,
      [root],
      resolve('/run'),
    )(JSON.stringify({ type: 'outcomes', outcomes: [pathFrom(root)] }));
  });
  expect(base).toBe(head);
});
