import type { Tracer } from '../input-source.js';
import type { Input } from '../recipe.js';
import type { Comparison } from '../spec.js';

/** An input and what the code did with it. */
export interface Trial {
  readonly input: Input;
  /** By site and by how many times the site came before, so that two trials can be laid side by side. */
  readonly comparisons: ReadonlyMap<string, Comparison>;
}

/** Traces each ordinary input once, until the budget is spent. */
export class Bench {
  readonly #trials = new Map<string, Trial>();

  constructor(
    private readonly tracer: Tracer,
    private readonly isOrdinary: (input: Input) => boolean,
    private readonly budget: number,
  ) {}

  get left(): number {
    return this.budget - this.#trials.size;
  }

  get trials(): Trial[] {
    return [...this.#trials.values()];
  }

  isNew(input: Input): boolean {
    return !this.#trials.has(JSON.stringify(input)) && this.isOrdinary(input);
  }

  /** A trial for each input, or nothing for one that is not ordinary or that the budget does not cover. */
  async run(inputs: readonly (Input | undefined)[]): Promise<(Trial | undefined)[]> {
    const keys = inputs.map((input) => (input ? JSON.stringify(input) : ''));
    const batch = new Map<string, Input>();
    inputs.forEach((input, index) => {
      const key = keys[index] ?? '';
      if (input && batch.size < this.left && !this.#trials.has(key) && this.isOrdinary(input)) batch.set(key, input);
    });
    const traces = batch.size > 0 ? await this.tracer([...batch.values()]) : [];
    [...batch].forEach(([key, input], index) =>
      this.#trials.set(key, { input, comparisons: keyed(traces[index] ?? []) }),
    );
    return keys.map((key) => this.#trials.get(key));
  }
}

function keyed(comparisons: readonly Comparison[]): Map<string, Comparison> {
  const counts = new Map<number, number>();
  return new Map(
    comparisons.map((comparison) => {
      const [site] = comparison;
      const count = counts.get(site) ?? 0;
      counts.set(site, count + 1);
      return [`${site} ${count}`, comparison];
    }),
  );
}
