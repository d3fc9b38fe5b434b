import { factsOf, tokensOf } from '@confidence-scorer/input-generation';
import type { Statement } from './statement.js';
import type { Turn } from './turn.js';
import { completion, errorMessage, type Message } from './wire.js';

const CONTROL = /^(?:begin|start|commit|end|rollback|abort|savepoint|release)$/;
/** These are about the session or the files, which all connections share. */
const IGNORED =
  /^(?:discard|deallocate|listen|unlisten|vacuum|analyze|checkpoint|reset|set (?:local )?(?:transaction|session characteristics|default_transaction\w+|(?:statement|lock|idle\w+)_timeout))\b/;
const ABORTED = errorMessage(
  '25P02',
  'current transaction is aborted, commands ignored until end of transaction block',
);

function openingOf(sql: string): string[] {
  return tokensOf(sql.slice(0, 200)).flatMap(({ kind, value }) => (kind === 'sign' ? [] : [value]));
}

/** Whether it is answered here, and never reaches the server. */
export function isAnsweredHere(sql: string): boolean {
  const { verb } = factsOf(sql);
  return verb === '' || CONTROL.test(verb) || IGNORED.test(verb === 'set' ? openingOf(sql).join(' ') : verb);
}

/** One connection's transaction, with the states and the errors of a real one. */
export class Transaction {
  /** Idle, in a transaction, or in one that has failed. */
  status: 'I' | 'T' | 'E' = 'I';
  private savepoints: { name: string; serial: number }[] = [];
  private turn: Turn | undefined;
  /** A connection outlives an input, and its settings with it. */
  private readonly settings = new Map<string, Statement>();

  /** To be called before anything else is done in a turn. */
  async join(turn: Turn): Promise<void> {
    if (this.turn === turn) return;
    this.turn = turn;
    this.leave();
    for (const setting of this.settings.values()) await turn.execute(setting, this);
    await turn.commit(this);
  }

  async run(statement: Statement, turn: Turn): Promise<Message[]> {
    const { sql } = statement;
    const { verb, names } = factsOf(sql);
    if (CONTROL.test(verb)) return [await this.control(openingOf(sql), turn)];
    if (this.status === 'E') return [ABORTED];
    if (isAnsweredHere(sql)) return [verb ? completion(verb.toUpperCase()) : { type: 'I', body: Buffer.alloc(0) }];
    if (verb === 'copy') return [errorMessage('0A000', 'COPY is not available in this check')];
    if (verb === 'set' && !names.has('local') && !names.has('constraints')) this.settings.set(sql, statement);
    return turn.execute(statement, this);
  }

  /** Outside a transaction, all since the client last waited for an answer fails together. */
  async fail(turn: Turn): Promise<void> {
    if (this.status === 'I') await turn.rollBack(this);
    else this.status = 'E';
  }

  /** The client waits for an answer. Gives the error of a constraint that is checked only now. */
  async synchronise(turn: Turn): Promise<Message | undefined> {
    return this.status === 'I' ? turn.commit(this) : undefined;
  }

  private leave(): void {
    this.status = 'I';
    this.savepoints = [];
  }

  private async control(words: readonly string[], turn: Turn): Promise<Message> {
    const [verb = '', name = ''] = [words[0], words.at(-1)];
    const isUndoing = verb === 'rollback' || verb === 'abort';
    if (verb === 'release' || verb === 'savepoint' || words.includes('to')) return this.atSavepoint(verb, name, turn);
    if (verb === 'begin' || verb === 'start') {
      if (this.status === 'E') return ABORTED;
      this.status = 'T';
      return completion('BEGIN');
    }
    const commits = !isUndoing && this.status !== 'E';
    this.leave();
    if (commits) return (await turn.commit(this)) ?? completion('COMMIT');
    await turn.rollBack(this);
    return completion('ROLLBACK');
  }

  private async atSavepoint(verb: string, name: string, turn: Turn): Promise<Message> {
    if (this.status === 'I') return errorMessage('25P01', 'savepoints can only be used in transaction blocks');
    if (this.status === 'E' && verb !== 'rollback') return ABORTED;
    if (verb === 'savepoint') this.savepoints.push({ name, serial: turn.serial });
    const index = this.savepoints.findLastIndex((one) => one.name === name);
    const savepoint = this.savepoints[index];
    if (!savepoint) return errorMessage('3B001', `savepoint "${name}" does not exist`);
    this.savepoints.length = verb === 'release' ? index : index + 1;
    if (verb === 'rollback') await turn.rollBack(this, savepoint.serial);
    this.status = 'T';
    return completion(verb.toUpperCase());
  }
}
