/** Puts the rows' values into the arguments, so that an id names a row. */
import type { Kit } from '../generate/draw.js';
import { wordsOf } from '../generate/lexicon.js';
import { admitsInput } from '../model/admits.js';
import { cached } from '../model/lists.js';
import { is, numberOf } from '../model/recipes.js';
import type { Cell, Input, Recipe, Row } from '../recipe.js';
import { layoutOf, type Place } from '../search/layout.js';
import { type Column, shortNameOf, type Table } from './catalogue.js';
import { isReference } from './cells.js';
import type { Contents } from './contents.js';
import { type Demand, nearestRows } from './demands.js';
import type { Survey } from './draw-rows.js';

export interface Source {
  readonly table: Table;
  readonly column: Column;
}

const MAX_LEAVES = 24;
/** How often a place takes a value from a column that it stands for: one with keys, and any other. */
const ODDS = { key: 0.85, other: 0.35 };

function textOf(value: Recipe): string | undefined {
  if (is('scalar', value)) return value.type === 'uuid' ? value.value : undefined;
  return typeof value === 'string' ? value : numberOf(value)?.toString();
}

function inFormOf(value: Recipe, cell: Cell): Recipe | undefined {
  if (cell === null || typeof cell === 'boolean') return undefined;
  if (is('scalar', value) || is('bigint', value)) return { ...value, value: String(cell) };
  return typeof value === 'string' ? String(cell) : /^-?\d+$/.test(String(cell)) ? Number(cell) : undefined;
}

const singular = (name: string): string => wordsOf(name).join('').replace(/ies$/, 'y').replace(/s$/, '');

/** The first row, and those that belong where it does. */
function firstOwners(contents: Contents, table: Table): Row[] {
  const [rows, [owner = ''] = []] = [contents.of(table), table.foreignKeys?.[0]?.columns];
  return rows.filter((row) => row[owner] === rows[0]?.[owner]);
}

export class Links {
  readonly #byName = new WeakMap<Survey['tables'], Map<string, Source[]>>();

  constructor(
    private readonly kit: Kit,
    /** By a place's path: the columns that queries have compared its value with. */
    private readonly seen: Map<string, Source[]>,
  ) {}

  /** The input with the nearest rows' values in place of those that the demands got from it. */
  towards(input: Input, contents: Contents, demands: readonly Demand[]): { input: Input; left: Demand[] } {
    const nearest = nearestRows(contents, demands);
    const left: Demand[] = [];
    const taken = new Set<number>();
    let changed = input;
    for (const demand of demands) {
      const { table, column, op, text } = demand;
      const leaves = demand.isLiteral || (op !== '=' && op !== 'like') ? [] : this.#leaves(changed);
      const twins = leaves.filter(({ value }, index) => !taken.has(index) && textOf(value) === text);
      const leaf = twins.find((one) => this.#isNamedFor(one, demand)) ?? twins[0];
      if (leaf && (twins.length === 1 || this.#isNamedFor(leaf, demand))) this.#note(leaf, demand);
      if (leaf) taken.add(leaves.indexOf(leaf));
      const put = leaf && this.#put(leaf, nearest.get(table)?.[column.name] ?? null);
      if (put) changed = put;
      else left.push(demand);
    }
    return { input: changed, left };
  }

  /** `share` scales the odds of each change. Half the time all values are the first owner's, so that they belong together. */
  byChance(input: Input, contents: Contents, survey: Survey, share: number): Input {
    const { dice } = survey;
    const isOneOwner = dice.chance(0.5);
    return this.#linked(input, survey, (sources, { slot }, place) => {
      const { table, column } = dice.pick(sources);
      if (!dice.chance(share * (isReference(column) || this.seen.has(slot.path) ? ODDS.key : ODDS.other))) return null;
      return (
        (isOneOwner ? firstOwners(contents, table)[place] : dice.pickOr(contents.of(table), undefined))?.[
          column.name
        ] ?? null
      );
    });
  }

  /** With the first owner's keys wherever a place is named for one and no query has used it. */
  byName(input: Input, contents: Contents, survey: Survey): Input {
    return this.#linked(input, survey, (sources, { slot }, place) => {
      const source = this.seen.has(slot.path) ? undefined : sources.find(({ column }) => isReference(column));
      return (source && firstOwners(contents, source.table)[place]?.[source.column.name]) ?? null;
    });
  }

  /** `place` counts the items of a list, which are to name different rows. */
  #linked(
    input: Input,
    survey: Survey,
    choose: (sources: readonly Source[], leaf: Place, place: number) => Cell,
  ): Input {
    let [changed, leaves] = [input, this.#leaves(input)];
    for (let index = 0; index < leaves.length; index++) {
      const leaf = leaves[index] as Place;
      const sources = this.seen.get(leaf.slot.path) ?? this.#namedFor(leaf, survey);
      const place = leaves.slice(0, index).filter(({ slot }) => slot.path === leaf.slot.path).length;
      const put = sources.length > 0 ? this.#put(leaf, choose(sources, leaf, place)) : undefined;
      if (put) [changed, leaves] = [put, this.#leaves(put)];
    }
    return changed;
  }

  /** `paidBy` also stands for what a column `paid_by_id` refers to, though no query has touched its table yet. */
  #namedFor(leaf: Place, survey: Survey): Source[] {
    const byName = cached(this.#byName, survey.tables, () => new Map<string, Source[]>());
    return cached(byName, leaf.slot.name, () => {
      const keys = [...survey.schema.values()].flatMap(({ foreignKeys = [] }) => foreignKeys);
      const named = keys.filter(
        ({ columns: [own = ''] }) => singular(own).replace(/id$/, '') === singular(leaf.slot.name).replace(/id$/, ''),
      );
      const isReferred = ({ table, column }: Source): boolean =>
        named.some((key) => key.table === table.name && key.references[0] === column.name);
      const all = survey.tables.flatMap((table) => table.columns.map((column) => ({ table, column })));
      return all.filter((source) => this.#isNamedFor(leaf, source) || isReferred(source));
    });
  }

  #leaves(input: Input): Place[] {
    const { places } = layoutOf(this.kit, input);
    return places.filter(({ value, shape }) => shape && textOf(value) !== undefined).slice(0, MAX_LEAVES);
  }

  #put(leaf: Place, cell: Cell): Input | undefined {
    const value = inFormOf(leaf.value, cell);
    const input = value === undefined ? undefined : leaf.put(value);
    return input && admitsInput(this.kit.definitions, this.kit.signature, input) ? input : undefined;
  }

  #note({ slot }: Place, { table, column }: Source): void {
    const known = this.seen.get(slot.path) ?? [];
    if (!known.some((one) => one.column === column)) this.seen.set(slot.path, [...known, { table, column }]);
  }

  /** `teamId` stands for the column `team_id`, and for the `id` of `teams`. */
  #isNamedFor({ slot }: Place, { table, column }: Source): boolean {
    const [name, own] = [singular(slot.name), singular(column.name)];
    if (name === own) return true;
    const isKey = String(table.primaryKey) === column.name;
    return isKey && name.endsWith(singular(shortNameOf(table).replace(/^.*_/, '')) + own);
  }
}
