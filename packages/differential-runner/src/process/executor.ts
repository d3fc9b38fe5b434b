import { cp, mkdir, mkdtemp, rm } from 'node:fs/promises';
import { basename, join } from 'node:path';
import type { Input, Side, SignatureRequest } from '@confidence-scorer/input-generation';
import { Obstacle } from '../check/obstacle.js';
import { RunnerError } from '../errors.js';
import type { LoadRequest, Probe, RunRequest } from '../protocol/messages.js';
import type { Outcome, Result } from '../protocol/outcome.js';
import { Channel, type Command, type Received } from './channel.js';
import { executorEnvironment } from './environment.js';
import { hideOwnPaths } from './own-paths.js';
import { allVisible, type Sandbox } from './sandbox/sandbox.js';
import type { Watchdog } from './watchdog.js';

/** What all of a run's executors share. */
export interface Host {
  readonly folder: string;
  readonly sandbox: Sandbox;
  readonly watchdog?: Watchdog;
  readonly env: Readonly<Record<string, string>>;
  readonly memoryMegabytes: number;
  readonly callTimeoutSeconds: number;
  readonly signal: AbortSignal;
}

/** How to start the executor of one function on one side. */
export interface Launch {
  readonly side: Side;
  readonly root: string;
  /** `writable` is given where there is no sandbox, for a runtime that can guard writes itself. */
  command(writable?: readonly string[]): Command;
  readonly readable: readonly string[];
  readonly writable: readonly string[];
  /** Set once the code has tried to write in the root, after which each executor gets a copy of it. */
  needsCopy?: boolean;
  env(seed: number): Readonly<Record<string, string>>;
  load(root: string): Pick<LoadRequest, 'target' | 'setup' | 'bundle' | 'python'>;
}

export type RunSettings = Omit<RunRequest, 'type' | 'inputs'> & {
  /** Multiplies the wall-clock backstop. */
  readonly patience?: number;
  /** The time, by `performance.now()`, after which the inputs that have not run are given up. */
  readonly until?: number;
};

/** Loading gets this many times as long as a call. */
const LOAD_PATIENCE = 10;

/** One side of one function. It starts its process when needed, and again after a hang or a crash. */
export class Executor {
  private running: { readonly channel: Channel; readonly scratch: string } | undefined;
  /** Whether the process was replaced in mid-run, which loses this side's module state. */
  interrupted = false;

  constructor(
    private readonly host: Host,
    private readonly launch: Launch,
    private readonly seed: number,
  ) {}

  async start(): Promise<readonly Probe[]> {
    await this.stop();
    const { host, launch } = this;
    host.signal.throwIfAborted();
    const scratch = await mkdtemp(join(host.folder, 'executor-'));
    await Promise.all(['home', 'tmp'].map((name) => mkdir(join(scratch, name))));
    const writable = launch.needsCopy === true;
    const root = writable ? join(`${scratch}-copy`, basename(launch.root)) : launch.root;
    if (writable) await cp(launch.root, root, { recursive: true, verbatimSymlinks: true });

    const view = {
      cwd: root,
      readable: [launch.root, ...launch.readable],
      writable: [scratch, ...launch.writable, ...(writable ? [root] : [])],
    };
    const isBare = host.sandbox.level === 'none';
    const command = host.sandbox.wrap(launch.command(isBare ? view.writable : undefined), view);
    const visible = isBare ? allVisible(view) : undefined;
    const env = executorEnvironment(scratch, { ...host.env, ...launch.env(this.seed) });
    const rewrite = hideOwnPaths(launch.side, [root, launch.root], host.folder);
    const open = (): Channel => new Channel(command, { cwd: root, env }, host.signal, host.watchdog, rewrite);
    const channel = open();
    this.running = { channel, scratch };
    const settings = { side: launch.side, seed: this.seed, memoryMegabytes: host.memoryMegabytes };
    channel.send({ type: 'load', root, scratch, writable, visible, ...settings, ...launch.load(root) });

    const reply = await channel.receive(host.callTimeoutSeconds * LOAD_PATIENCE);
    if (reply.type === 'loaded') return reply.probes;
    if (reply.type === 'died') await requireStart(open(), host);
    if (reply.type !== 'needs-copy' || writable) throw await this.obstacle('load', reply);
    launch.needsCopy = true;
    return this.start();
  }

  async describe(request: SignatureRequest): Promise<unknown> {
    const channel = await this.channel();
    channel.send({ type: 'describe', request });
    const reply = await channel.receive(this.host.callTimeoutSeconds * LOAD_PATIENCE);
    if (reply.type === 'described') return reply.signature;
    if (reply.type !== 'needs-copy' || this.launch.needsCopy) throw await this.obstacle('describe', reply);
    this.launch.needsCopy = true;
    await this.stop();
    return this.describe(request);
  }

  /** The outcomes in order. They end early with an input that blocks or kills the process. */
  async run(
    inputs: readonly Input[],
    { patience = 1, until = Infinity, ...settings }: RunSettings,
  ): Promise<Outcome[]> {
    const outcomes: Outcome[] = [];
    // Only an input that was sent alone can be blamed for a silence.
    let oneByOne = false;
    while (outcomes.length < inputs.length) {
      const channel = await this.channel();
      const batch = inputs.slice(outcomes.length, oneByOne ? outcomes.length + 1 : undefined);
      channel.send({ type: 'run', inputs: batch, ...settings });
      const trouble = await collect(channel, outcomes, batch.length, this.host.callTimeoutSeconds * patience, until);
      if (!trouble) continue;
      await this.stop();
      this.interrupted = true;
      if (trouble === 'overdue') break;
      if (trouble.type === 'uncontained') throw await this.obstacle('contain', trouble);
      if (trouble.type === 'needs-copy' && !this.launch.needsCopy) this.launch.needsCopy = true;
      else if (batch.length > 1) oneByOne = true;
      else return [...outcomes, { result: resultOf(trouble), path: -1, features: [] }];
    }
    return outcomes;
  }

  async stop(): Promise<void> {
    if (!this.running) return;
    const { channel, scratch } = this.running;
    this.running = undefined;
    await channel.close();
    // What cannot be removed now goes with the run's folder.
    await Promise.allSettled([scratch, `${scratch}-copy`].map((path) => rm(path, { recursive: true, force: true })));
  }

  private async channel(): Promise<Channel> {
    if (!this.running) await this.start();
    if (!this.running) throw new Obstacle('load', this.launch.side, 'the executor was stopped');
    return this.running.channel;
  }

  private async obstacle(stage: Obstacle['stage'], reply: Received): Promise<Obstacle> {
    await this.stop();
    if (reply.type === 'uncontained') return new Obstacle('contain', this.launch.side, reply.what);
    if (reply.type === 'failed') return new Obstacle(reply.stage, this.launch.side, reply.reason);
    return new Obstacle(stage, this.launch.side, describeTrouble(reply));
  }
}

/** An executor that also dies with none of the user's code in it shows a fault of the machine. */
async function requireStart(channel: Channel, { sandbox, callTimeoutSeconds }: Host): Promise<void> {
  channel.hangUp();
  const ending = await channel.receive(callTimeoutSeconds * LOAD_PATIENCE).finally(() => channel.close());
  if (ending.type !== 'died' || channel.leftCleanly) return;
  throw new RunnerError(
    `No executor starts on this machine, with isolation ${sandbox.level} (${ending.reason}). Check the interpreter, the temporary folder and limits.memory_megabytes.`,
  );
}

/** Appends `count` outcomes, or gives what came instead. */
async function collect(
  channel: Channel,
  outcomes: Outcome[],
  count: number,
  seconds: number,
  until: number,
): Promise<Received | 'overdue' | undefined> {
  const wanted = outcomes.length + count;
  while (outcomes.length < wanted) {
    if (performance.now() > until) return 'overdue';
    const reply = await channel.receive(seconds);
    if (reply.type !== 'outcomes') return reply;
    if (reply.outcomes.length === 0 || outcomes.length + reply.outcomes.length > wanted) return reply;
    outcomes.push(...reply.outcomes);
  }
  return undefined;
}

function describeTrouble(trouble: Received): string {
  if (trouble.type === 'silence') return 'it did not finish in time';
  return `the executor died (${trouble.type === 'died' ? trouble.reason : 'it answered out of turn'})`;
}

function resultOf(trouble: Received): Result {
  if (trouble.type === 'silence') return { kind: 'hung', why: 'clock' };
  if (trouble.type === 'died' && trouble.outOfMemory) return { kind: 'hung', why: 'memory' };
  return { kind: 'unbuilt', reason: describeTrouble(trouble) };
}
