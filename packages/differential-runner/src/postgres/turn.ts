import {
  type DatabaseAnswer,
  type DatabaseCall,
  isAggregate,
  MAX_QUERIES,
  type Query,
} from '@confidence-scorer/executor-api';
import { type Database, factsOf, isTouchedBy } from '@confidence-scorer/input-generation';
import type { Backend } from './backend.js';
import type { Schema } from './read-catalogue.js';
import { dump, insertions, writtenBetween } from './rows.js';
import { EXISTS_ALREADY, type Running } from './server.js';
import type { Statement } from './statement.js';
import { completion, countIn, failureIn, isBlank, literal, type Message, simpleQuery } from './wire.js';

interface Write {
  /** The connection whose transaction it belongs to, until that commits. */
  owner: object | undefined;
  readonly serial: number;
  readonly statement: Pick<Statement, 'sql' | 'messages' | 'script'>;
}

const READS = new Set(['select', 'show', 'values', 'table', 'explain']);
const DEFINITIONS = new Set(['create', 'alter', 'drop']);
const CHECK_DEFERRED = 'SET CONSTRAINTS ALL IMMEDIATE; SET CONSTRAINTS ALL DEFERRED';

/**
 * One input's time on a server: one real transaction, with a savepoint after each write. The server has a single session,
 * so a connection's own transaction is the writes that it owns, and rolling that back does the others' again.
 */
export class Turn {
  /** Counts the writes that were ever made. A transaction or a savepoint is known by the count at its start. */
  serial = 0;
  /** The tables whose files it may have left dead rows in, as SQL names them. */
  readonly used = new Set<string>();
  private readonly backend: Backend;
  private readonly schema: Schema;
  private readonly queries: Query[] = [];
  private readonly refused: string[] = [];
  private writes: Write[] = [];
  private hasDefined = false;
  private isDefining = false;
  private database: Database | undefined;

  constructor(private readonly running: Running) {
    ({ backend: this.backend, schema: this.schema } = running);
  }

  async begin({ database, now, seed, defining = false }: Extract<DatabaseCall, { op: 'begin' }>): Promise<void> {
    const { backend, schema } = this;
    this.database = database;
    this.isDefining = defining;
    backend.pin(Date.parse(now) || 0, seed);
    const start = `BEGIN; SELECT setseed(${(seed % 1000) / 1000}); SELECT ${schema.restartSequences}`;
    const all = database ? insertions(database, schema).map(({ sql }) => sql) : [];
    const checks = schema.defers ? [CHECK_DEFERRED] : [];
    const answer = await backend.exchange(simpleQuery([start, ...all, ...checks, 'SAVEPOINT s0'].join(';')));
    if (!failureIn(answer)) return;
    await backend.run(`ROLLBACK; ${start}; SET CONSTRAINTS ALL IMMEDIATE; SAVEPOINT s0`);
    for (const { name, sql } of database ? insertions(database, schema, true) : []) {
      if (!failureIn(await backend.exchange(simpleQuery(`${sql}; SAVEPOINT s0`)))) continue;
      this.refused.push(name);
      await backend.run('ROLLBACK TO s0');
    }
    await backend.run('SET CONSTRAINTS ALL DEFERRED; SAVEPOINT s0');
  }

  /** Runs a statement of the code's. One that fails leaves nothing behind. */
  async execute(statement: Statement, owner: object): Promise<Message[]> {
    const { sql, parameters } = statement;
    const { verb, names } = factsOf(sql);
    const calls = names.has('set_config') || [...this.schema.functions].some((name) => names.has(name));
    const isWrite = !READS.has(verb) || calls;
    const answer = await (isWrite
      ? this.write({ owner, serial: this.serial++, statement })
      : this.ask(statement.messages));
    const failed = failureIn(answer)?.code;
    if (this.isDefining && DEFINITIONS.has(verb) && EXISTS_ALREADY.test(failed ?? ''))
      return [completion(verb.toUpperCase())];
    this.hasDefined ||= !failed && DEFINITIONS.has(verb);
    const rows = isAggregate(sql) && isBlank(answer) ? 0 : countIn(answer);
    if (verb !== 'set') this.note({ sql, parameters, rows, failed });
    return answer;
  }

  note(query: Query): void {
    if (this.queries.length < MAX_QUERIES) this.queries.push(query);
  }

  /** For messages that change nothing. */
  async ask(messages: Buffer): Promise<Message[]> {
    const answer = await this.backend.exchange(messages);
    if (failureIn(answer)) await this.backend.run(`ROLLBACK TO s${this.writes.length}`);
    return answer.filter(({ type }) => type !== 'Z');
  }

  /** Gives the error of a constraint that was put off until now, which has then rolled the transaction back. */
  async commit(owner: object): Promise<Message | undefined> {
    const own = this.writes.filter((write) => write.owner === owner);
    if (own.length > 0 && (this.schema.defers || this.hasDefined)) {
      const statement = { sql: CHECK_DEFERRED, messages: simpleQuery(CHECK_DEFERRED) };
      const answer = await this.write({ owner: undefined, serial: this.serial++, statement });
      if (failureIn(answer)) return this.rollBack(owner).then(() => answer.find(({ type }) => type === 'E'));
    }
    for (const write of own) write.owner = undefined;
    return undefined;
  }

  /** Undoes what the connection has written and not committed, from that count on. */
  rollBack(owner: object, from = 0): Promise<void> {
    return this.undo((write) => write.owner === owner && write.serial >= from);
  }

  async end(): Promise<Pick<DatabaseAnswer, 'use' | 'defined'>> {
    const { backend, schema, queries, database, refused } = this;
    await this.undo(({ owner }) => owner !== undefined);
    const isUsed = (table: Schema['tables'][number]): boolean =>
      database?.tables.some(({ name }) => name === table.name) || queries.some(({ sql }) => isTouchedBy(table, sql));
    for (const { name } of schema.tables.filter(isUsed)) this.used.add(schema.quoted.get(name) ?? name);
    const names = schema.tables.filter((table) => schema.functions.size > 0 || isUsed(table)).map(({ name }) => name);
    const looks = this.writes.length > 0 && names.length > 0;
    const gone = looks ? await this.goneAmong(names) : [];
    const look = (skipped: readonly string[]): string =>
      `RESET ROLE; SET LOCAL TIME ZONE 'UTC'; ${dump(names, schema, skipped)}`;
    const [after = [], before = []] = await backend.run(
      looks ? `${look(gone)}; ROLLBACK TO s0; ${look([])}; ROLLBACK` : 'ROLLBACK',
    );
    const written = writtenBetween(names, before, after, schema);
    const [problem] = this.running.problems;
    const use = {
      queries,
      ...(written.length > 0 && { written }),
      ...(!database && { catalogue: schema.tables }),
      ...(refused.length > 0 && { refused }),
      ...(problem && { problem }),
    };
    const defined = this.hasDefined ? this.writes.flatMap(({ statement }) => statement.script?.() ?? []) : undefined;
    return { use: queries.length > 0 ? use : undefined, defined };
  }

  /** Those of the tables that the input has dropped or renamed. */
  private async goneAmong(names: readonly string[]): Promise<string[]> {
    if (!this.hasDefined) return [];
    const tests = names.map((name) => `to_regclass(${literal(this.schema.quoted.get(name) ?? name)}) IS NULL`);
    const [[answers = []] = []] = await this.backend.run(`RESET ROLE; SELECT ${tests.join()}`);
    return names.filter((_name, index) => answers[index] === 't');
  }

  private async write(write: Write): Promise<Message[]> {
    const count = this.writes.length;
    const answer = await this.backend.exchange(write.statement.messages, simpleQuery(`SAVEPOINT s${count + 1}`));
    const own = answer.slice(
      0,
      answer.findIndex(({ type }) => type === 'Z'),
    );
    if (failureIn(own)) await this.backend.run(`ROLLBACK TO s${count}`);
    else this.writes.push(write);
    return own;
  }

  private async undo(isUndone: (write: Write) => boolean): Promise<void> {
    const first = this.writes.findIndex(isUndone);
    if (first === -1) return;
    await this.backend.run(`ROLLBACK TO s${first}`);
    const others = this.writes.splice(first).filter((write) => !isUndone(write));
    for (const write of others) await this.write(write);
  }
}
