import type { Launch, Outcome, Probe } from '@confidence-scorer/executor-api';
import {
  type Circumstance,
  type Input,
  overlaid,
  type Side,
  type Signature,
} from '@confidence-scorer/input-generation';
import { deriveSeed } from '../seeds.js';
import { forSides, onBothSides, SIDES, type Sides } from '../sides.js';
import type { Pool } from './pool.js';
import { type RunSettings, Session, type Subject, surrounded } from './session.js';

/** One input, and what each version made of it. Both outcomes have their `features`. */
export interface Trial extends Sides<Outcome> {
  readonly input: Input;
  readonly seed: number;
  /** What its processes were started in, if anything. */
  readonly startedIn?: readonly Circumstance[];
  /** The base's own. */
  readonly signature?: Signature;
  /** What loading either version did, or may do, outside the process. */
  readonly hazard?: string;
}

const WARM_ROUNDS = 3;
/** The pairs in other surroundings whose processes stay between two runs. */
const MAX_OTHERS = 3;

/** The same for every function, so that they can share processes. */
export function processSeed(runSeed: number, round = 0): number {
  return deriveSeed(runSeed, `process ${round}`);
}

/** The two versions of one function, kept in step: both have seen the same inputs since they started. */
export class SessionPair {
  readonly sessions: Sides<Session>;
  /** How often the wall clock or a crash has ended a process. */
  interruptions = 0;
  struckByClock = false;
  private readonly featuresByPath = forSides(() => new Map<number, readonly number[]>());
  /** The longest unused first. */
  private readonly others = new Map<string, SessionPair>();

  /** The search runs in round 0. Each further round has processes of its own, started with another seed. */
  constructor(
    private readonly pool: Pool,
    readonly subjects: Sides<Subject>,
    private readonly runSeed: number,
    private readonly round = 0,
  ) {
    const seed = processSeed(runSeed, round);
    this.sessions = forSides((side) => new Session(pool, subjects[side], seed, round < WARM_ROUNDS));
  }

  get callTimeoutSeconds(): number {
    return this.pool.host.callTimeoutSeconds;
  }

  /** What both sides are started in. */
  get surroundings(): readonly Circumstance[] {
    return this.subjects.base.surroundings ?? [];
  }

  /** A pair like this one, whose modules load in these surroundings too. */
  startingIn(more: readonly Circumstance[]): SessionPair {
    const subjects = forSides((side) => surrounded(this.subjects[side], overlaid(this.surroundings, more)));
    return new SessionPair(this.pool, subjects, this.runSeed, this.round);
  }

  /** Does some work with such a pair, which stops when this one does. */
  async within<T>(more: readonly Circumstance[], work: (pair: SessionPair) => Promise<T>): Promise<T> {
    const key = JSON.stringify(overlaid(this.surroundings, more));
    if (key === JSON.stringify(this.surroundings)) return work(this);
    const pair = this.others.get(key) ?? this.startingIn(more);
    this.others.delete(key);
    for (const [old, other] of this.others) {
      if (this.others.size >= MAX_OTHERS && this.others.delete(old)) await other.stop();
    }
    this.others.set(key, pair);
    const { interruptions } = pair;
    try {
      return await work(pair);
    } finally {
      this.interruptions += pair.interruptions - interruptions;
      this.struckByClock ||= pair.struckByClock;
    }
  }

  /** A pair like this one, whose head is launched in another way. */
  withHead(launch: Launch): SessionPair {
    const { base, head } = this.subjects;
    const other = { ...head, launch, history: { failures: new Map() } };
    const subjects = { base, head: head.surroundings ? surrounded(other, head.surroundings) : other };
    return new SessionPair(this.pool, subjects, this.runSeed, this.round);
  }

  /** Loads both sides, and gives the probes that each reports. If either fails, neither is left running. */
  async start(): Promise<Sides<readonly Probe[]>> {
    try {
      return await onBothSides((side) => this.sessions[side].start());
    } catch (error) {
      await this.stop();
      throw error;
    }
  }

  /** The trials in order; fewer than asked if an input blocked or killed a process. */
  async run(inputs: readonly Input[], settings: RunSettings): Promise<Trial[]> {
    const outcomes = await onBothSides((side) => this.runOn(side, inputs, settings));
    for (const side of SIDES) for (const outcome of outcomes[side]) this.note(outcome, this.featuresByPath[side]);
    if (SIDES.some((side) => this.sessions[side].interrupted)) await this.stop();
    const { surroundings: startedIn, signature } = this.subjects.base;
    const hazard = this.sessions.base.hazard ?? this.sessions.head.hazard;
    return inputs.flatMap((input, index) => {
      const [base, head] = [outcomes.base[index], outcomes.head[index]];
      return base && head ? [{ input, seed: settings.seed, base, head, startedIn, signature, hazard }] : [];
    });
  }

  /** For inputs that the other side cannot take. This side's outcome stands for both, but for the code that it ran. */
  async runAlone(side: Side, inputs: readonly Input[], settings: RunSettings): Promise<Trial[]> {
    const outcomes = await this.runOn(side, inputs, settings);
    return inputs.flatMap((input, index) => {
      const outcome = outcomes[index];
      if (!outcome) return [];
      this.note(outcome, this.featuresByPath[side]);
      const sides = forSides((one) => (one === side ? outcome : { ...outcome, path: 0, features: [] }));
      return [{ input, seed: settings.seed, ...sides }];
    });
  }

  /** Does some work from fresh state, in processes that no search has used. Each index has others. */
  async afresh<T>(index: number, work: (pair: SessionPair) => Promise<T>): Promise<T> {
    const pair = new SessionPair(this.pool, this.subjects, this.runSeed, index + 1);
    try {
      return await work(pair);
    } finally {
      this.struckByClock ||= pair.struckByClock;
      await pair.stop();
    }
  }

  /** The next run starts both sides from fresh module state. */
  async stop(): Promise<void> {
    for (const other of this.others.values()) await other.stop();
    await onBothSides((side) => this.sessions[side].stop());
    for (const side of SIDES) this.sessions[side].interrupted = false;
  }

  private async runOn(side: Side, inputs: readonly Input[], settings: RunSettings): Promise<Outcome[]> {
    const { mediator } = this.subjects[side];
    const outcomes = await this.sessions[side].run(mediator?.ask(side, inputs) ?? inputs, settings);
    if (mediator) outcomes.forEach((outcome, index) => mediator.hear(side, outcome, inputs[index]));
    return outcomes;
  }

  private note(outcome: Outcome, known: Map<number, readonly number[]>): void {
    if (outcome.path === -1) this.interruptions++;
    if (outcome.result.kind === 'hung' && outcome.result.why === 'clock') this.struckByClock = true;
    if (outcome.features) known.set(outcome.path, outcome.features);
    else (outcome as { features?: readonly number[] }).features = known.get(outcome.path) ?? [];
  }
}
