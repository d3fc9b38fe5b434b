import type { Language, Recipe, Reference } from '../recipe.js';
import type { Parameter, Spec } from '../spec.js';
import { ANYTHING, isUnknown, kindsShown, MIX } from './anything.js';
import { isRequired } from './arguments.js';
import { cached } from './lists.js';

/** A spec that says directly what its values look like. */
export type Shape = Exclude<Spec, { kind: 'named' | 'one_of' | 'anything' }>;
export type ShapeOf<Kind extends Shape['kind']> = Extract<Shape, { kind: Kind }>;

/** A type whose smallest value has more parts than this is treated as one that has no finite value. */
const MAX_COST = 1500;
/** Beside the shares of `MIX`. */
const SENTINEL_SHARE = 6;

interface Choice {
  readonly shapes: readonly Shape[];
  /** Any value will do, whatever its shape. */
  readonly open: boolean;
}

/** The named specs of one signature, and what follows from them. */
export class Definitions {
  readonly sentinels: readonly Recipe[];
  /** The kinds of a value of which nothing is known, each with its share of the draws. */
  readonly mix: readonly (readonly [number, Spec])[];
  readonly #named: ReadonlyMap<string, Spec>;
  readonly #choices = new WeakMap<Spec, Choice>();
  readonly #parameterSpecs = new WeakMap<Parameter, Spec>();
  readonly #namedCosts = new Map<string, number>();
  readonly #costs = new WeakMap<Spec, number>();

  constructor(
    named: Readonly<Record<string, Spec>>,
    readonly language: Language,
    sentinels: readonly Reference[] = [],
  ) {
    this.sentinels = sentinels.map((to) => ({ $: 'reference', to }));
    const sampled: Spec = { kind: 'sampled_from', values: this.sentinels };
    this.mix = sentinels.length > 0 ? [...MIX[language], [SENTINEL_SHARE, sampled]] : MIX[language];
    this.#named = new Map(Object.entries(named));
    this.#settleCosts();
  }

  /** The alternatives of a spec, with names looked up and unions flattened. */
  shapes(spec: Spec): readonly Shape[] {
    return this.#choice(spec).shapes;
  }

  isOpen(spec: Spec): boolean {
    return this.#choice(spec).open;
  }

  /** Examples do not narrow a parameter that is declared to take anything, and a guess does not rule out a sentinel. */
  specOf(parameter: Parameter): Spec {
    const { spec, origin } = parameter;
    if (origin === 'guessed' && this.sentinels.length > 0 && !this.isOpen(spec)) {
      const examples = [...(spec.examples ?? []), ...this.sentinels];
      return cached(this.#parameterSpecs, parameter, () => ({ ...spec, examples }));
    }
    if (spec.kind !== 'anything' || origin !== 'declared' || isUnknown(spec)) return spec;
    return cached(this.#parameterSpecs, parameter, () => ({ kind: 'one_of', options: [spec, ANYTHING] }));
  }

  /** How many parts the smallest value has. */
  cost(spec: Spec): number {
    return cached(this.#costs, spec, () => this.#measure(spec));
  }

  /** A type that requires a value of itself, such as a node with its parent. Its values are cut short with `null`. */
  isEndless(spec: Spec): boolean {
    return this.cost(spec) > MAX_COST;
  }

  #choice(spec: Spec): Choice {
    return this.#choices.get(spec) ?? cached(this.#choices, spec, () => this.#flatten(spec));
  }

  #flatten(root: Spec): Choice {
    const shapes: Shape[] = [];
    const visited = new Set<Spec>();
    let open = false;
    const visit = (spec: Spec): void => {
      if (visited.has(spec)) return;
      visited.add(spec);
      if (spec.kind === 'named') visit(this.#named.get(spec.name) ?? ANYTHING);
      else if (spec.kind === 'one_of') spec.options.forEach(visit);
      else if (spec.kind !== 'anything') shapes.push(spec);
      else if (spec.examples?.length) kindsShown(spec.examples, this.language).forEach(visit);
      else {
        open = true;
        for (const [, option] of this.mix) visit(option);
      }
    };
    visit(root);
    return { shapes, open };
  }

  /** Costs start infinite and only fall, so this ends however the definitions refer to each other. */
  #settleCosts(): void {
    for (const name of this.#named.keys()) this.#namedCosts.set(name, Infinity);
    for (let changed = true; changed;) {
      changed = false;
      for (const [name, spec] of this.#named) {
        const cost = this.#measure(spec);
        if (cost >= (this.#namedCosts.get(name) ?? 0)) continue;
        this.#namedCosts.set(name, cost);
        changed = true;
      }
    }
  }

  #measure(spec: Spec): number {
    const total = (parts: readonly Spec[]) => parts.reduce((sum, part) => sum + this.#measure(part), 1);
    const required = (parts: Readonly<Record<string, Spec>>, optional: readonly string[] = []) =>
      total(Object.entries(parts).flatMap(([name, part]) => (optional.includes(name) ? [] : [part])));
    switch (spec.kind) {
      case 'named':
        return this.#namedCosts.get(spec.name) ?? 1;
      case 'one_of':
        return Math.min(...spec.options.map((option) => this.#measure(option)));
      case 'sampled_from':
        return spec.values.length > 0 ? 1 : Infinity;
      case 'lists':
        return spec.min_size ? 1 + spec.min_size * this.#measure(spec.elements) : 1;
      case 'dictionaries':
        return spec.min_size ? 1 + spec.min_size * this.#measure(spec.values) : 1;
      case 'tuples':
        return total(spec.elements);
      case 'promises':
        return total([spec.value]);
      case 'records':
        return required(spec.fields, spec.optional);
      case 'collaborators':
        return required(spec.members, spec.optional);
      case 'instances':
        return Math.min(...spec.makers.map((maker) => total(maker.parameters.filter(isRequired).map((p) => p.spec))));
      default:
        return 1;
    }
  }
}
