import { type Launch, Obstacle, type Outcome, type Overlay } from '@confidence-scorer/executor-api';
import { isSharing } from '../compare/difference.js';
import { compareOutcomes, startAlike } from '../compare/outcomes.js';
import { type Way, wayAmong } from '../compare/way.js';
import type { Edit } from '../contract.js';
import { judge } from '../doubts/judge.js';
import type { Trials } from '../search/trials.js';
import type { SessionPair, Trial } from '../sessions/session-pair.js';
import { overlayWithout } from './edit-set.js';

/** What a mixture made of an input. It is like neither version where it could not be run. */
export interface Effect {
  readonly isBase: boolean;
  readonly isHead: boolean;
  /** How it differs from the base. */
  readonly way?: Way;
}

export const UNKNOWN: Effect = { isBase: false, isHead: false };

export type Launcher = (overlay: Overlay) => Promise<Launch>;

/** The head with some of its edits taken out. It is started when it is first asked. */
export class Mixture {
  private started: Promise<{ launch: Launch; pair: SessionPair }> | undefined;
  private isBroken = false;

  constructor(
    private readonly trials: Trials,
    private readonly launchWith: Launcher,
    private readonly undone: readonly Edit[],
  ) {}

  /** Runs the inputs of these trials, each under its own seed. */
  async run(references: readonly Trial[]): Promise<Effect[]> {
    const effects: Effect[] = [];
    for (const batch of runsOfOneSeed(references)) {
      const outcomes = this.undone.length === 0 ? batch.map(({ head }) => head) : await this.outcomesOf(batch);
      batch.forEach((trial, index) => effects.push(this.effectOf(trial, outcomes[index])));
    }
    return effects;
  }

  async close(): Promise<void> {
    const { pair, launch } = (await this.started?.catch(() => undefined)) ?? {};
    await pair?.stop();
    await launch?.dispose?.();
  }

  private async outcomesOf(batch: readonly Trial[]): Promise<Outcome[]> {
    const { trials } = this;
    if (this.isBroken) return [];
    this.started ??= this.launchWith(overlayWithout(this.undone)).then((launch) => ({
      launch,
      pair: trials.pair.withHead(launch),
    }));
    try {
      const inputs = batch.map(({ input }) => input);
      const outcomes = await trials.runHeadOf((await this.started).pair, inputs, batch[0]?.seed ?? 0);
      // Each input that blocks costs the whole backstop.
      this.isBroken = outcomes.length < inputs.length;
      return outcomes;
    } catch (error) {
      if (!(error instanceof Obstacle)) throw error;
      this.isBroken = true;
      return [];
    }
  }

  private effectOf({ base, head }: Trial, mixed: Outcome | undefined): Effect {
    if (!mixed) return UNKNOWN;
    const { typing } = this.trials;
    const [own, whole] = [judge({ base, head: mixed }, typing), judge({ base, head }, typing)];
    // A shared part counts only where the whole search has shown that the base copied.
    const differences = whole.differences.some(isSharing)
      ? own.differences
      : own.differences.filter((one) => !isSharing(one));
    const way = wayAmong(differences);
    const isHead =
      way?.key === wayAmong(whole.differences)?.key &&
      own.dismissal === whole.dismissal &&
      startAlike(head, mixed, typing) &&
      compareOutcomes(head, mixed, typing).differences.every(isSharing);
    return { isBase: !own.dismissal && !way, isHead, way };
  }
}

function runsOfOneSeed(trials: readonly Trial[]): Trial[][] {
  const runs: Trial[][] = [];
  for (const trial of trials) {
    const last = runs.at(-1);
    if (last?.[0]?.seed === trial.seed) last.push(trial);
    else runs.push([trial]);
  }
  return runs;
}
