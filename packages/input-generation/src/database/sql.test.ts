import { expect, test } from '@jest/globals';
import { factsOf, splitStatements } from './sql.js';

test.each([
  ["SELECT ';'; -- a; b\nSELECT 2", ["SELECT ';'", 'SELECT 2']],
  ['DO $x$ BEGIN a; END $x$; /* ; */ b;', ['DO $x$ BEGIN a; END $x$', 'b']],
  ['BEGIN; SELECT CASE WHEN a THEN 1 END; END', ['BEGIN', 'SELECT CASE WHEN a THEN 1 END', 'END']],
  ['CREATE TRIGGER t AFTER INSERT ON a BEGIN b; END; c', ['CREATE TRIGGER t AFTER INSERT ON a BEGIN b; END', 'c']],
])('splits %s', (script, statements) => expect(splitStatements(script)).toEqual(statements));

test.each([
  ['SELECT * FROM a WHERE "public"."a"."ownerId" = $2::uuid AND n >= -3', ['a.ownerid = 1', '.n >= -3']],
  ['UPDATE a SET b = ?, c = 1 WHERE id IN (?, ?) AND gone IS NOT NULL', ['.id = 1,2', '.gone <> ']],
  ["SELECT 1 FROM a WHERE title::text ILIKE ('%' || %s || '%') AND a.b = c.d", ['.title like 0']],
  ["CHECK (((s)::text = ANY ((ARRAY['a'::character varying, 'b'::character varying])::text[])))", ['.s = a,b']],
])('reads the conditions of %s', (sql, conditions) => {
  const read = factsOf(sql).conditions.map(
    ({ owner = '', column, op, operands }) => `${owner}.${column} ${op} ${operands}`,
  );
  expect(read).toEqual(conditions);
});

test.each([
  ['WITH gone AS (DELETE FROM a RETURNING id) SELECT * FROM gone', 'delete'],
  ['WITH own AS (SELECT 1) UPDATE a SET b = 1', 'update'],
  ['WITH own AS (SELECT 1 FROM a FOR UPDATE) SELECT * FROM own', 'select'],
])('%s is a %s', (sql, verb) => expect(factsOf(sql).verb).toBe(verb));
