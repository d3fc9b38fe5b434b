import { expect, test } from '@jest/globals';
import { createInputSource } from '../create-input-source.js';
import type { InputSource } from '../input-source.js';
import { times } from '../model/lists.js';
import { printInput } from '../print/print.js';
import { readInput } from '../read/recipes.js';
import type { Input, Row } from '../recipe.js';
import type { Signature } from '../spec.js';
import type { Table } from './catalogue.js';
import { Population } from './population.js';

const id = { name: 'id', type: 'integer', hasDefault: true } as const;
const toUser = { columns: ['user_id'], table: 'users', references: ['id'] };
const CATALOGUE: Table[] = [
  {
    ...{ name: 'notes', primaryKey: ['id'], checks: ['CHECK (stars >= 2)'] },
    foreignKeys: [toUser, { columns: ['parent_id'], table: 'notes', references: ['id'] }],
    columns: [
      id,
      { name: 'user_id', type: 'integer' },
      { name: 'parent_id', type: 'integer', nullable: true },
      { name: 'stars', type: 'integer' },
    ],
  },
  {
    name: 'profiles',
    primaryKey: ['id'],
    columns: [id, { name: 'user_id', type: 'integer' }],
    foreignKeys: [{ ...toUser, always: true }],
  },
  { name: 'unused', primaryKey: ['id'], columns: [id] },
  { name: 'users', primaryKey: ['id'], unique: [['email']], columns: [id, { name: 'email', type: 'text' }] },
];
const SIGNATURE: Signature = {
  forms: [
    {
      access: 'call',
      parameters: [{ name: 'who', spec: { kind: 'integers' }, passing: 'position', origin: 'declared' }],
    },
  ],
  ...{ definitions: {}, examples: [], caught: [], constants: { numbers: [], strings: [], patterns: [] } },
};
const QUERY = { sql: 'SELECT * FROM notes WHERE user_id = $1 AND stars > 40', parameters: ['77'] };

const plainSource = (): InputSource => createInputSource(SIGNATURE, { language: 'javascript', seed: 1 });
const rowsOf = ({ database }: Input, table: string): readonly Row[] =>
  database?.tables.find(({ name }) => name === table)?.rows ?? [];

function learned(): { population: Population; source: InputSource } {
  const population = new Population('javascript', 1, () => SIGNATURE);
  const source = population.around(plainSource());
  population.learnCatalogues(CATALOGUE, CATALOGUE);
  population.learnQuery(QUERY);
  return { population, source };
}

function expectSound(input: Input): void {
  const [users = [], notes = [], profiles = []] = ['users', 'notes', 'profiles'].map((table) => rowsOf(input, table));
  const ids = users.map((user) => user.id);
  expect(new Set(users.map(({ email }) => email)).size).toBe(users.length);
  expect(profiles.map((profile) => profile.user_id).sort()).toEqual(ids.toSorted());
  for (const note of notes) {
    expect(ids).toContain(note.user_id);
    expect([undefined, null, ...notes.map((other) => other.id)]).toContain(note.parent_id);
    expect(note.stars).toBeGreaterThanOrEqual(2);
  }
}

test('until a query is learned, the inputs are what they would have been', () => {
  const [plain, wrapped] = [plainSource(), new Population('javascript', 1, () => SIGNATURE).around(plainSource())];
  expect(times(50, () => wrapped.mutate(wrapped.draw(), { args: [1] }))).toEqual(
    times(50, () => plain.mutate(plain.draw(), { args: [1] })),
  );
});

test('the plainest rows have two owners, in the tables that the query needs, parents first', () => {
  const [input] = learned().source.sweep();
  expect(input?.database?.tables.map(({ name }) => name)).toEqual(['users', 'notes', 'profiles']);
  expect(rowsOf(input!, 'notes').map((note) => note.user_id)).toEqual([1, 2, 1]);
});

test('drawn, mutated and shrunk rows keep every constraint, and can be stored', () => {
  const { source } = learned();
  let input = source.draw();
  for (let round = 0; round < 300; round++) {
    input = round % 20 === 0 ? source.draw() : source.mutate(input, input);
    for (const one of round % 50 === 0 ? [input, ...source.shrink(input)] : [input]) expectSound(one);
    expect(readInput(JSON.parse(JSON.stringify(input)))).toEqual(input);
  }
});

test('a query that met no row gets one that meets it, and one on its boundary', () => {
  const { population } = learned();
  population.pursue({ args: [77] }, QUERY, true);
  const planned = population.takeFollowUps(100);
  const stars = planned.flatMap((input) =>
    rowsOf(input, 'notes').flatMap((note) => (note.user_id === input.args[0] ? [note.stars] : [])),
  );
  expect(stars).toEqual(expect.arrayContaining([40, 41]));
  planned.forEach(expectSound);
});

test('rows shrink to those that a counterexample needs, and print before the call', () => {
  const { source } = learned();
  const shows = (input: Input): boolean => rowsOf(input, 'notes').length > 0;
  let [input] = source.sweep();
  for (let next = input; next; next = [...source.shrink(next)].find(shows)) input = next;
  expect(printInput(input!, { language: 'javascript', name: 'notesOf', kind: 'function' }).split('\n')).toEqual([
    '// given in users: { id: 1, email: "user1@example.com" }',
    '// given in notes: { id: 1, user_id: 1, stars: 2 }',
    '// given in profiles: { id: 1, user_id: 1 }',
    'notesOf(0);',
  ]);
});
