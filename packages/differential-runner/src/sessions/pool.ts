import type { Launch } from '@confidence-scorer/executor-api';
import { type Berth, Executor } from './executor.js';
import type { Host } from './host.js';

/** Keeps executors warm between functions. One that comes from here behaves as a new one would. */
export class Pool {
  /** The longest unused first. */
  private readonly idle: Executor[] = [];
  private readonly keys = new Map<Executor, string>();

  constructor(
    readonly host: Host,
    private readonly mostIdle: number,
  ) {}

  async take(launch: Launch, berth: Berth): Promise<Executor> {
    this.host.signal.throwIfAborted();
    const key = JSON.stringify([berth.side, berth.root, berth.writable, berth.seed, launch.warmKey]);
    const index = this.idle.findLastIndex((executor) => this.keys.get(executor) === key);
    const [warm] = index === -1 ? [] : this.idle.splice(index, 1);
    const executor = warm ?? (await Executor.start(this.host, launch, berth));
    this.keys.set(executor, key);
    return executor;
  }

  /** For an executor that has answered all that it was asked. */
  async giveBack(executor: Executor): Promise<void> {
    if (!(await executor.release())) return this.discard(executor);
    this.idle.push(executor);
    const oldest = this.idle.length > this.mostIdle ? this.idle.shift() : undefined;
    if (oldest) await this.discard(oldest);
  }

  async discard(executor: Executor): Promise<void> {
    this.keys.delete(executor);
    await executor.close();
  }

  async close(): Promise<void> {
    this.idle.length = 0;
    await Promise.all([...this.keys.keys()].map((executor) => this.discard(executor)));
  }
}
