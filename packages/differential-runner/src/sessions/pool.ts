import type { Launch } from '@confidence-scorer/executor-api';
import { type Berth, Executor } from './executor.js';
import type { Host } from './host.js';

/** Of those that a rare launch started. */
const MOST_RARE_IDLE = 5;

/** Keeps executors warm between functions. One that comes from here behaves as a new one would. */
export class Pool {
  /** The longest unused first. */
  private readonly idle: Executor[] = [];
  private readonly keys = new Map<Executor, string>();
  private readonly rare = new WeakSet<Executor>();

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
    if (launch.isRare) this.rare.add(executor);
    return executor;
  }

  /** For an executor that has answered all that it was asked. */
  async giveBack(executor: Executor): Promise<void> {
    if (!(await executor.release())) return this.discard(executor);
    this.idle.push(executor);
    const isRare = this.rare.has(executor);
    const [oldest, ...others] = this.idle.filter((other) => this.rare.has(other) === isRare);
    if (!oldest || others.length < (isRare ? MOST_RARE_IDLE : this.mostIdle)) return;
    this.idle.splice(this.idle.indexOf(oldest), 1);
    await this.discard(oldest);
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
