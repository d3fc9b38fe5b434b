import { type Cell, type Column, factsOf, type ForeignKey, type Table } from '@confidence-scorer/input-generation';
import type { Backend } from './backend.js';
import { identifier } from './wire.js';

/** A server's schema, as far as loading and watching rows needs it. */
export interface Schema {
  readonly tables: readonly Table[];
  /** Each table's name as SQL needs it. */
  readonly quoted: ReadonlyMap<string, string>;
  /** Its functions and triggers may write to any table. */
  readonly functions: ReadonlySet<string>;
  /** Some constraint is checked only when a transaction commits. */
  readonly defers: boolean;
  readonly restartSequences: string;
}

/** Above every key that an input's rows have. */
const LAST_KEY = 1000;
const OWN = `n.nspname !~ '^pg_' AND n.nspname <> 'information_schema'`;
const nameOf = (alias: string): string =>
  `(SELECT CASE nspname WHEN 'public' THEN '' ELSE nspname || '.' END FROM pg_namespace WHERE oid = ${alias}.relnamespace) || ${alias}.relname`;
const columnsOf = (table: string, numbers: string): string =>
  `(SELECT json_agg(attname ORDER BY place) FROM unnest(${numbers}) WITH ORDINALITY AS k(number, place)
    JOIN pg_attribute ON attrelid = ${table} AND attnum = number)`;

const QUERIES = `
BEGIN; SET LOCAL enable_indexscan = on; SET LOCAL enable_hashjoin = on; SET LOCAL join_collapse_limit = 8;
SELECT c.oid, ${nameOf('c')}, format('%I.%I', n.nspname, c.relname)
  FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
  WHERE c.relkind IN ('r', 'p') AND NOT c.relispartition AND ${OWN} ORDER BY 2;
SELECT attrelid, attname, base.typname, t.typcategory = 'A', attnotnull, atthasdef OR attidentity <> '', attgenerated <> '', atttypmod,
    (SELECT json_agg(enumlabel ORDER BY enumsortorder) FROM pg_enum WHERE enumtypid = base.oid),
    (SELECT pg_get_expr(adbin, adrelid) FROM pg_attrdef WHERE adrelid = attrelid AND adnum = attnum)
  FROM pg_attribute JOIN pg_type t ON t.oid = atttypid
  JOIN pg_type base ON base.oid = CASE WHEN t.typcategory = 'A' THEN t.typelem WHEN t.typtype = 'd' THEN t.typbasetype ELSE t.oid END
  WHERE attrelid >= 16384 AND attnum > 0 AND NOT attisdropped ORDER BY attnum;
SELECT indrelid, indisprimary, ${columnsOf('indrelid', 'indkey::int2[]')}
  FROM pg_index WHERE indrelid >= 16384 AND indisunique AND indpred IS NULL AND indexprs IS NULL ORDER BY indexrelid;
SELECT conrelid, contype, condeferrable, pg_get_constraintdef(k.oid), ${columnsOf('conrelid', 'conkey')},
    (SELECT ${nameOf('p')} FROM pg_class p WHERE p.oid = confrelid), ${columnsOf('confrelid', 'confkey')}
  FROM pg_constraint k WHERE conrelid >= 16384 ORDER BY k.oid;
SELECT relname, pg_get_viewdef(c.oid), false FROM pg_class c WHERE c.oid >= 16384 AND relkind = 'v'
  UNION ALL SELECT proname, prosrc, true FROM pg_proc p WHERE p.oid >= 16384 AND prolang NOT IN (12, 13)
  AND NOT EXISTS (SELECT FROM pg_depend WHERE objid = p.oid AND deptype = 'e');
SELECT seqrelid, least(greatest(${LAST_KEY}, seqstart), seqmax) FROM pg_sequence;
COMMIT`;

// prettier-ignore
const TYPES: Readonly<Record<string, Column['type']>> = {
  int2: 'integer', int4: 'integer', int8: 'integer', float4: 'float', float8: 'float', numeric: 'decimal', money: 'decimal',
  bool: 'boolean', text: 'text', varchar: 'text', bpchar: 'text', citext: 'text', uuid: 'uuid', date: 'date', time: 'time',
  timetz: 'time', timestamp: 'timestamp', timestamptz: 'timestamp', json: 'json', jsonb: 'json', bytea: 'binary',
};
/** For the types that take no empty text. */
// prettier-ignore
const SAMPLES: Readonly<Record<string, readonly string[]>> = {
  interval: ['1 hour', '1 day'], inet: ['192.0.2.1', '192.0.2.2'], cidr: ['192.0.2.0/24'], macaddr: ['08:00:2b:01:02:03'],
  point: ['(0,0)', '(1,2)'], tstzrange: ['empty'], tsrange: ['empty'], daterange: ['empty'], int4range: ['empty'],
};

const list = (json = ''): string[] => (json ? (JSON.parse(json) as string[]) : []);

function constantIn(expression = '', type: Column['type']): Cell | undefined {
  const [, quoted, plain] = /^(?:'((?:[^']|'')*)'::[\w ."]+|(true|false|-?[\d.]+))$/.exec(expression) ?? [];
  const text = quoted?.replaceAll("''", "'") ?? plain;
  if (text === undefined || type === 'text' || type === 'decimal') return text;
  return type === 'boolean' ? text === 'true' : type === 'integer' || type === 'float' ? Number(text) : undefined;
}

function columnOf(row: string[]): Column {
  const [, name = '', own = '', isList, required, hasDefault, computed, modifier, labels, expression] = row;
  const type = labels ? 'text' : (TYPES[own] ?? 'other');
  const size = Number(modifier) - 4;
  const values = labels ? list(labels) : SAMPLES[own];
  return {
    name,
    type,
    ...(isList === 't' && { list: true }),
    ...(required !== 't' && { nullable: true }),
    ...(hasDefault === 't' && { hasDefault: true }),
    ...(isList !== 't' && { default: constantIn(expression, type) }),
    ...(computed === 't' && { computed: true }),
    ...(values && { values }),
    ...(type === 'text' && size > 0 && { maxLength: size }),
    ...(type === 'decimal' && size > 0 && { max: 10 ** ((size >> 16) - (size & 0xffff)) - 1 }),
    ...(type === 'integer' && own !== 'int8' && { max: own === 'int2' ? 2 ** 15 - 1 : 2 ** 31 - 1 }),
  };
}

/** A reference to a table that the migrations have filled, such as one of countries, takes the keys that are there. */
async function withLookUps(tables: Table[], quoted: Schema['quoted'], backend: Backend): Promise<Table[]> {
  const keys = tables
    .flatMap(({ foreignKeys = [] }) => foreignKeys)
    .filter((key) => key.columns.length === 1 && quoted.has(key.table));
  const queries = keys.map(
    ({ table, references: [name = ''] }) => `SELECT ${identifier(name)} FROM ${quoted.get(table)} ORDER BY 1 LIMIT 4`,
  );
  const present = await backend.run(queries.join(';'));
  const valuesOf = (key: ForeignKey): string[] => present[keys.indexOf(key)]?.flat() ?? [];
  return tables.map((table) => {
    const lookUps = table.foreignKeys?.filter((key) => valuesOf(key).length > 1) ?? [];
    const columns = table.columns.map((column) => {
      const key = lookUps.find(({ columns: [name] }) => name === column.name);
      return key
        ? { ...column, values: valuesOf(key).map((text) => (column.type === 'integer' ? Number(text) : text)) }
        : column;
    });
    return { ...table, columns, foreignKeys: table.foreignKeys?.filter((key) => !lookUps.includes(key)) };
  });
}

export async function readSchema(backend: Backend): Promise<Schema> {
  const [names = [], columns = [], indexes = [], constraints = [], bodies = [], sequences = []] =
    await backend.run(QUERIES);
  const tables = names.map(([id, name = '']): Table => {
    const own = (rows: string[][], kind?: string): string[][] =>
      rows.filter(([table, mark]) => table === id && (!kind || mark === kind));
    const isNamedIn = (sql = ''): boolean => factsOf(sql).names.has(name.replace(/^.*\./, '').toLowerCase());
    return {
      name,
      columns: own(columns).map(columnOf),
      primaryKey: list(own(indexes, 't')[0]?.[2]),
      unique: own(indexes, 'f').map((index) => list(index[2])),
      foreignKeys: own(constraints, 'f').map(([, , , , from, table = '', to]): ForeignKey => ({
        columns: list(from),
        table,
        references: list(to),
      })),
      checks: own(constraints, 'c').map(([, , , sql = '']) => sql),
      behind: bodies.flatMap(([user = '', sql]) => (isNamedIn(sql) ? [user] : [])),
    };
  });
  const quoted = new Map(names.map(([, name = '', inSql = '']) => [name, inSql]));
  return {
    tables: await withLookUps(tables, quoted, backend),
    quoted,
    functions: new Set(bodies.flatMap(([name = '', , isFunction]) => (isFunction === 't' ? [name.toLowerCase()] : []))),
    defers: constraints.some(([, , deferrable]) => deferrable === 't'),
    restartSequences: sequences.map(([id, last]) => `setval(${id}, ${last})`).join(),
  };
}
