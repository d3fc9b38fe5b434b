import { expect, test } from '@jest/globals';
import type { CollaboratorRecipe } from '../recipe.js';
import type { Signature } from '../spec.js';
import type { Renames } from './renames.js';
import { Translator } from './translator.js';

const NONE: Renames = { definitions: [], members: [], parameters: [], fields: [] };
const RENAMES: Renames = { ...NONE, members: [{ base: 'get', head: 'find', holders: ['store'] }] };

/** A function that takes one stand-in of each type, with that one method. */
function taking(methods: Readonly<Record<string, string>>): Signature {
  const parameters = Object.entries(methods).map(([name, method]) => {
    const spec = { kind: 'collaborators', name, members: { [method]: { kind: 'callbacks' } } } as const;
    return { name, spec, passing: 'position', origin: 'declared' } as const;
  });
  const constants = { numbers: [], strings: [], patterns: [] };
  return { forms: [{ access: 'call', parameters }], definitions: {}, examples: [], constants, caught: [] };
}

function translatorFor(head: Readonly<Record<string, string>>, renames = RENAMES): Translator {
  return new Translator(renames, { base: taking({ Store: 'get', Cache: 'get' }), head: taking(head) }, 'load', true);
}

test.each(['find', 'get'])("only the owner's stand-in is marked, where the head calls its %s", (method) => {
  const translator = translatorFor({ Store: method, Cache: 'get' });
  const specsOf = (side: 'base' | 'head') => translator.signatureOf(side).forms[0]?.parameters.map(({ spec }) => spec);
  expect(specsOf('base')?.map((spec) => 'headNames' in spec && spec.headNames)).toEqual([['find'], false]);
  expect(specsOf('head')).toMatchObject([{ members: { get: {} } }, { members: { get: {} } }]);
});

test('a marked stand-in has the new name on the head, unless the rename was taken back', () => {
  const get = { $: 'callback', name: 'store.get', role: 'read', answers: [] } as const;
  const store: CollaboratorRecipe = { $: 'collaborator', name: 'store', members: [['get', get]], headNames: ['find'] };
  const input = { args: [store] };
  expect(translatorFor({ Store: 'find' }).forHead(input).args).toEqual([{ ...store, members: [['find', get]] }]);
  expect(translatorFor({ Store: 'get' }, NONE).forHead(input)).toEqual(input);
});
