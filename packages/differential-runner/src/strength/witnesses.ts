import type { Trial } from '../sessions/session-pair.js';
import { sitesRun } from '../search/coverage.js';

/** Of each sort, for each counter. */
const MAX_KEPT = 64;

/** Keeps a sample of the trials that agreed and ran one counter. */
class Sample {
  private readonly features = new Set<number>();
  /** Each did something new in the function, such as to meet a boundary. */
  private readonly novel: Trial[] = [];
  /** Every `stride`-th of the others. */
  private others: Trial[] = [];
  private stride = 1;
  private count = 0;

  /** `features` are the function's own, and are given only the first time that a path is taken. */
  add(trial: Trial, features: readonly number[] = []): void {
    const known = this.features.size;
    for (const feature of features) this.features.add(feature);
    if (this.features.size > known && this.novel.length < MAX_KEPT) this.novel.push(trial);
    else if (this.count++ % this.stride === 0 && this.others.push(trial) === MAX_KEPT) {
      this.others = this.others.filter((_, index) => index % 2 === 0);
      this.stride *= 2;
    }
  }

  /** The sorts take turns, since the budget may not reach the end. */
  get trials(): Trial[] {
    const { novel, others } = this;
    const turns = Array.from({ length: Math.max(novel.length, others.length) }, (_, index) => index);
    return turns.flatMap((index) => [novel[index] ?? [], others.at(-1 - index) ?? []].flat());
  }
}

/** The inputs of a search on which slips are tried. */
export class Witnesses {
  private readonly samples: ReadonlyMap<number, Sample>;
  private readonly byPath = new Map<number, Sample[]>();

  constructor(
    counters: readonly number[],
    private readonly isOwn: (feature: number) => boolean,
  ) {
    this.samples = new Map(counters.map((site) => [site, new Sample()]));
  }

  add(trial: Trial): void {
    const { path, features } = trial.head;
    const known = this.byPath.get(path);
    if (known) return known.forEach((sample) => sample.add(trial));
    const [run, own] = [sitesRun(trial), features?.filter(this.isOwn)];
    const samples = [...this.samples].flatMap(([site, sample]) => (run.has(site) ? [sample] : []));
    this.byPath.set(path, samples);
    for (const sample of samples) sample.add(trial, own);
  }

  at(counter: number): Trial[] {
    return this.samples.get(counter)?.trials ?? [];
  }
}
