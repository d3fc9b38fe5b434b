/** Puts the rows' values into the arguments, so that an id names a row. */
import type { Kit } from '../generate/draw.js';
import { wordsOf } from '../generate/lexicon.js';
import { admitsInput } from '../model/admits.js';
import { is, numberOf } from '../model/recipes.js';
import type { Cell, Input, Recipe } from '../recipe.js';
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

export class Links {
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

  /** `share` scales the odds of each change. */
  byChance(input: Input, contents: Contents, { tables, dice }: Survey, share: number): Input {
    let [changed, leaves] = [input, this.#leaves(input)];
    for (let index = 0; index < leaves.length; index++) {
      const leaf = leaves[index] as Place;
      const all = tables.flatMap((table) => table.columns.map((column) => ({ table, column })));
      const sources = this.seen.get(leaf.slot.path) ?? all.filter((source) => this.#isNamedFor(leaf, source));
      if (sources.length === 0) continue;
      const { table, column } = dice.pick(sources);
      if (!dice.chance(share * (isReference(column) || this.seen.has(leaf.slot.path) ? ODDS.key : ODDS.other))) continue;
      const put = this.#put(leaf, dice.pickOr(contents.of(table), {})[column.name] ?? null);
      if (put) [changed, leaves] = [put, this.#leaves(put)];
    }
    return changed;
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
