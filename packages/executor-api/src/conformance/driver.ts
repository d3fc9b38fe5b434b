import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Input, Signature } from '@confidence-scorer/input-generation';
import type { Language, Launch, Runtime } from '../language.js';
import { Channel, type Received } from '../process/channel.js';
import { executorEnvironment } from '../process/environment.js';
import type { Request } from '../protocol/messages.js';
import type { Outcome } from '../protocol/outcome.js';

/** A language, and a few modules written in it. Each has a function `f`, which starts on its first line. */
export interface Subject {
  readonly language: Language;
  readonly interpreter?: string;
  /** With its dot. */
  readonly extension: string;
  readonly sources: {
    /** Takes a number `n`, with its type declared, and returns twice that. */
    readonly doubles: string;
    /** Throws an error with the message `no`, of a class below the language's general one. */
    readonly throws: string;
    /** Loops for ever if its argument is true, and otherwise returns 0. */
    readonly hangs: string;
    /** Appends `x` to the file `out.txt` of the working folder. */
    readonly writes: string;
    /** Adds its argument to a total that its module keeps, from 0, and returns the total. */
    readonly counts: string;
    /** Its module imports `not_installed`. */
    readonly lacksImport: string;
  };
}

const PATIENCE_SECONDS = 60;
const SHARED = { side: 'base', memoryMegabytes: 512 } as const;
const SEED = 1;

/** Drives a real executor on one module, as the engine does. */
export class Driver {
  private readonly folder = realpathSync(mkdtempSync(join(tmpdir(), 'conformance-')));
  readonly root = join(this.folder, 'root');
  private readonly scratch = join(this.folder, 'scratch');
  private readonly target;
  private readonly endLine;
  private runtime?: Runtime;
  private channel?: Channel;

  constructor(
    private readonly subject: Subject,
    source: string,
  ) {
    this.target = { file: `sample${subject.extension}`, name: 'f', kind: 'function', line: 1 } as const;
    this.endLine = source.split('\n').length;
    for (const name of ['root', 'runtime', 'scratch/home', 'scratch/tmp']) {
      mkdirSync(join(this.folder, name), { recursive: true });
    }
    writeFileSync(join(this.root, this.target.file), source);
  }

  /** Starts a process only where there is none. The reply's probes include the launch's. */
  async load(writable = false): Promise<Received> {
    const { root, scratch } = this;
    const launch = await this.prepare();
    const place = { cwd: root, env: executorEnvironment(scratch, launch.env(SEED)) };
    this.channel ??= new Channel(launch.command(), place, new AbortController().signal);
    const reply = await this.ask({
      type: 'load',
      ...SHARED,
      root,
      scratch,
      writable,
      seed: SEED,
      ...launch.load(root),
    });
    return reply.type === 'loaded' ? { ...reply, probes: [...launch.probes, ...reply.probes] } : reply;
  }

  async describe(): Promise<Signature> {
    const request = { ...this.target, mentionedIn: [] };
    const read = await this.runtime?.describe?.(request);
    if (read) return read;
    const reply = await this.ask({ type: 'describe', request });
    if (reply.type !== 'described') throw new Error(`No signature: ${JSON.stringify(reply)}`);
    return reply.signature;
  }

  /** The first reply to a request to run. */
  start(...inputs: Input[]): Promise<Received> {
    return this.ask({ type: 'run', inputs, seed: SEED, steps: 10_000 });
  }

  async run(...inputs: Input[]): Promise<Outcome[]> {
    const outcomes: Outcome[] = [];
    for (let reply = await this.start(...inputs); ; reply = await this.receive()) {
      if (reply.type !== 'outcomes') throw new Error(`No outcomes: ${JSON.stringify(reply)}`);
      if (outcomes.push(...reply.outcomes) >= inputs.length) return outcomes;
    }
  }

  release(): Promise<Received> {
    return this.ask({ type: 'release' });
  }

  /** Whether the executor leaves with exit code 0 once no request can come. */
  async hangUp(): Promise<boolean> {
    this.channel?.hangUp();
    return (await this.receive()).type === 'died' && this.channel?.leftCleanly === true;
  }

  async close(): Promise<void> {
    await this.channel?.close();
    await this.runtime?.close();
    rmSync(this.folder, { recursive: true, force: true });
  }

  private ask(request: Request): Promise<Received> {
    this.channel?.send(request);
    return this.receive();
  }

  private receive(): Promise<Received> {
    if (!this.channel) throw new Error('Load the function first.');
    return this.channel.receive(PATIENCE_SECONDS);
  }

  private async prepare(): Promise<Launch> {
    const { language, interpreter } = this.subject;
    const files = [this.target.file];
    const settings = { ...SHARED, folder: join(this.folder, 'runtime'), files, interpreter, setup: [] };
    this.runtime ??= await language.open({ root: this.root }, settings);
    return this.runtime.prepare({ ...this.target, endLine: this.endLine }, files);
  }
}
