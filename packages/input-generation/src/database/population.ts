import { kitOf } from '../create-input-source.js';
import { Dice } from '../generate/dice.js';
import type { InputSource } from '../input-source.js';
import { distinct, mapped, take, unseen } from '../model/lists.js';
import type { Cell, Input, Language } from '../recipe.js';
import type { Signature } from '../spec.js';
import { type Column, isTouchedBy, type Table } from './catalogue.js';
import { cellOf } from './cells.js';
import { Contents, type Schema } from './contents.js';
import {
  type Asked,
  crowd,
  type Demand,
  demandsOf,
  leaveNoDefault,
  limitOf,
  meet,
  nearestRows,
  nearMisses,
} from './demands.js';
import { fillByChance, fillPlainly, mutateRows, type Survey } from './draw-rows.js';
import { fullerInputs } from './fuller-inputs.js';
import { Links, type Source } from './links.js';
import { columnOf, mergeCatalogues } from './schema.js';
import { simplerRows } from './simpler-rows.js';
import { factsOf } from './sql.js';
import { steeredRows } from './steer-rows.js';

const MAX_TABLES = 32;
const MAX_CONSTANTS = 6;
const MAX_NEAR_MISSES = 10;
const SWEPT_PER_DRAW = 3;
const MAX_STEERED = 12;
/** The longest list with a limit that is filled past its end. */
const MAX_CROWD = 110;

/** Gives one function's inputs rows, in the tables that its queries have been seen to touch. */
export class Population {
  readonly #compared = new Map<Column, Cell[]>();
  readonly #touched = new Set<string>();
  /** Those that only lead further come first. */
  readonly #followUps: Record<'leading' | 'probing', Input[]> = { leading: [], probing: [] };
  readonly #seen = new Map<string, Source[]>();
  #schema: Schema = new Map();
  #old = new Set<string>();
  #survey: Survey | undefined;
  #links: Links | undefined;

  constructor(
    private readonly language: Language,
    private readonly seed: number,
    /** The one in force, which may grow as the function runs. */
    private readonly signature: () => Signature,
  ) {}

  learnCatalogues(base: readonly Table[], head: readonly Table[]): void {
    this.#schema = mergeCatalogues(base, head);
    this.#compared.clear();
    this.#seen.clear();
    this.#old = new Set((base.length > 0 ? base : head).map(({ name }) => name));
  }

  tablesIn(sql: string): Table[] {
    return [...this.#schema.values()].filter((table) => isTouchedBy(table, sql));
  }

  /** True if there are more tables to fill. A table that the head adds stays as its migration leaves it. */
  learnQuery(query: Asked): boolean {
    const before = this.#survey?.tables.length ?? 0;
    for (const { name } of this.tablesIn(query.sql)) if (this.#old.has(name)) this.#touched.add(name);
    if (this.#touched.size === 0) return false;
    for (const { column, text } of demandsOf(query, [...this.#schema.values()])) {
      const [known = [], cell] = [this.#compared.get(column), cellOf(column, text)];
      const isConstant = cell !== undefined && (query.sql.includes(String(text)) || this.#isInCode(text));
      this.#compared.set(column, isConstant ? distinct([...known, cell]).slice(0, MAX_CONSTANTS) : known);
    }
    const { dice = new Dice(this.seed + 3), lexicon = this.#kit().lexicon } = this.#survey ?? {};
    this.#survey = { tables: this.#neededTables(), schema: this.#schema, dice, lexicon, compared: this.#compared };
    return this.#survey.tables.length > before;
  }

  /** Plans inputs like `host` on which the query meets a row and, with `probes`, on which it only just misses one. */
  pursue(host: Input, query: Asked, probes: boolean): void {
    const survey = this.#survey;
    if (!survey) return;
    const all = demandsOf(query, survey.tables);
    const filled = (): Contents => this.#filled(host, survey);
    const links = this.#linksNow();
    const { input, left } = links.towards(host, filled(), all);
    const edited = (base: Input, edit: (contents: Contents) => unknown): Input => {
      const contents = filled();
      edit(contents);
      return { ...base, database: contents.toDatabase() };
    };
    const kept = this.#withRowsValues(all, left, filled());
    const met = edited(input, (it) => meet(it, kept));
    const leading = [met, links.byName(met, this.#filled(met, survey), survey), edited(host, (it) => meet(it, all))];
    this.#followUps.leading.push(...distinct(leading));
    if (!probes) return;
    const misses = kept.flatMap((demand) => nearMisses(demand).map((cell) => ({ ...demand, cell })));
    for (const { table, column, cell } of misses.slice(0, MAX_NEAR_MISSES)) {
      const miss = (it: Contents): void => it.assign(table, meet(it, kept).get(table) ?? {}, column.name, cell);
      this.#followUps.probing.push(edited(input, miss));
    }
    const unusual = (it: Contents): void => meet(it, kept).forEach((row, table) => leaveNoDefault(table, row, kept));
    this.#followUps.probing.push(edited(input, unusual));
    const named = [...factsOf(query.sql).names];
    const place = ({ name }: Table): number => named.indexOf(name.toLowerCase());
    const [main] = survey.tables.filter((table) => place(table) >= 0).sort((one, other) => place(one) - place(other));
    for (const count of main ? distinct([3, limitOf(query) + 1]).filter((n) => n > 2 && n <= MAX_CROWD) : []) {
      this.#followUps.probing.push(edited(input, (it) => (meet(it, kept), crowd(it, main as Table, kept, count))));
    }
  }

  /** Plans inputs like `host`, which wrote to a table, that give the code more to write. */
  enrich(host: Input): void {
    const survey = this.#survey;
    if (!survey) return;
    const contents = this.#filled(host, survey);
    const fuller = fullerInputs(this.#kit(), { ...host, database: contents.toDatabase() });
    this.#followUps.probing.push(...fuller.map((input) => this.#linksNow().byName(input, contents, survey)));
  }

  /** Until a query is learned, it gives the very inputs that `source` gives. */
  around(source: InputSource): InputSource {
    this.#links = undefined;
    const schema = (): Schema => this.#schema;
    return {
      ...source,
      sweep: () => (this.#survey ? this.#swept(source) : source.sweep()),
      stories: () => mapped(source.stories(), (input) => this.#varied(input, source, 0)),
      draw: () => this.#varied(source.draw(), source, 1, fillByChance),
      mutate: (input, other) => this.#mutated(input, other, source),
      async steer(input, trace, priority, budget) {
        const { database } = input;
        if (!database) return source.steer(input, trace, priority, budget);
        const [all = []] = await trace([input]);
        const comparisons = all.filter(([site]) => priority(site) > 0).sort(([a], [b]) => priority(b) - priority(a));
        const steered = take(unseen(steeredRows(database, schema(), comparisons)), MAX_STEERED);
        await trace([...steered].map((rows) => ({ ...input, database: rows })));
        return source.steer(input, trace, priority, budget);
      },
      *splice(hosts, donors) {
        for (const { database } of donors) if (database) yield* hosts.map((host) => ({ ...host, database }));
        yield* source.splice(hosts, donors);
      },
      *shrink(input) {
        if (input.database)
          yield* mapped(simplerRows(input.database, schema()), (database) => ({ ...input, database }));
        yield* source.shrink(input);
      },
    };
  }

  get hasFollowUps(): boolean {
    return this.#followUps.leading.length + this.#followUps.probing.length > 0;
  }

  /** The inputs that are planned, up to that many. */
  takeFollowUps(most: number): Input[] {
    const leading = this.#followUps.leading.splice(0, most);
    return [...leading, ...this.#followUps.probing.splice(0, most - leading.length)];
  }

  #kit(): ReturnType<typeof kitOf> {
    return kitOf(this.signature(), { language: this.language, seed: this.seed });
  }

  #linksNow(): Links {
    return (this.#links ??= new Links(this.#kit(), this.#seen));
  }

  #isInCode(text: string | null): boolean {
    const { strings, numbers } = this.signature().constants;
    return text !== null && (strings.includes(text) || numbers.includes(Number(text)));
  }

  /** The demands as they will be once the arguments hold the nearest rows' values. */
  #withRowsValues(all: readonly Demand[], left: readonly Demand[], contents: Contents): Demand[] {
    const nearest = nearestRows(contents, all);
    return all.map((one) =>
      left.includes(one) ? one : { ...one, text: String(nearest.get(one.table)?.[one.column.name]) },
    );
  }

  /** The touched tables, those that their rows must refer to, and those that must refer to their rows. */
  #neededTables(): Table[] {
    const all = [...this.#schema.values()];
    const needed = new Set(this.#touched);
    for (const name of needed) {
      const table = this.#schema.get(name) as Table;
      for (const { columns, table: parent } of table.foreignKeys ?? []) {
        const own = columns.flatMap((column) => columnOf(table, column) ?? []);
        if (this.#schema.has(parent) && own.every((one) => !one.nullable || this.#compared.has(one)))
          needed.add(parent);
      }
      for (const other of all)
        if (other.foreignKeys?.some((key) => key.always && key.table === name)) needed.add(other.name);
    }
    return all.filter(({ name }) => needed.has(name)).slice(0, MAX_TABLES);
  }

  #filled(input: Input, survey: Survey): Contents {
    const contents = new Contents(this.#schema, input.database);
    fillPlainly(contents, survey);
    return contents;
  }

  #varied(
    input: Input,
    source: InputSource,
    share: number,
    change?: (contents: Contents, survey: Survey) => void,
  ): Input {
    const survey = this.#survey;
    if (!survey) return input;
    const contents = this.#filled(input, survey);
    change?.(contents, survey);
    const database = contents.toDatabase();
    const linked = share > 0 ? this.#linksNow().byChance(input, contents, survey, share) : input;
    return { ...(source.isExotic(linked) ? input : linked), database };
  }

  /** The edge values mostly meet the plainest rows. A short search gets no further, so some meet others. */
  #swept(source: InputSource): Iterable<Input> {
    let count = 0;
    const change = (): typeof fillByChance | undefined => (++count % SWEPT_PER_DRAW === 0 ? fillByChance : undefined);
    return unseen(mapped(source.sweep(), (input) => this.#varied(input, source, 0.7, change())));
  }

  #mutated(input: Input, other: Input, source: InputSource): Input {
    if (!this.#survey) return source.mutate(input, other);
    const { dice } = this.#survey;
    if (dice.chance(0.55)) return this.#varied(input, source, 0.15, dice.chance(0.2) ? fillByChance : mutateRows);
    // A mutation may draw a whole new input.
    return this.#varied({ ...source.mutate(input, other), database: input.database }, source, 0.25);
  }
}
