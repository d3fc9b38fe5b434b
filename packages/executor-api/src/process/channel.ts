import { type ChildProcess, spawn, spawnSync } from 'node:child_process';
import type { Readable, Writable } from 'node:stream';
import type { DatabaseAnswer, DatabaseCall } from '../protocol/database.js';
import type { Reply, Request } from '../protocol/messages.js';
import { readReply } from '../protocol/read-reply.js';
import { windowsProgram } from './environment.js';

export interface Command {
  readonly program: string;
  readonly args: readonly string[];
}

export type Received =
  | Reply
  | { readonly type: 'silence' }
  | { readonly type: 'died'; readonly reason: string; readonly outOfMemory: boolean };

const MAX_LINE_CHARACTERS = 128 * 1024 * 1024;
const MAX_UNREAD_REPLIES = 4096;
const KEPT_STDERR_CHARACTERS = 4000;
const TICK_MS = 100;

/** One executor process, and the JSON lines to and from it. */
export class Channel {
  private readonly child: ChildProcess;
  private readonly exited: Promise<void>;
  private readonly unread: Received[] = [];
  private ending: Received | undefined;
  private wake: (() => void) | undefined;
  private partial = '';
  private stderr = '';
  private awaitsDatabase = false;
  /** Answers the executor's calls for a PostgreSQL. It never rejects. */
  database: (call: DatabaseCall) => Promise<DatabaseAnswer> = async () => ({
    type: 'database',
    failure: 'no database is offered here',
  });

  constructor(
    command: Command,
    place: { readonly cwd: string; readonly env: Readonly<Record<string, string>> },
    private readonly signal: AbortSignal,
    watchdog?: { watch(pid: number): () => void },
    private readonly rewrite: (line: string) => string = (line) => line,
  ) {
    this.child = spawn(command.program, command.args, {
      ...place,
      stdio: ['ignore', 'ignore', 'pipe', 'pipe', 'pipe'],
      // A process group of its own, so that one signal ends whatever it started.
      detached: process.platform !== 'win32',
      windowsHide: true,
    });
    const { pid } = this.child;
    if (watchdog && pid !== undefined) this.child.once('exit', watchdog.watch(pid));
    const [, , stderr, , replies] = this.child.stdio;
    // A pipe breaks when the process dies, and the exit is what gets reported.
    for (const stream of this.child.stdio) stream?.on('error', () => undefined);
    stderr?.setEncoding('utf8').on('data', (chunk: string) => {
      this.stderr = (this.stderr + chunk).slice(-KEPT_STDERR_CHARACTERS);
    });
    (replies as Readable).setEncoding('utf8').on('data', (chunk: string) => this.take(chunk));
    this.child.once('close', (code, killer) => this.end(this.lastWords(killer ?? `exit code ${code}`)));
    this.exited = new Promise((resolve) => {
      this.child.once('exit', () => resolve());
      this.child.once('error', (error) => {
        this.end(error.message);
        resolve();
      });
    });
  }

  send(request: Request | DatabaseAnswer): void {
    (this.child.stdio[3] as Writable).write(`${JSON.stringify(request)}\n`);
  }

  /** Says that no request will come. An executor then leaves with exit code 0. */
  hangUp(): void {
    (this.child.stdio[3] as Writable).end();
  }

  get leftCleanly(): boolean {
    return this.child.exitCode === 0;
  }

  async receive(seconds: number): Promise<Received> {
    // Ticks are counted rather than time, so that a spell in which this process was busy is not the executor's silence.
    // Nor is its wait for the database, which has a limit of its own.
    for (let ticks = 0; ticks * TICK_MS < seconds * 1000; ticks += this.awaitsDatabase ? 0 : 1) {
      this.signal.throwIfAborted();
      const next = this.unread.shift() ?? this.ending;
      if (next) return next;
      await this.nextEvent();
    }
    return this.unread.shift() ?? this.ending ?? { type: 'silence' };
  }

  async close(): Promise<void> {
    const { pid, exitCode, signalCode } = this.child;
    if (pid !== undefined) killTree(pid, exitCode === null && signalCode === null);
    await this.exited;
    for (const stream of this.child.stdio) stream?.destroy();
  }

  private nextEvent(): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, TICK_MS);
      this.wake = () => {
        clearTimeout(timer);
        resolve();
      };
    });
  }

  private take(chunk: string): void {
    if (this.ending) return;
    const lines = chunk.split('\n');
    lines[0] = this.partial + lines[0];
    this.partial = lines.pop() ?? '';
    for (const line of lines) {
      const reply = readReply(this.rewrite(line));
      if (!reply) return this.end('it sent a message that is not valid');
      if (reply.type !== 'database') this.unread.push(reply);
      else if (this.awaitsDatabase) return this.end('it sent more than it was asked for');
      else void this.relay(reply);
    }
    if (this.partial.length > MAX_LINE_CHARACTERS || this.unread.length > MAX_UNREAD_REPLIES) {
      this.end('it sent more than it was asked for');
    }
    if (this.unread.length > 0) this.wake?.();
  }

  private async relay(call: DatabaseCall): Promise<void> {
    this.awaitsDatabase = true;
    const answer = await this.database(call);
    this.awaitsDatabase = false;
    this.send(answer);
  }

  private end(reason: string): void {
    this.ending ??= { type: 'died', reason, outOfMemory: /out of memory|MemoryError|invalid size/i.test(this.stderr) };
    this.partial = '';
    this.wake?.();
  }

  private lastWords(how: string): string {
    const lines = this.stderr.split('\n').filter((line) => line.trim() !== '');
    const last = lines.findLast((line) => /error|bwrap/i.test(line)) ?? lines.at(-1);
    return last ? `${how}: ${last.trim().slice(0, 200)}` : how;
  }
}

function killTree(pid: number, running: boolean): void {
  if (process.platform === 'win32') {
    if (running)
      spawnSync(windowsProgram('taskkill'), ['/pid', String(pid), '/T', '/F'], { stdio: 'ignore', windowsHide: true });
    return;
  }
  try {
    process.kill(-pid, 'SIGKILL');
  } catch {
    // The whole group has already gone.
  }
}
