import {
  type Channel,
  type Launch,
  Obstacle,
  type Outcome,
  type Probe,
  type Received,
  type Result,
  type RunRequest,
} from '@confidence-scorer/executor-api';
import type { Circumstance, Input, Signature, Side, SignatureRequest } from '@confidence-scorer/input-generation';
import type { Executor } from './executor.js';
import { LOAD_PATIENCE } from './host.js';
import type { Mediator } from './mediator.js';
import type { Pool } from './pool.js';

/** A module's functions share this, so that none tries again what has failed. */
export interface LoadHistory {
  /** Why it did not load, by seed and surroundings. */
  readonly failures: Map<string, Obstacle>;
  hasLoaded?: boolean;
}

/** One function on one side. */
export interface Subject {
  readonly side: Side;
  readonly root: string;
  readonly launch: Launch;
  readonly history: LoadHistory;
  readonly surroundings?: readonly Circumstance[];
  /** Either version needs the globals of another platform. */
  readonly hostGlobals?: boolean;
  /** Set once the code has tried to write in the root, after which each executor gets a copy of it. */
  needsCopy?: boolean;
  /** Set once the function is described, where its change renamed things. */
  mediator?: Mediator;
  /** Likewise, of the base. */
  signature?: Signature;
}

export function surrounded(subject: Subject, surroundings: readonly Circumstance[]): Subject {
  const { launch } = subject;
  const warmKey = launch.keepsModules ? `${launch.warmKey} ${JSON.stringify(surroundings)}` : launch.warmKey;
  return { ...subject, surroundings, launch: { ...launch, warmKey } };
}

export type RunSettings = Omit<RunRequest, 'type' | 'inputs'> & {
  /** Multiplies the wall-clock backstop. */
  readonly patience?: number;
  /** The time, by `performance.now()`, after which the inputs that have not run are given up. */
  readonly until?: number;
};

/** Runs one side of one function. It takes an executor when it needs one, and another after a hang or a crash. */
export class Session {
  private executor: Executor | undefined;
  /** The executor still owes an answer, so it cannot be given to another function. */
  private busy = false;
  /** Whether the executor was replaced in mid-run, which loses this side's module state. */
  interrupted = false;
  /** What loading did, or may do, outside the process. */
  hazard: string | undefined;

  /** `keepWarm` is false for a seed that other functions are unlikely to ask for. */
  constructor(
    private readonly pool: Pool,
    private readonly subject: Subject,
    private readonly seed: number,
    private readonly keepWarm = true,
  ) {}

  async start(): Promise<readonly Probe[]> {
    await this.stop();
    const { side, root, launch, history, surroundings, hostGlobals, needsCopy: writable = false } = this.subject;
    const attempt = JSON.stringify([this.seed, surroundings, hostGlobals]);
    if (history.failures.has(attempt)) throw history.failures.get(attempt);
    const executor = await this.pool.take(launch, { side, root, writable, seed: this.seed });
    this.executor = executor;
    this.busy = true;
    executor.channel.send({ ...executor.settings, ...launch.load(executor.settings.root), surroundings, hostGlobals });
    const reply = await executor.channel.receive(this.loadSeconds);
    this.busy = reply.type !== 'loaded' && reply.type !== 'failed';
    if (reply.type === 'loaded') {
      history.hasLoaded = true;
      this.hazard ??= reply.hazard;
      return [...launch.probes, ...reply.probes];
    }
    // It may have been ended while it was idle.
    if (reply.type === 'died' && executor.wasReleased) return this.start();
    if (reply.type === 'died') await executor.requireSoundMachine();
    if (reply.type === 'needs-copy' && !writable) {
      this.subject.needsCopy = true;
      return this.start();
    }
    const obstacle = await this.obstacle('load', reply);
    // A process may die or stall of what the machine did to it, which says nothing about the module's other functions.
    const isChance = reply.type === 'died' || (reply.type === 'silence' && history.hasLoaded);
    if (obstacle.stage !== 'reach' && !isChance) history.failures.set(attempt, obstacle);
    throw obstacle;
  }

  async describe(request: SignatureRequest): Promise<unknown> {
    const channel = await this.occupy();
    channel.send({ type: 'describe', request });
    const reply = await channel.receive(this.loadSeconds);
    this.busy = reply.type !== 'described';
    if (reply.type === 'described') return reply.signature;
    if (reply.type !== 'needs-copy' || this.subject.needsCopy) throw await this.obstacle('describe', reply);
    this.subject.needsCopy = true;
    await this.stop();
    return this.describe(request);
  }

  /** The outcomes in order. They end early with an input that blocks or kills the process. */
  async run(
    inputs: readonly Input[],
    { patience = 1, until = Infinity, ...settings }: RunSettings,
  ): Promise<Outcome[]> {
    const seconds = this.pool.host.callTimeoutSeconds * patience;
    const outcomes: Outcome[] = [];
    // Only an input that was sent alone can be blamed for a silence.
    let oneByOne = false;
    while (outcomes.length < inputs.length) {
      const channel = await this.occupy();
      const batch = inputs.slice(outcomes.length, oneByOne ? outcomes.length + 1 : undefined);
      channel.send({ type: 'run', inputs: batch, ...settings });
      const trouble = await collect(channel, outcomes, batch.length, seconds, until);
      this.busy = trouble !== undefined;
      if (!trouble) continue;
      await this.stop();
      this.interrupted = true;
      if (trouble === 'overdue') break;
      if (trouble.type === 'uncontained') throw await this.obstacle('contain', trouble);
      if (trouble.type === 'needs-copy' && !this.subject.needsCopy) this.subject.needsCopy = true;
      else if (batch.length > 1) oneByOne = true;
      else return [...outcomes, { result: resultOf(trouble), path: -1, features: [] }];
    }
    return outcomes;
  }

  /** What runs next starts from fresh module state. */
  async stop(): Promise<void> {
    const { executor, pool } = this;
    this.executor = undefined;
    if (executor) await (this.busy || !this.keepWarm ? pool.discard(executor) : pool.giveBack(executor));
  }

  private get loadSeconds(): number {
    return this.pool.host.callTimeoutSeconds * LOAD_PATIENCE;
  }

  private async occupy(): Promise<Channel> {
    if (!this.executor) await this.start();
    if (!this.executor) throw new Obstacle('load', this.subject.side, 'the executor was stopped');
    this.busy = true;
    return this.executor.channel;
  }

  private async obstacle(stage: Obstacle['stage'], reply: Received): Promise<Obstacle> {
    await this.stop();
    const { side } = this.subject;
    if (reply.type === 'uncontained') return new Obstacle('contain', side, reply.what);
    if (reply.type === 'failed') return new Obstacle(reply.stage, side, reply.reason);
    return new Obstacle(stage, side, describeTrouble(reply));
  }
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
