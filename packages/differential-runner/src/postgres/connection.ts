import { splitStatements } from '@confidence-scorer/input-generation';
import { boundStatement, describing, plainStatement, type Prepared, type Statement } from './statement.js';
import { isAnsweredHere, Transaction } from './transaction.js';
import type { Turn } from './turn.js';
import {
  bare,
  cString,
  decode,
  errorMessage,
  failureIn,
  identifier,
  int32,
  type Message,
  Reader,
  reencode,
} from './wire.js';

interface Portal {
  readonly statement: Statement;
  /** What is still to be sent. It runs whole when the client first asks anything of it. */
  answer?: Message[];
}

const VERSION_3 = 3;
const PARAMETERS = {
  ...{
    server_version: '18.0',
    server_encoding: 'UTF8',
    client_encoding: 'UTF8',
    DateStyle: 'ISO, MDY',
    TimeZone: 'UTC',
  },
  ...{ IntervalStyle: 'postgres', integer_datetimes: 'on', standard_conforming_strings: 'on', is_superuser: 'on' },
  ...{ in_hot_standby: 'off', default_transaction_read_only: 'off' },
};
const WELCOME: readonly Message[] = [
  { type: 'R', body: int32(0) },
  ...Object.entries(PARAMETERS).map((pair) => ({ type: 'S', body: Buffer.concat(pair.map(cString)) })),
  { type: 'K', body: Buffer.concat([int32(1), int32(1)]) },
  { type: 'Z', body: Buffer.from('I') },
];
const isDescription = ({ type }: Message): boolean => type === 'T' || type === 'n';

/** The server's end of one client's connection. */
export class Connection {
  private readonly transaction = new Transaction();
  private readonly prepared = new Map<string, Prepared>();
  private readonly portals = new Map<string, Portal>();
  private unread: Buffer = Buffer.alloc(0);
  private isWelcomed = false;
  /** After an error, all is ignored until the client waits for an answer. */
  private isSkipping = false;

  /** Gives all that the server says to these bytes. */
  async receive(bytes: Buffer, turn: Turn): Promise<Buffer> {
    await this.transaction.join(turn);
    this.unread = Buffer.concat([this.unread, bytes]);
    const said = this.isWelcomed ? [] : await this.greet(turn);
    if (!this.isWelcomed) return Buffer.concat(said);
    const { messages, rest } = decode(this.unread);
    this.unread = rest;
    for (const message of messages) {
      if (this.isSkipping && message.type !== 'S') continue;
      const answer = await this.answer(message, turn);
      if (message.type !== 'Q' && message.type !== 'S' && failureIn(answer)) {
        this.isSkipping = true;
        await this.transaction.fail(turn);
      }
      for (const one of answer) said.push(reencode(one));
    }
    return Buffer.concat(said);
  }

  async close(turn: Turn | undefined): Promise<void> {
    await turn?.rollBack(this.transaction);
  }

  /** Encryption is declined, and anyone is let in. */
  private async greet(turn: Turn): Promise<Buffer[]> {
    const length = this.unread.length >= 8 ? this.unread.readUInt32BE() : Infinity;
    if (this.unread.length < length) return [];
    const packet = this.unread.subarray(4, length);
    this.unread = this.unread.subarray(length);
    if (packet.readUInt16BE() !== VERSION_3) return [Buffer.from('N')];
    this.isWelcomed = true;
    const path = /search_path[\0=]([\w,]+)/.exec(packet.toString())?.[1];
    if (path) await this.runScript(`SET search_path TO ${path.split(',').map(identifier).join()}, public`, turn);
    return WELCOME.map(reencode);
  }

  private async answer({ type, body }: Message, turn: Turn): Promise<Message[]> {
    const reader = new Reader(type === 'D' || type === 'C' ? body.subarray(1) : body);
    const isAboutPortal = body.toString('latin1', 0, 1) === 'P';
    const name = reader.text();
    switch (type) {
      case 'Q':
        return this.runScript(name, turn);
      case 'P':
        this.prepared.set(name, { sql: reader.text(), declared: reader.rest });
        return [bare('1')];
      case 'B': {
        const prepared = this.prepared.get(reader.text());
        if (prepared) this.portals.set(name, { statement: boundStatement(prepared, reader.rest) });
        return [prepared ? bare('2') : errorMessage('26000', 'the prepared statement does not exist')];
      }
      case 'D':
        return isAboutPortal ? this.describePortal(name, turn) : this.describeStatement(name, turn);
      case 'E':
        return this.fetch(name, reader.int32(), turn);
      case 'C':
        (isAboutPortal ? this.portals : this.prepared).delete(name);
        return [bare('3')];
      case 'S':
        return this.ready(turn);
      default:
        return [];
    }
  }

  private async runScript(script: string, turn: Turn): Promise<Message[]> {
    const said: Message[][] = [];
    const statements = splitStatements(script);
    for (const sql of statements.length > 0 ? statements : ['']) {
      const answer = await this.transaction.run(plainStatement(sql), turn);
      said.push(answer);
      if (!failureIn(answer)) continue;
      await this.transaction.fail(turn);
      break;
    }
    return [...said.flat(), ...(await this.ready(turn))];
  }

  private async ready(turn: Turn): Promise<Message[]> {
    this.isSkipping = false;
    const error = await this.transaction.synchronise(turn);
    const { status } = this.transaction;
    if (status === 'I') this.portals.clear();
    return [...(error ? [error] : []), { type: 'Z', body: Buffer.from(status) }];
  }

  private async describeStatement(name: string, turn: Turn): Promise<Message[]> {
    const prepared = this.prepared.get(name);
    if (!prepared) return [errorMessage('26000', 'the prepared statement does not exist')];
    if (isAnsweredHere(prepared.sql)) return [{ type: 't', body: Buffer.alloc(2) }, bare('n')];
    const answer = (await turn.ask(describing(prepared))).filter(({ type }) => type !== '1');
    const failed = failureIn(answer)?.code;
    if (failed) turn.note({ sql: prepared.sql, rows: 0, failed });
    const types = answer[0]?.type === 't' ? new Reader(answer[0].body) : undefined;
    prepared.types = types?.list(() => types.int32());
    return answer;
  }

  private async resultOf(name: string, turn: Turn): Promise<Message[]> {
    const portal = this.portals.get(name);
    if (!portal) return [errorMessage('34000', 'the portal does not exist')];
    portal.answer ??= (await this.transaction.run(portal.statement, turn)).filter(({ type }) => !'12'.includes(type));
    return portal.answer;
  }

  private async describePortal(name: string, turn: Turn): Promise<Message[]> {
    const answer = await this.resultOf(name, turn);
    return [answer.find(isDescription) ?? answer.find(({ type }) => type === 'E') ?? bare('n')];
  }

  /** No more rows than asked for, where 0 asks for all. */
  private async fetch(name: string, most: number, turn: Turn): Promise<Message[]> {
    const answer = await this.resultOf(name, turn);
    const start = answer.findIndex(isDescription) + 1;
    const isCut = most > 0 && answer[start + most]?.type === 'D';
    return isCut ? [...answer.splice(start, most), bare('s')] : answer.splice(start);
  }
}
