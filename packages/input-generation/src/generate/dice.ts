import { sample, type Arbitrary } from 'fast-check';

const BATCH = 64;

/** The one seeded source of every choice. */
export class Dice {
  #state: number;
  readonly #batches = new Map<Arbitrary<unknown>, unknown[]>();

  constructor(seed: number) {
    this.#state = (seed ^ Math.floor(seed / 2 ** 32)) | 0;
  }

  /** From 0 up to 1: a Weyl sequence through a 32-bit mixer. */
  fraction(): number {
    let bits = (this.#state = (this.#state + 0x9e3779b9) | 0);
    bits = Math.imul(bits ^ (bits >>> 16), 0x21f0aaad);
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
    return ((bits ^ (bits >>> 15)) >>> 0) / 2 ** 32;
  }

  chance(odds: number): boolean {
    return this.fraction() < odds;
  }

  /** Both ends are included. */
  int(from: number, to: number): number {
    return from + Math.floor(this.fraction() * (to - from + 1));
  }

  /** The caller makes sure that there is one to pick. */
  pick<T>(options: readonly T[]): T {
    return options[this.int(0, options.length - 1)] as T;
  }

  pickOr<T>(options: readonly T[], otherwise: T): T {
    return options.length > 0 ? this.pick(options) : otherwise;
  }

  weighted<T>(options: readonly (readonly [weight: number, option: T])[]): T {
    let left = this.fraction() * options.reduce((sum, [weight]) => sum + weight, 0);
    return (options.find(([weight]) => (left -= weight) < 0) ?? this.pick(options))[1];
  }

  shuffled<T>(items: readonly T[]): T[] {
    return items
      .map((item) => ({ item, rank: this.fraction() }))
      .sort((left, right) => left.rank - right.rank)
      .map(({ item }) => item);
  }

  /** A value of a fast-check arbitrary. They are sampled in batches, since setting up a sample costs more than a value. */
  from<T>(arbitrary: Arbitrary<T>): T {
    let batch = this.#batches.get(arbitrary);
    if (!batch?.length) {
      batch = sample(arbitrary, { seed: this.int(0, 2 ** 31 - 1), numRuns: BATCH });
      this.#batches.set(arbitrary, batch);
    }
    return batch.pop() as T;
  }
}

/** Puts off building an arbitrary until a value of it is wanted. */
export function lazily<T>(build: () => Arbitrary<T>): (dice: Dice) => T {
  let arbitrary: Arbitrary<T> | undefined;
  return (dice) => dice.from((arbitrary ??= build()));
}
