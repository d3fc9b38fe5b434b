import { tmpdir } from 'node:os';
import type { DatabaseAnswer } from '@confidence-scorer/executor-api';
import type { Database } from '@confidence-scorer/input-generation';
import { afterAll, expect, test } from '@jest/globals';
import { NO_SANDBOX } from '../sandbox/sandbox.js';
import { Postgres, PostgresClient } from './service.js';
import { cString, decode, encode, failureIn, int32, type Message, rowsIn, simpleQuery } from './wire.js';

const SCHEMA = `
  CREATE TYPE mood AS ENUM ('calm', 'cross');
  CREATE TABLE people (id serial PRIMARY KEY, name varchar(8) NOT NULL UNIQUE, mood mood DEFAULT 'calm', age int CHECK (age % 2 = 0));
  CREATE TABLE pets (id int PRIMARY KEY, person_id int REFERENCES people DEFERRABLE INITIALLY DEFERRED);
  CREATE VIEW names AS SELECT name FROM people;
  CREATE EXTENSION no_such_thing`;
const STARTUP = Buffer.from([0, 0, 0, 9, 0, 3, 0, 0, 0]);
const NOW = '2031-02-03T04:05:06.000Z';
const ANN: Database = { tables: [{ name: 'people', rows: [{ id: 1, name: 'ann' }] }] };

const postgres = new Postgres({ folder: tmpdir(), sandbox: NO_SANDBOX, callTimeoutSeconds: 20 });
afterAll(() => postgres.close());

type Ask = (sql: string | Buffer, connection?: number) => Promise<Message[]>;

async function inInput(work: (ask: Ask) => Promise<unknown>, database?: Database, seed = 1): Promise<DatabaseAnswer> {
  const client = new PostgresClient(postgres);
  const ask: Ask = async (sql, connection = 1) => {
    const data = (typeof sql === 'string' ? simpleQuery(sql) : sql).toString('base64');
    const answer = await client.answer({ op: 'send', connection, data });
    return decode(Buffer.from(answer.data!, 'base64')).messages;
  };
  await client.answer({ op: 'open', schema: [SCHEMA] });
  await client.answer({ op: 'begin', database, now: NOW, seed });
  try {
    for (const connection of [1, 2]) await ask(STARTUP, connection);
    await work(ask);
    return await client.answer({ op: 'end' });
  } finally {
    await client.answer({ op: 'end' });
  }
}

const add = (name: string): string => `INSERT INTO people (name) VALUES ('${name}')`;
const namesAdded = ({ use }: DatabaseAnswer): unknown[] => use?.written?.[0]?.added.map(({ name }) => name) ?? [];

test('an input with no rows is told the catalogue, and what of the schema failed', async () => {
  const { use } = await inInput((ask) => ask('SELECT * FROM names'));
  expect(use?.problem).toMatch(/^CREATE EXTENSION no_such_thing: /);
  expect(use?.catalogue).toMatchObject([
    {
      ...{ name: 'people', primaryKey: ['id'], unique: [['name']], behind: ['names'] },
      columns: [
        { name: 'id', type: 'integer', hasDefault: true },
        { name: 'name', type: 'text', maxLength: 8 },
        { name: 'mood', values: ['calm', 'cross'], default: 'calm', nullable: true },
        { name: 'age' },
      ],
    },
    { name: 'pets', foreignKeys: [{ columns: ['person_id'], table: 'people', references: ['id'] }] },
  ]);
});

test.each<[string, string[], string[]]>([
  ['a commit stays', ['BEGIN', add('a'), 'COMMIT'], ['a']],
  ['a rollback undoes', [add('a'), 'BEGIN', add('b'), 'ROLLBACK'], ['a']],
  ['what is never committed is lost', ['BEGIN', add('a')], []],
  ['an error outside a transaction undoes only its own', [add('a'), add('ann'), add('b')], ['a', 'b']],
  ['statements that are sent together fail together', [`${add('a')}; ${add('ann')}`], []],
  ['an error spoils a transaction', ['BEGIN', add('a'), add('ann'), add('b'), 'COMMIT'], []],
  ['a savepoint mends it', ['BEGIN', add('a'), 'SAVEPOINT x', add('b'), add('ann'), 'ROLLBACK TO x', 'COMMIT'], ['a']],
  ['a deferred key is checked at the commit', ['BEGIN', add('a'), 'INSERT INTO pets VALUES (1, 9)', 'COMMIT'], []],
  ['an isolation level is accepted', ['BEGIN', 'SET TRANSACTION ISOLATION LEVEL SERIALIZABLE', add('a'), 'END'], ['a']],
])('%s', async (_title, statements, left) => {
  const ending = await inInput(async (ask) => {
    for (const sql of statements) await ask(sql);
  }, ANN);
  expect(namesAdded(ending)).toEqual(left);
});

test("a write on another connection outlives the first one's rollback", async () => {
  const ending = await inInput(async (ask) => {
    await ask(`BEGIN; ${add('inside')}`);
    await ask(add('outside'), 2);
    await ask('ROLLBACK');
  }, ANN);
  expect(namesAdded(ending)).toEqual(['outside']);
});

test('sequences, the clock and random values follow from the input alone', async () => {
  const draw = async (seed: number): Promise<string[]> => {
    let row: string[] = [];
    const sql = `${add('a')} RETURNING id, now(), gen_random_uuid(), random()`;
    await inInput(async (ask) => (row = rowsIn(await ask(sql))[0]![0]!), ANN, seed);
    return row;
  };
  const [first, other, again] = await Promise.all([draw(1), draw(3), draw(1)]);
  expect(first.slice(0, 2)).toEqual(['1001', '2031-02-03 04:05:06+00']);
  expect(again).toEqual(first);
  expect(other[2]).not.toBe(first[2]);
});

test('a row that a check keeps out is skipped and named', async () => {
  const rows = [1, 2].map((id) => ({ id, name: `n${id}`, age: id }));
  const { use } = await inInput((ask) => ask('SELECT id FROM people'), { tables: [{ name: 'people', rows }] });
  expect(use).toMatchObject({ refused: ['people 0'], queries: [{ rows: 1 }] });
});

test('a named statement can be bound later, and its rows fetched in parts', async () => {
  const none = Buffer.alloc(2);
  const parameter = Buffer.concat([Buffer.from([0, 1]), int32(1), Buffer.from('3')]);
  const fetchTwo = encode('E', cString(''), int32(2));
  const { use } = await inInput(async (ask) => {
    await ask(
      Buffer.concat([encode('P', cString('q'), cString('SELECT generate_series(1, $1::int)'), none), encode('S')]),
    );
    const bind = encode('B', cString(''), cString('q'), none, parameter, none);
    const answer = await ask(Buffer.concat([bind, fetchTwo, fetchTwo, encode('S')]));
    expect(answer.map(({ type }) => type).join('')).toBe('2DDsDCZ');
  }, ANN);
  expect(use?.queries).toMatchObject([{ parameters: ['3'], rows: 3 }]);
});

test('thousands of errors leave the server sound', async () => {
  await inInput(async (ask) => {
    for (let count = 0; count < 3000; count++) await ask('SELECT 1 / 0');
    expect(failureIn(await ask('SELECT 1'))).toBeUndefined();
  }, ANN);
});

test('what an input defines comes back as a script', async () => {
  const { defined } = await inInput((ask) => ask('CREATE TABLE toys (id int); INSERT INTO toys VALUES (1); SELECT 1'));
  expect(defined).toEqual(['CREATE TABLE toys (id int)', 'INSERT INTO toys VALUES (1)']);
});

test('a count, a sum or an EXISTS that met nothing gave no row', async () => {
  const queries = [
    'SELECT count(*), sum(age) FROM people WHERE id = 2',
    'SELECT EXISTS (SELECT FROM people WHERE id = 2)',
    'SELECT count(*), sum(age) FROM people WHERE id = 1',
    'SELECT age FROM people WHERE id = 1',
  ];
  const { use } = await inInput((ask) => ask(queries.join(';')), ANN);
  expect(use?.queries.map(({ rows }) => rows)).toEqual([0, 0, 1, 1]);
});

test.each([
  ['a temporary table', 'CREATE TEMP TABLE draft (id int); DROP TABLE draft'],
  ['a table of the schema', 'DROP TABLE pets'],
])('dropping %s hides no write to another', async (_title, sql) => {
  const { use } = await inInput((ask) => ask(`${add('a')}; ${sql}`), ANN);
  expect(use?.written).toMatchObject([
    { table: 'people', added: [{ name: 'a' }], keys: { primary: ['id'], generated: true } },
  ]);
});

test('no server starts for one who was still in line when the run ended', async () => {
  const ending = new Postgres({ folder: tmpdir(), sandbox: NO_SANDBOX, callTimeoutSeconds: 20 });
  const server = ending.serverFor([]);
  const turns = Promise.allSettled([server.take(), server.take()]);
  await Promise.resolve();
  await ending.close();
  expect(await turns).toMatchObject([{ status: 'rejected' }, { reason: { message: 'the run has ended' } }]);
  expect(() => ending.serverFor(['SELECT 1'])).toThrow('the run has ended');
});
