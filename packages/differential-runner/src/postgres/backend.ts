import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { executorEnvironment, PINNED_TIME } from '@confidence-scorer/executor-api';
import type { RunnerOptions } from '../contract.js';
import { POSTGRES_SERVER } from '../locations.js';
import type { Sandbox } from '../sandbox/sandbox.js';
import { decode, failureIn, type Message, rowsIn, simpleQuery } from './wire.js';

/** What a server needs of the run. */
export interface Site {
  readonly folder: string;
  readonly sandbox: Sandbox;
  readonly watchdog?: { watch(pid: number): () => void };
  readonly callTimeoutSeconds: number;
  readonly logger?: RunnerOptions['logger'];
}

/** A statement gets this many times as long as a call, and the start as many times that. */
const PATIENCE = 5;
/** The compiler that optimises would take longer than all of a run's queries. */
const NODE_FLAGS = [
  '--no-warnings',
  '--liftoff-only',
  ...(process.platform === 'linux' ? ['--openssl-config=/dev/null'] : []),
];

/** PGlite in a sandboxed process. It has no socket, and keeps its files in memory. */
export class Backend {
  /** Why it has stopped. */
  ending: string | undefined;
  private readonly child: ChildProcessWithoutNullStreams;
  private readonly exited: Promise<void>;
  private received: Buffer = Buffer.alloc(0);
  private lastError = '';
  private waiting: { resolve(answer: Buffer): void; reject(error: Error): void } | undefined;
  private now = Date.parse(PINNED_TIME);
  private seed = 1;
  private seconds: number;

  constructor(
    private readonly site: Site,
    extensions: readonly string[],
  ) {
    const library = dirname(createRequire(import.meta.url).resolve('@electric-sql/pglite'));
    // A data folder that is ready made saves the seconds that making one takes.
    const data = join(
      dirname(createRequire(import.meta.url).resolve('@electric-sql/pglite-prepopulatedfs')),
      'prepopulatedfs.tgz',
    );
    const node = [process.execPath, join(process.execPath, '..', '..', 'lib')];
    const { program, args } = site.sandbox.wrap(
      { program: process.execPath, args: [...NODE_FLAGS, POSTGRES_SERVER, library, data, ...extensions] },
      { cwd: library, readable: [...node, POSTGRES_SERVER, dirname(library), data], writable: [] },
    );
    this.seconds = site.callTimeoutSeconds * PATIENCE ** 2;
    const env = executorEnvironment(site.folder, {});
    this.child = spawn(program, args, { cwd: library, env, detached: process.platform !== 'win32', windowsHide: true });
    if (this.child.pid !== undefined && site.watchdog) this.child.once('exit', site.watchdog.watch(this.child.pid));
    this.child.stdin.on('error', () => undefined);
    this.child.stdout.on('data', (chunk: Buffer) => this.take(chunk));
    this.child.stderr.on(
      'data',
      (chunk: Buffer) => (this.lastError = /^\w*Error\b.*/m.exec(String(chunk))?.[0] ?? this.lastError),
    );
    this.exited = new Promise((resolve) => {
      const end = (how: unknown): void => resolve(this.end(`PostgreSQL stopped (${this.lastError || String(how)})`));
      this.child.once('close', (code, signal) => end(signal ?? `exit code ${code}`)).once('error', end);
    });
  }

  /** Sets its clock and its random source, from the next exchange on. */
  pin(now: number, seed: number): void {
    [this.now, this.seed] = [now, seed | 1];
  }

  /** One at a time. Gives all that the server says to the messages. */
  async exchange(...messages: readonly Buffer[]): Promise<Message[]> {
    if (this.ending) throw new Error(this.ending);
    const request = Buffer.concat([Buffer.alloc(16), ...messages]);
    request.writeUInt32BE(request.length - 16);
    request.writeDoubleBE(this.now, 4);
    request.writeInt32BE(this.seed, 12);
    this.seed = 0;
    const timer = setTimeout(() => this.end('a query did not finish in time'), this.seconds * 1000);
    this.seconds = this.site.callTimeoutSeconds * PATIENCE;
    const answer = new Promise<Buffer>((resolve, reject) => (this.waiting = { resolve, reject }));
    this.child.stdin.write(request);
    return decode(await answer.finally(() => clearTimeout(timer))).messages;
  }

  /** For SQL of the engine's own, which must not fail. */
  async run(sql: string): Promise<string[][][]> {
    const messages = await this.exchange(simpleQuery(sql));
    const failure = failureIn(messages);
    if (failure) this.end(`PostgreSQL failed: ${failure.text}`);
    if (this.ending) throw new Error(this.ending);
    return rowsIn(messages);
  }

  async close(): Promise<void> {
    this.end('PostgreSQL was stopped');
    await this.exited;
  }

  private take(chunk: Buffer): void {
    this.received = this.received.length > 0 ? Buffer.concat([this.received, chunk]) : chunk;
    if (this.received.length < 4 || this.received.length < 4 + this.received.readUInt32BE()) return;
    this.waiting?.resolve(this.received.subarray(4));
    this.received = Buffer.alloc(0);
  }

  private end(reason: string): void {
    this.ending ??= reason;
    this.child.kill('SIGKILL');
    this.waiting?.reject(new Error(this.ending));
  }
}
