import type { DatabaseAnswer, DatabaseCall } from '@confidence-scorer/executor-api';
import type { Site } from './backend.js';
import { Connection } from './connection.js';
import { RUN_ENDED, Server } from './server.js';
import { Turn } from './turn.js';

/** One for each side's schema, and one for what an application finds as it starts. Each takes some 300 MB. */
const MAX_RUNNING = 3;

/** A run's PostgreSQL servers, one for each schema. None starts before an executor asks for it. */
export class Postgres {
  /** The longest unused first. */
  private readonly servers = new Map<string, Server>();
  private isClosed = false;

  constructor(private readonly site: Site) {}

  serverFor(scripts: readonly string[]): Server {
    if (this.isClosed) throw new Error(RUN_ENDED);
    const key = scripts.join('\0');
    const server = this.servers.get(key) ?? new Server(this.site, scripts);
    this.servers.delete(key);
    this.servers.set(key, server);
    [...this.servers.values()].at(-1 - MAX_RUNNING)?.rest();
    return server;
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await Promise.all([...this.servers.values()].map((server) => server.close()));
  }
}

/** Answers one executor's calls. */
export class PostgresClient {
  private readonly connections = new Map<number, Connection>();
  private server: Server | undefined;
  private current: { readonly turn: Turn; giveBack(tables: Iterable<string>): void } | undefined;
  private latest: Promise<unknown> = Promise.resolve();

  constructor(private readonly postgres: Postgres) {}

  /** In the order in which they come. */
  answer(call: DatabaseCall): Promise<DatabaseAnswer> {
    const answer = this.latest
      .then(() => this.perform(call))
      .catch((error: Error) => ({ failure: error.message }))
      .then((fields): DatabaseAnswer => ({ type: 'database', ...fields }));
    this.latest = answer;
    return answer;
  }

  private async perform(call: DatabaseCall): Promise<Omit<DatabaseAnswer, 'type'>> {
    switch (call.op) {
      case 'open': {
        await this.end();
        this.server = this.postgres.serverFor(call.schema);
        const { problems, giveBack } = await this.server.take();
        giveBack();
        return { problems };
      }
      case 'begin': {
        await this.end();
        if (!this.server) throw new Error('no database was opened');
        const running = await this.server.take();
        this.current = { turn: new Turn(running), giveBack: running.giveBack };
        await this.current.turn.begin(call);
        return {};
      }
      case 'send': {
        if (!this.current) throw new Error('no input has begun');
        const connection = this.connections.get(call.connection) ?? new Connection();
        this.connections.set(call.connection, connection);
        const said = await connection.receive(Buffer.from(call.data, 'base64'), this.current.turn);
        return { data: said.toString('base64') };
      }
      case 'close':
        await this.connections.get(call.connection)?.close(this.current?.turn);
        this.connections.delete(call.connection);
        return {};
      case 'end':
        return this.end();
    }
  }

  private async end(): Promise<Omit<DatabaseAnswer, 'type'>> {
    const { current } = this;
    this.current = undefined;
    return current ? current.turn.end().finally(() => current.giveBack(current.turn.used)) : {};
  }
}
