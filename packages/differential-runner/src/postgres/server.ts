import { factsOf, splitStatements } from '@confidence-scorer/input-generation';
import { Backend, type Site } from './backend.js';
import { readSchema, type Schema } from './read-catalogue.js';
import { failureIn, simpleQuery } from './wire.js';

/** An application may create these as it starts. Others are there if the scripts name them. */
const USUAL_EXTENSIONS = ['uuid-ossp', 'citext', 'pg_trgm', 'unaccent', 'hstore'];
const EXTENSION = /\bcreate\s+extension\s+(?:if\s+not\s+exists\s+)?"?([\w-]+)/gi;
const NOT_ABOUT_THE_SCHEMA = new Set([
  'begin',
  'start',
  'commit',
  'end',
  'rollback',
  'grant',
  'revoke',
  'comment',
  'copy',
]);
export const EXISTS_ALREADY = /^(?:42P0[67]|42710|42701|42723)$/;
export const RUN_ENDED = 'the run has ended';
const MAX_PROBLEMS = 3;
/** This library draws from a source of its own, which cannot be pinned. */
const PIN_UUIDS = `DO $$ BEGIN IF to_regproc('uuid_generate_v4') IS NOT NULL THEN
  CREATE OR REPLACE FUNCTION uuid_generate_v4() RETURNS uuid LANGUAGE sql AS 'SELECT gen_random_uuid()'; END IF; END $$`;
/** What is rolled back stays in a table's file, and slows every scan. */
const TURNS_BETWEEN_VACUUMS = 40;

export interface Running {
  readonly backend: Backend;
  readonly schema: Schema;
  readonly problems: readonly string[];
}

/** The PostgreSQL that some scripts make. One input at a time has it. */
export class Server {
  private running: Promise<Running> | undefined;
  private backend: Backend | undefined;
  private queue: Promise<void> = Promise.resolve();
  private turns = 0;
  private isClosed = false;
  private readonly used = new Set<string>();

  constructor(
    private readonly site: Site,
    private readonly scripts: readonly string[],
  ) {}

  /** Gives the server, started anew if it had stopped, with the function that lets the next in line have it. */
  async take(): Promise<Running & { giveBack(tables?: Iterable<string>): void }> {
    const before = this.queue;
    let release = (): void => undefined;
    this.queue = new Promise((resolve) => (release = resolve));
    await before;
    try {
      // One that started now would have nobody to end it.
      if (this.isClosed) throw new Error(RUN_ENDED);
      const running = await (this.running ??= this.start());
      if (++this.turns % TURNS_BETWEEN_VACUUMS === 0) await this.vacuum(running.backend);
      const giveBack = (tables: Iterable<string> = []): void => {
        for (const table of tables) this.used.add(table);
        if (running.backend.ending) this.running = undefined;
        release();
      };
      return { ...running, giveBack };
    } catch (error) {
      release();
      throw error;
    }
  }

  /** Frees its memory, once those in line have had it. */
  rest(): void {
    this.queue = this.queue.then(() => {
      this.running = undefined;
      return this.backend?.close();
    });
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await this.backend?.close();
  }

  private async vacuum(backend: Backend): Promise<void> {
    if (this.used.size > 0) await backend.exchange(simpleQuery(`VACUUM ${[...this.used].join()}`));
    this.used.clear();
  }

  private async start(): Promise<Running> {
    const named = this.scripts.flatMap((script) => [...script.matchAll(EXTENSION)].map(([, name = '']) => name));
    const backend = (this.backend = new Backend(this.site, [...new Set([...USUAL_EXTENSIONS, ...named])]));
    const problems: string[] = [];
    for (const statement of this.scripts.flatMap(splitStatements)) {
      if (NOT_ABOUT_THE_SCHEMA.has(factsOf(statement).verb)) continue;
      const failure = failureIn(await backend.exchange(simpleQuery(statement)));
      if (failure && !EXISTS_ALREADY.test(failure.code) && !failure.text.startsWith('role '))
        problems.push(`${statement.replace(/\s+/g, ' ').slice(0, 60)}: ${failure.text}`);
    }
    await backend.run(`RESET ROLE; RESET ALL; ${PIN_UUIDS}`);
    this.site.logger?.debug({ scripts: this.scripts.length, problems }, 'started PostgreSQL');
    return { backend, schema: await readSchema(backend), problems: problems.slice(0, MAX_PROBLEMS) };
  }
}
