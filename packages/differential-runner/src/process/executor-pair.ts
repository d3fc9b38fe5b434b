import type { Input } from '@confidence-scorer/input-generation';
import type { Probe } from '../protocol/messages.js';
import type { Outcome } from '../protocol/outcome.js';
import { forSides, onBothSides, SIDES, type Sides } from '../sides.js';
import { Executor, type Host, type Launch, type RunSettings } from './executor.js';

/** One input, and what each version made of it. Both outcomes have their `features`. */
export interface Trial extends Sides<Outcome> {
  readonly input: Input;
  readonly seed: number;
}

/** The two versions of one function, kept in step: both have seen the same inputs since they started. */
export class ExecutorPair {
  readonly executors: Sides<Executor>;
  /** How often the wall clock or a crash has ended a process. */
  interruptions = 0;
  struckByClock = false;
  private readonly featuresByPath = forSides(() => new Map<number, readonly number[]>());

  constructor(
    private readonly host: Host,
    private readonly launches: Sides<Launch>,
    seed: number,
  ) {
    this.executors = forSides((side) => new Executor(host, launches[side], seed));
  }

  get callTimeoutSeconds(): number {
    return this.host.callTimeoutSeconds;
  }

  /** Loads both sides, and gives the probes that each reports. If either fails, neither is left running. */
  async start(): Promise<Sides<readonly Probe[]>> {
    try {
      return await onBothSides((side) => this.executors[side].start());
    } catch (error) {
      await this.stop();
      throw error;
    }
  }

  /** The trials in order; fewer than asked if an input blocked or killed a process. */
  async run(inputs: readonly Input[], settings: RunSettings): Promise<Trial[]> {
    const outcomes = await onBothSides((side) => this.executors[side].run(inputs, settings));
    for (const side of SIDES) for (const outcome of outcomes[side]) this.note(outcome, this.featuresByPath[side]);
    if (SIDES.some((side) => this.executors[side].interrupted)) await this.stop();
    return inputs.flatMap((input, index) => {
      const [base, head] = [outcomes.base[index], outcomes.head[index]];
      return base && head ? [{ input, seed: settings.seed, base, head }] : [];
    });
  }

  /** For inputs that the base does not take. The head's outcome stands for both, but for the code that it ran. */
  async runHead(inputs: readonly Input[], settings: RunSettings): Promise<Trial[]> {
    const outcomes = await this.executors.head.run(inputs, settings);
    return inputs.flatMap((input, index) => {
      const head = outcomes[index];
      if (!head) return [];
      this.note(head, this.featuresByPath.head);
      return [{ input, seed: settings.seed, base: { ...head, path: 0, features: [] }, head }];
    });
  }

  /** Does some work on a pair of new processes. */
  async afresh<T>(seed: number, work: (pair: ExecutorPair) => Promise<T>): Promise<T> {
    const pair = new ExecutorPair(this.host, this.launches, seed);
    try {
      return await work(pair);
    } finally {
      this.struckByClock ||= pair.struckByClock;
      await pair.stop();
    }
  }

  /** The next run starts both sides from fresh module state. */
  async stop(): Promise<void> {
    await onBothSides((side) => this.executors[side].stop());
    for (const side of SIDES) this.executors[side].interrupted = false;
  }

  private note(outcome: Outcome, known: Map<number, readonly number[]>): void {
    if (outcome.path === -1) this.interruptions++;
    if (outcome.result.kind === 'hung' && outcome.result.why === 'clock') this.struckByClock = true;
    if (outcome.features) known.set(outcome.path, outcome.features);
    else (outcome as { features?: readonly number[] }).features = known.get(outcome.path) ?? [];
  }
}
