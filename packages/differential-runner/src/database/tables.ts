import type { Outcome, Query } from '@confidence-scorer/executor-api';
import { factsOf, type Population, shortNameOf, type Side, type Table } from '@confidence-scorer/input-generation';
import type { Trial } from '../sessions/session-pair.js';
import { forSides, SIDES } from '../sides.js';

/** SQL that is put together from the arguments can be ever new. */
const MAX_STATEMENTS = 60;
/** For one statement, the inputs from which rows are made so that it meets one. */
const MAX_PURSUITS = 4;
const MAX_WRITES = 3;

interface Statement {
  pursuits: number;
  /** It is pursued from at most one input of a batch. */
  batch: number;
  wasMet: boolean;
  wasProbed: boolean;
}

const keyOf = ({ sql, parameters }: Query): string => JSON.stringify([sql, parameters]);

const hasFailed = ({ database }: Outcome): boolean => database?.queries.some(({ failed }) => failed) ?? false;

/** The queries that only one version made, or made with other values. */
function changedIn(trial: Trial): Query[] {
  const queries = forSides((side) => trial[side].database?.queries ?? []);
  const keys = forSides((side) => new Set(queries[side].map(keyOf)));
  return SIDES.flatMap((side) => queries[side]).filter((query) => SIDES.some((side) => !keys[side].has(keyOf(query))));
}

/** Learns from one function's trials what it asks of the database. */
export class Tables {
  /** The server in whose place SQLite was. */
  replacedServer: string | undefined;
  private readonly catalogues = forSides((): readonly Table[] => []);
  private readonly statements = new Map<string, Statement>();
  /** For each kind of changed query, one that has met no row yet, or null. */
  private readonly unmet = new Map<string, string | null>();
  /** The sets of tables that one input was seen to write to. */
  private readonly writes = new Set<string>();
  private batch = 0;
  private hasGrown = false;

  constructor(readonly population: Population) {}

  /** A changed query that met no row in any trial on which the versions agreed. */
  get unmetQuery(): string | undefined {
    return [...this.unmet.values()].find((sql) => sql !== null);
  }

  /** Whether there are more tables to fill than when this was last asked. */
  takeGrowth(): boolean {
    const { hasGrown } = this;
    this.hasGrown = false;
    return hasGrown;
  }

  hear(trials: readonly Trial[]): void {
    this.batch++;
    for (const trial of trials.filter(({ base, head }) => base.database ?? head.database)) {
      for (const side of SIDES) this.hearCatalogue(side, trial[side].database?.catalogue);
      this.replacedServer ??= trial.head.database?.inPlaceOf ?? trial.base.database?.inPlaceOf;
      const changed = new Set(changedIn(trial));
      for (const query of SIDES.flatMap((side) => trial[side].database?.queries ?? [])) {
        this.hearQuery(query, trial, changed.has(query));
      }
      this.hearWrites(trial);
    }
  }

  noteAgreement(trial: Trial): void {
    for (const { sql, rows, failed } of trial.base.database || trial.head.database ? changedIn(trial) : []) {
      const { verb, names } = factsOf(sql);
      const tables = this.population.tablesIn(sql).map(shortNameOf);
      const kind = `${verb} ${[...names].find((name) => tables.includes(name))}`;
      if (tables.length === 0 || failed) continue;
      // A write that a later failure undid has shown nothing.
      if (rows > 0 && (verb === 'select' || !hasFailed(trial.head))) this.unmet.set(kind, null);
      else if (!this.unmet.has(kind)) this.unmet.set(kind, sql);
    }
  }

  /** Each version uses a table or a column that only its own schema has, so the rows that they see are unrelated. */
  readsOtherSchemas(trial: Trial): boolean {
    const namesOf = (side: Side): string[] =>
      this.catalogues[side].flatMap((table) =>
        ['', ...table.columns.map(({ name }) => name.toLowerCase())].map((name) => `${shortNameOf(table)}.${name}`),
      );
    const usesOwn = (side: Side, other: Side): boolean => {
      const shared = new Set(namesOf(other));
      const own = namesOf(side).filter((name) => !shared.has(name));
      const isNamed = (sql: string, name: string): boolean =>
        name
          .split('.')
          .every(
            (part) =>
              part === '' || factsOf(sql).names.has(part) || (sql.includes('*') && !name.startsWith(`${part}.`)),
          );
      return trial[side].database?.queries.some(({ sql }) => own.some((name) => isNamed(sql, name))) ?? false;
    };
    return (
      SIDES.every((side) => this.catalogues[side].length > 0) && usesOwn('base', 'head') && usesOwn('head', 'base')
    );
  }

  private hearWrites({ input, base, head }: Trial): void {
    const tables = base.database?.written?.map(({ table }) => table).join();
    const isNew = tables !== undefined && !this.writes.has(tables) && this.writes.size < MAX_WRITES;
    if (!isNew || [base, head].some(hasFailed) || base.result.kind !== 'returned') return;
    this.writes.add(tables);
    this.population.enrich(input);
  }

  private hearCatalogue(side: Side, catalogue: readonly Table[] | undefined): void {
    if (!catalogue || catalogue.length <= this.catalogues[side].length) return;
    Object.assign(this.catalogues, { [side]: catalogue });
    this.population.learnCatalogues(this.catalogues.base, this.catalogues.head);
    this.statements.clear();
  }

  private hearQuery(query: Query, { input }: Trial, isChanged: boolean): void {
    const { sql, rows } = query;
    const known = this.statements.get(sql);
    if (!known && this.population.learnQuery(query)) this.hasGrown = true;
    if (!known && this.statements.size >= MAX_STATEMENTS) return;
    const statement = known ?? { pursuits: 0, batch: 0, wasMet: false, wasProbed: false };
    this.statements.set(sql, statement);
    const isFirstMeeting = rows > 0 && !statement.wasMet && input.database !== undefined;
    statement.wasMet ||= isFirstMeeting;
    const probes = isChanged && (!statement.wasProbed || isFirstMeeting);
    const goesOn = !statement.wasMet && statement.pursuits < MAX_PURSUITS && statement.batch < this.batch;
    if (factsOf(sql).conditions.length === 0 && !isChanged) return;
    if (known && !probes && !goesOn) return;
    Object.assign(statement, {
      pursuits: statement.pursuits + 1,
      batch: this.batch,
      wasProbed: statement.wasProbed || probes,
    });
    this.population.pursue(input, query, probes);
  }
}
