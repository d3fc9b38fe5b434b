/**
 * A small best-first search. An input's comparisons suggest inputs; those that get further are steered in their turn,
 * so that one call can pass several guards in a row.
 */
import type { Kit } from '../generate/draw.js';
import type { Tracer } from '../input-source.js';
import { distinct, filtered, interleave, take, unseen } from '../model/lists.js';
import type { Input } from '../recipe.js';
import type { Comparison } from '../spec.js';
import { Bench, type Trial } from './bench.js';
import { dive } from './dive.js';
import type { Echoes } from './echo.js';
import type { Knob } from './knobs.js';
import { outcomeOf, type Outcome } from './outcome.js';
import { proposerFor } from './proposals.js';
import { operandsOf, solve } from './solve.js';

export interface Steering {
  readonly trace: Tracer;
  readonly priority: (site: number) => number;
  readonly budget: number;
  readonly isOrdinary: (input: Input) => boolean;
  readonly echoes: Echoes;
}

/** The budget is shared among about this many inputs. */
const STAGES = 5;
const MIN_ALLOWANCE = 10;
const MAX_GOALS = 24;
const MAX_SOLVED = 6;
/** Proposals that are looked at for each one that is taken. Most of an enum's, say, are not admitted. */
const MAX_LOOKS = 60;

type Goal = readonly [key: string, comparison: Comparison];

interface Lead {
  readonly trial: Trial;
  readonly promise: number;
}

export async function steer(kit: Kit, input: Input, steering: Steering): Promise<Input[]> {
  // The start may be exotic, though nothing that is made from it may be.
  const bench = new Bench(steering.trace, (one) => one === input || steering.isOrdinary(one), steering.budget + 1);
  const [start] = await bench.run([input]);
  if (start) {
    await dive(kit, bench, start, steering.priority);
    await bench.run(steering.echoes.of(start, steering.priority));
  }
  await new Search(kit, bench, steering).run();
  return bench.trials.slice(1).map((trial) => trial.input);
}

class Search {
  readonly #leads: Lead[] = [];
  readonly #paths = new Set<string>();
  readonly #outcomes = new Set<string>();
  /** How many inputs have been steered at each site. */
  readonly #visits = new Map<number, number>();
  #assessed = 0;

  constructor(
    private readonly kit: Kit,
    private readonly bench: Bench,
    private readonly steering: Steering,
  ) {}

  async run(): Promise<void> {
    while (this.bench.left > 0) {
      this.#assess();
      const lead = this.#leads.sort((left, right) => left.promise - right.promise).pop();
      if (!lead) return;
      await this.#follow(lead.trial);
    }
  }

  /** A trial that took a path of its own is a lead. New sites count most, and then how much it satisfied. */
  #assess(): void {
    const { trials } = this.bench;
    for (const trial of trials.slice(this.#assessed)) {
      const comparisons = [...trial.comparisons.values()].filter(([site]) => this.steering.priority(site) > 0);
      const outcomes = [...new Set(comparisons.map((comparison) => `${comparison[0]} ${outcomeOf(comparison)}`))];
      const path = outcomes.toSorted().join();
      if (this.#paths.has(path)) continue;
      this.#paths.add(path);
      const sites = new Set(comparisons.map(([site]) => site));
      const unvisited = [...sites].filter((site) => !this.#visits.has(site)).length;
      const novel = outcomes.filter((outcome) => !this.#outcomes.has(outcome)).length;
      const count = (kind: Outcome) => outcomes.filter((outcome) => outcome.endsWith(kind)).length;
      const met = count('met') - count('absent');
      for (const outcome of outcomes) this.#outcomes.add(outcome);
      this.#leads.push({ trial, promise: 4 * unvisited + 2 * sites.size + met + Math.min(novel, 2) });
    }
    this.#assessed = trials.length;
  }

  async #follow(start: Trial): Promise<void> {
    const { kit, bench } = this;
    const allowance = Math.max(MIN_ALLOWANCE, Math.ceil(this.steering.budget / STAGES));
    const goals = this.#goalsOf(start);
    const { proposer, knobs } = proposerFor(kit, start);
    const isFresh = ([, [site]]: Goal) => !this.#visits.has(site);
    const lanes = goals.map((goal) => {
      const proposals = filtered(take(proposer.propose(goal[1]), MAX_LOOKS), (input) => bench.isNew(input));
      // At a site that has had its turn, it is enough to get past it once more.
      if (isFresh(goal)) return proposals;
      return take(proposals, outcomeOf(goal[1]) !== 'met' ? 2 : goal[1][1] === 'parses' ? allowance / 3 : 0);
    });
    const computed = goals.filter(
      (goal) => isFresh(goal) || !this.#outcomes.has(`${goal[1][0]} met`) || goal[1][1] === '==',
    );
    for (const site of new Set(goals.map(([, [site]]) => site)))
      this.#visits.set(site, (this.#visits.get(site) ?? 0) + 1);

    const trials = await bench.run([...take(unseen(interleave(lanes)), allowance)]);
    const isMet = (trial: Trial | undefined, key: string) => {
      const operands = operandsOf(trial?.comparisons.get(key));
      return operands !== undefined && operands[0] === operands[1];
    };
    const unmet = computed.filter(
      ([key, comparison]) =>
        operandsOf(comparison) &&
        (this.#visits.get(comparison[0]) ?? 0) <= 3 &&
        ![start, ...trials].some((trial) => isMet(trial, key)),
    );
    if (unmet.length === 0) return;
    await solve(bench, {
      start,
      goals: unmet.slice(0, MAX_SOLVED).map(([key]) => key),
      knobs: this.#someOf(knobs, Math.ceil(allowance * 0.6)),
      numbers: kit.lexicon.numbers,
      allowance,
    });
  }

  /** Sites that have not had their turn come first, then by priority, and the last comparison before the earlier. */
  #goalsOf({ comparisons }: Trial): Goal[] {
    const { priority } = this.steering;
    const wanted = [...comparisons].filter(([, [site]]) => priority(site) > 0).reverse();
    const turn = ([key, [site]]: Goal) => Number(this.#visits.has(site)) + Number(!key.endsWith(' 0')) / 2;
    return distinct(wanted, ([, comparison]) => comparison)
      .sort((left, right) => turn(left) - turn(right) || priority(right[1][0]) - priority(left[1][0]))
      .slice(0, MAX_GOALS);
  }

  /** Where there are too many, chance picks, so that another call tries others. */
  #someOf(knobs: readonly Knob[], count: number): readonly Knob[] {
    const offered = knobs.length > count ? this.kit.dice.shuffled(knobs) : knobs;
    return offered
      .toSorted((left, right) => Number(left.minor ?? false) - Number(right.minor ?? false))
      .slice(0, count);
  }
}
