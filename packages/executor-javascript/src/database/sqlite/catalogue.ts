import type { Cell, Column, ForeignKey, Table } from '@confidence-scorer/input-generation';

export type Select = (sql: string) => Record<string, Cell>[];

export const quote = (name: string): string => `"${name.replaceAll('"', '""')}"`;

/** The first that fits a declared type. SQLite itself goes by much the same words. */
const TYPES: readonly (readonly [RegExp, Column['type']])[] = [
  [/bool/i, 'boolean'],
  [/int/i, 'integer'],
  [/datetime|timestamp/i, 'timestamp'],
  [/date/i, 'date'],
  [/json/i, 'json'],
  [/real|floa|doub|numeric|decimal/i, 'float'],
  [/blob/i, 'binary'],
];

function columnOf({ name, type: declared, notnull, dflt_value: given, pk, hidden }: Record<string, Cell>): Column {
  const isInstant = /_at$|[a-z]At$/.test(String(name));
  const type = TYPES.find(([pattern]) => pattern.test(String(declared)))?.[1] ?? (isInstant ? 'timestamp' : 'text');
  const [, text, number] = /^'([^']*)'$|^(-?\d+)$/.exec(String(given)) ?? [];
  return {
    name: String(name),
    type,
    nullable: !notnull && !pk,
    hasDefault: given !== null,
    default: type === 'text' ? text : type === 'integer' && number ? Number(number) : undefined,
    computed: Number(hidden) > 0,
    // It has no booleans, so a number with such a name is one.
    ...(type === 'integer' &&
      /^(?:is|has)(?:_|[A-Z])|^(?:done|active|\w+ed)$/.test(String(name)) && { values: [0, 1] }),
  };
}

function checksIn(sql: string): string[] {
  return [...sql.matchAll(/\bcheck\s*(\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\))/gi)].map(([, check = '']) => check);
}

export function readCatalogue(select: Select): Table[] {
  const things = select("SELECT name, type, sql FROM sqlite_master WHERE name NOT LIKE 'sqlite_%' ORDER BY name");
  const info = (pragma: string, name: Cell | undefined): Record<string, Cell>[] =>
    select(`PRAGMA ${pragma}(${quote(String(name))})`);
  const keyOf = (table: Cell | undefined): string[] =>
    info('table_info', table)
      .filter(({ pk }) => pk)
      .sort((one, other) => Number(one.pk) - Number(other.pk))
      .map(({ name }) => String(name));
  const foreignKeysOf = (table: string): ForeignKey[] => {
    const parts = info('foreign_key_list', table);
    return parts
      .filter(({ seq }) => Number(seq) === 0)
      .map((first) => {
        const own = parts.filter(({ id }) => id === first.id);
        const references = first.to === null ? keyOf(first.table) : own.map(({ to }) => String(to));
        return { columns: own.map(({ from }) => String(from)), table: String(first.table), references };
      });
  };
  const virtual = things.filter(({ sql }) => /^create virtual/i.test(String(sql))).map(({ name }) => String(name));
  return things
    .filter(
      ({ type, name }) =>
        type === 'table' && !virtual.some((one) => name === one || String(name).startsWith(`${one}_`)),
    )
    .map((thing) => {
      const name = String(thing.name);
      const uniques = info('index_list', name).filter(({ unique, partial }) => unique && !partial);
      return {
        name,
        columns: info('table_xinfo', name).map(columnOf),
        primaryKey: keyOf(name),
        unique: uniques.map((index) => info('index_info', index.name).map((column) => String(column.name))),
        foreignKeys: foreignKeysOf(name),
        checks: checksIn(String(thing.sql)),
        behind: things.flatMap((view) =>
          view.type === 'view' && String(view.sql).includes(name) ? [String(view.name)] : [],
        ),
      };
    });
}
