import { expect, test } from '@jest/globals';
import type { Spec } from '../spec.js';
import { withChainsJoined } from './chains.js';

const VOID: Spec = { kind: 'callbacks' };
const LINK: Spec = { kind: 'callbacks', returns: 'self', role: 'link' };
const object = (members: Record<string, Spec>): Spec => ({ kind: 'collaborators', name: '', members });
const giving = (members: Record<string, Spec>): Spec => ({ kind: 'callbacks', returns: object(members) });
/** The guess that `value.a().b().c()` leads to. */
const chain = (...names: string[]): Record<string, Spec> =>
  names.slice(0, -1).reduceRight((inner, name) => ({ [name]: giving(inner) }), { [names.at(-1) ?? '']: VOID });

test.each([
  ['two statements are chained', { status: VOID, json: VOID }, chain('status', 'json'), { status: LINK, json: VOID }],
  ['a chain is taken apart', chain('status', 'json'), { status: VOID, json: VOID }, { status: LINK, json: VOID }],
  ['its steps are swapped', chain('a', 'b', 'run'), chain('b', 'a', 'run'), { a: LINK, b: LINK, run: VOID }],
  ['a short chain stays as it is', chain('table', 'insert'), chain('table', 'insert'), chain('table', 'insert')],
  [
    'only the steps that are written apart are joined',
    { cursor: giving({ execute: VOID, close: VOID }) },
    chain('cursor', 'execute', 'close'),
    { cursor: giving({ execute: LINK, close: VOID }) },
  ],
  [
    'a long chain gets no deeper than a stand-in can be',
    chain('query', 'where', 'sort', 'all'),
    chain('query', 'where', 'sort', 'all'),
    { query: giving({ where: LINK, ...chain('sort', 'all') }) },
  ],
])('%s', (_title, base, head, joined) => {
  expect(withChainsJoined(object(base), object(head))).toEqual([object(joined), object(joined)]);
});
