import { expect, test } from '@jest/globals';
import { createInputSource } from '../create-input-source.js';
import { printInput } from '../print/print.js';
import { readInput } from '../read/recipes.js';
import type { Input } from '../recipe.js';
import { applyHints } from '../signature/hints.js';
import { mergeSignatures } from '../signature/merge.js';
import type { Signature } from '../spec.js';
import { withIntakes, withWant } from './intake.js';
import type { Endpoint, JsonSchema } from './route.js';

const constants = { numbers: [], strings: [], patterns: [] };
const routeOf = (endpoint: Endpoint): Signature => ({
  ...{ forms: [], definitions: {}, examples: [], caught: [], constants },
  route: { framework: 'any', endpoints: [endpoint], signsIn: ['session'] },
});
const posting = (body: JsonSchema): Signature => routeOf({ method: 'POST', path: '/lists/{id}', body });
const sourceOf = (signature: Signature) => createInputSource(signature, { language: 'javascript', seed: 1 });
const print = (input: Input): string => printInput(input, { language: 'javascript', name: 'add', kind: 'function' });
const swept = (signature: Signature): string[] => [...sourceOf(signature).sweep()].map(print);

const item = {
  properties: { name: { $ref: '#/$defs/Name' } },
  required: ['name'],
  $defs: { Name: { type: 'string', maxLength: 5 } },
};
const { signature } = mergeSignatures(posting(item), posting(item));

test('a sweep comes from nobody and from each user, with values on and past each limit', () => {
  expect(swept(signature)).toEqual(
    expect.arrayContaining([
      expect.stringMatching(/^POST \/lists\/1 \{"name":"\w+"\}$/),
      expect.stringMatching(/^POST \/lists\/1 \{"name":"\w+"\} \(signed in as user 2\)$/),
      'POST /lists/1 {"name":"alphaa"} (signed in as user 1)',
      'POST /lists/1 {"name":null} (signed in as user 1)',
      'POST /lists/1 {} (signed in as user 1)',
    ]),
  );
});

test("the head's wider values are sent, and its new optional field is not", () => {
  const head = posting({ properties: { name: { enum: ['only-head'] }, note: { type: 'string' } }, required: ['name'] });
  const requests = swept(mergeSignatures(posting(item), head).signature).join('\n');
  expect(requests).toContain('only-head');
  expect(requests).not.toContain('note');
});

test('a request stays one as it is mutated, shrunk and stored', () => {
  const source = sourceOf(signature);
  const drawn = Array.from({ length: 50 }, () => source.mutate(source.draw(), source.draw()));
  for (const input of drawn.flatMap((one) => [one, ...[...source.shrink(one)].slice(0, 5)])) {
    expect(print(input)).toMatch(/^POST \/lists\/[^ ]/m);
    expect(readInput(JSON.parse(JSON.stringify(input)))).toEqual(input);
  }
});

test('what the code reads is added to later requests, by the kind that its use shows', () => {
  const plain = routeOf({ method: 'PUT', path: '/me' });
  const merged = mergeSignatures(plain, plain).signature;
  const reads = [
    ['headers', 'authorization'],
    ['query', 'page'],
    ['body', 'user', 'roles', 'map'],
    ['body', 'user', 'age'],
  ];
  const base = reads.reduce((intake, at) => withWant(intake, { at }, 'PUT /me'), merged.intakes?.base ?? {});
  expect(swept(withIntakes(merged, { base, head: {} }))[0]).toMatch(
    /^PUT \/me\?page=\d+ \{"user":\{"roles":\["\w+".*\],"age":\d+\}\} \(signed in as user 1, authorization: Bearer token-1\)$/,
  );
});

test('an example under `inputs:` is a request', () => {
  const examples = [[{ params: { id: 'groceries' }, body: { name: 'rope' }, user: 2 }]];
  const hinted = applyHints(signature, { examples }, { language: 'javascript', kind: 'function', trusted: true });
  expect(swept(hinted.signature)[0]).toBe('POST /lists/groceries {"name":"rope"} (signed in as user 2)');
});
