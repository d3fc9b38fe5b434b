import { expect, test } from '@jest/globals';
import { Tries } from './tries.js';

test('a difference on a new trail is tried or owed, however many came to nothing before it', () => {
  const tries = new Tries();
  while (!tries.areSpent('plain')) tries.take('plain', 'leak', false);
  expect(tries.take('plain', 'leak', false)).toBe('needless');
  expect(tries.take('plain', 'a', true)).toBe('needless');
  const rations = ['a', 'b', 'c', 'd', 'e'].map((trail) => tries.take('plain', trail, false));
  expect(rations).toEqual(['granted', 'granted', 'granted', 'granted', 'owed']);
});
