import type { Dice } from '../generate/dice.js';
import type { Lexicon } from '../generate/lexicon.js';
import { times } from '../model/lists.js';
import type { Cell } from '../recipe.js';
import type { Column, Table } from './catalogue.js';
import { drawCell } from './cells.js';
import type { Contents, Schema } from './contents.js';
import { uniquesOf } from './schema.js';

/** What is known of the tables that a function uses. */
export interface Survey {
  /** Those to fill, each after the tables that it refers to. */
  readonly tables: readonly Table[];
  readonly schema: Schema;
  readonly dice: Dice;
  readonly lexicon: Lexicon;
  /** The constants that queries compare a column with. It has no entry unless it is in some condition. */
  readonly compared: ReadonlyMap<Column, readonly Cell[]>;
}

const OWNERS = 2;
/** How often a drawn row has a drawn value, in a column that a condition names and in any other. */
const ODDS = { compared: 0.6, other: 0.3 };

const hasChildren = ({ name }: Table, { tables }: Survey): boolean =>
  tables.some((other) => other.name !== name && other.foreignKeys?.some(({ table }) => table === name));

function fixedCount(table: Table, contents: Contents): number | undefined {
  const always = table.foreignKeys?.find((key) => key.always);
  return always && contents.of(always.table).length;
}

/** Fills the tables that have no entry yet: two owners, and a third row that shares the first's. */
export function fillPlainly(contents: Contents, survey: Survey): void {
  for (const table of survey.tables.filter(({ name }) => !contents.rows.has(name))) {
    contents.rows.set(table.name, []);
    const isTop = hasChildren(table, survey) && !table.foreignKeys?.length;
    times(fixedCount(table, contents) ?? OWNERS + Number(!isTop), (index) =>
      contents.add(table, (count, place) => (index < OWNERS ? index : place * OWNERS) % count),
    );
  }
}

export function fillByChance(contents: Contents, survey: Survey): void {
  const { dice } = survey;
  for (const table of survey.tables) {
    const count = dice.pick(hasChildren(table, survey) ? [1, 2, 2, 2, 2, 3] : [0, 1, 2, 3, 3, 4, 4, 6]);
    contents.rows.set(table.name, []);
    times(fixedCount(table, contents) ?? count, () => addByChance(contents, table, survey));
    if (dice.chance(0.5)) contents.rows.set(table.name, dice.shuffled(contents.of(table)));
  }
}

export function addByChance(contents: Contents, table: Table, survey: Survey): Record<string, Cell> {
  const { dice, compared } = survey;
  const row = contents.add(table, (count) => (dice.chance(0.3) ? 0 : dice.int(0, count - 1)));
  for (const column of table.columns) {
    const isKey = uniquesOf(table).some((names) => names.length === 1 && names[0] === column.name);
    if (!isKey && dice.chance(compared.has(column) ? ODDS.compared : ODDS.other))
      redraw(contents, table, row, column, survey);
  }
  return row;
}

export function redraw(
  contents: Contents,
  table: Table,
  row: Record<string, Cell>,
  column: Column,
  survey: Survey,
): void {
  const { dice, lexicon, compared } = survey;
  const foreign = table.foreignKeys?.find(({ columns }) => columns.includes(column.name));
  if (column.computed || foreign?.always || (!foreign && table.primaryKey.includes(column.name))) return;
  if (!foreign) {
    // What such a column holds by default has a shape that the code counts on.
    if (column.hasDefault && /^(?:json|other|binary)$/.test(column.type)) return;
    const n = contents.of(table).indexOf(row) + 1;
    return contents.assign(table, row, column.name, drawCell(column, n, dice, lexicon, compared.get(column) ?? []));
  }
  const all = contents.of(foreign.table);
  // A row refers only to one before it, so that a tree has no circle.
  const parents = foreign.table === table.name ? all.slice(0, all.indexOf(row)) : all;
  if (column.nullable && dice.chance(0.3)) row[column.name] = null;
  else if (parents.length > 0) contents.refer(row, foreign, dice.pick(parents));
}

export function mutateRows(contents: Contents, survey: Survey): void {
  const { dice, tables, compared } = survey;
  const table = dice.pick(tables);
  const rows = contents.of(table);
  const row = rows[dice.int(0, rows.length - 1)];
  const move = dice.fraction();
  if (!row || (move < 0.2 && rows.length < 12)) return void addByChance(contents, table, survey);
  if (move < 0.35) return void contents.rows.set(table.name, rows.toSpliced(rows.indexOf(row), 1));
  if (move < 0.4) return void contents.rows.set(table.name, dice.shuffled(rows));
  const inConditions = table.columns.filter((column) => compared.has(column));
  const column = dice.pick(inConditions.length > 0 && dice.chance(0.5) ? inConditions : table.columns);
  if (column) redraw(contents, table, row, column, survey);
}
