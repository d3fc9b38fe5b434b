import type { Position } from '../affected-function.js';
import { SIDES, type Side } from '../git/revisions.js';
import { append } from './collections.js';
import { dependenciesOf } from './dependencies.js';
import { isFunction, isOneSided, type Pair } from './matching.js';
import type { Sources } from './sources.js';
import { sameEntry } from './syntax-diff.js';

export interface Effect {
  readonly causes: Set<string>;
  distance: number;
  /** Some cause would not show in a plain call. */
  throughFramework?: boolean;
  /** Where it uses something that changed. */
  readonly uses: Record<Side, Position[]>;
}

/** A cause that reaches a definition by no use of another: an import's new target, a data file, a reshaped type. */
export interface Influence {
  readonly cause: string;
  readonly at: Readonly<Record<Side, readonly Position[]>>;
}

interface Edge {
  readonly user: Pair;
  readonly side: Side;
  readonly at: Position;
  readonly key?: string;
}

/** Carries each cause along the use graph of the modules read so far. */
export class Impact {
  readonly effects = new Map<Pair, Effect>();
  private readonly edges = new Map<Pair, Edge[]>();

  constructor(sources: Sources, influencesOn: (pair: Pair) => Influence[]) {
    const pairs = new Set(sources.pairs.values());
    for (const pair of pairs) this.addEdges(pair, sources);
    for (const pair of pairs) {
      if (pair.edited) this.spread(pair.id, pair, 0);
      for (const { cause, at } of influencesOn(pair)) {
        this.spread(cause, pair, Number(isFunction(pair)));
        for (const side of SIDES) this.effectOn(pair).uses[side].push(...at[side]);
      }
    }
    for (const [pair, { causes }] of this.effects) {
      for (const edge of this.edges.get(pair) ?? []) {
        const { user, side, at } = edge;
        const passesOn = causes.size > 1 || !causes.has(pair.id) || this.isCauseFor(pair, edge);
        if (passesOn) this.effects.get(user)?.uses[side].push(at);
      }
    }
  }

  /** The functions that use a definition, directly or through constants such as a table of handlers. */
  callersOf(pair: Pair, sides: readonly Side[] = ['head']): Pair[] {
    const reached = new Set([pair]);
    for (const current of reached) {
      if (current !== pair && isFunction(current)) continue;
      for (const { user, side } of this.edges.get(current) ?? []) if (sides.includes(side)) reached.add(user);
    }
    return [...reached].filter((user) => user !== pair && isFunction(user));
  }

  /** For a cause that reaches it through a framework, and by no use. */
  affect(pair: Pair, cause: string, distance: number): void {
    const effect = this.effectOn(pair);
    if (!effect.causes.has(cause)) effect.throughFramework = true;
    effect.causes.add(cause);
    effect.distance = Math.min(effect.distance, distance);
  }

  isUsed(pair: Pair): boolean {
    return this.edges.has(pair);
  }

  private addEdges(user: Pair, { names, pairs }: Sources): void {
    for (const side of SIDES) {
      const version = user[side];
      for (const { at, target, key } of version ? dependenciesOf(names[side], version) : []) {
        const used = pairs.get(target);
        if (used && used !== user) append(this.edges, used, { user, side, at, key });
      }
    }
  }

  private isCauseFor(origin: Pair, { user, key }: Edge): boolean {
    // A helper that an edit brought in or dropped is part of that edit, and no further cause to accept.
    if (isOneSided(origin)) return !user.edited;
    return (
      !origin.edited ||
      key === undefined ||
      !sameEntry(origin.base?.definition.syntax, origin.head?.definition.syntax, key)
    );
  }

  private spread(cause: string, origin: Pair, start: number): void {
    const distances = new Map([[origin, start]]);
    const queue = [origin];
    for (const pair of queue) {
      const distance = distances.get(pair) ?? start;
      const effect = this.effectOn(pair);
      effect.causes.add(cause);
      effect.distance = Math.min(effect.distance, distance);
      for (const edge of this.edges.get(pair) ?? []) {
        const { user } = edge;
        const next = distance + Number(isFunction(user));
        if (next >= (distances.get(user) ?? Infinity) || (pair === origin && !this.isCauseFor(origin, edge))) continue;
        distances.set(user, next);
        queue.push(user);
      }
    }
  }

  private effectOn(pair: Pair): Effect {
    const effect = this.effects.get(pair) ?? { causes: new Set(), distance: Infinity, uses: { base: [], head: [] } };
    this.effects.set(pair, effect);
    return effect;
  }
}
