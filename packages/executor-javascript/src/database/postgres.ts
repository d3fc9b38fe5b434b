/** The PostgreSQL that the engine runs, over the executor's own channel. */
import type { DatabaseAnswer, DatabaseCall } from '@confidence-scorer/executor-api';
import { receive, send } from '../channel.js';
import { budget } from '../instrument/counting/budget.js';
import { asExecutor } from '../realm/intrinsics.js';
import { onRelease } from '../realm/reuse.js';
import { clock } from '../world/clock.js';
import { committedSchema } from './schema/committed.js';
import { database, type Engine } from './state.js';

/** So that a budget ends a loop of queries about as soon as any other. */
const STEPS_PER_MESSAGE = 100;

let schema: readonly string[] | undefined;
let isOpen = false;
let failure: string | undefined;

onRelease(() => {
  schema = undefined;
  isOpen = false;
});

function ask(call: DatabaseCall): DatabaseAnswer {
  const answer = asExecutor(() => {
    send({ type: 'database', ...call });
    return receive() as unknown as DatabaseAnswer;
  });
  failure ??= answer.failure;
  return answer;
}

const postgres: Engine = {
  dialect: 'postgres',
  finish() {
    const { use, defined } = ask({ op: 'end' });
    if (defined && database.phase === 'defining') this.redefine([...(schema ?? []), ...defined]);
    const ending = { use, failure };
    failure = undefined;
    return ending;
  },
  redefine(scripts) {
    schema = scripts;
    isOpen = false;
  },
};

function begin(): void {
  database.engine = postgres;
  schema ??= asExecutor(() => committedSchema('postgres'));
  if (!isOpen) isOpen = !ask({ op: 'open', schema }).failure;
  const { rows, seed, phase } = database;
  const now = new Date(clock.start).toISOString();
  ask({ op: 'begin', database: rows, now, seed, defining: phase === 'defining' });
}

/** What the server says to the bytes. Undefined where there is no server to ask. */
export function talk(connection: number, bytes: Buffer): Buffer | undefined {
  if (database.phase === 'idle' || (database.engine ?? postgres) !== postgres) return undefined;
  if (!database.engine) begin();
  budget.left -= STEPS_PER_MESSAGE;
  const { data } = failure ? { data: undefined } : ask({ op: 'send', connection, data: bytes.toString('base64') });
  return data === undefined ? undefined : Buffer.from(data, 'base64');
}

export function hangUp(connection: number): void {
  if (database.phase !== 'idle') ask({ op: 'close', connection });
}
