import type { Spec } from '../spec.js';
import type { TS } from './compiler.js';
import { memo } from './memo.js';

/** How many object types one signature may describe: for its arguments, and beyond those for the steps of sequences. */
const MAX_ESSENTIAL = 80;
const MAX_ASIDE = 16;

type TypeArguments = ReadonlyMap<TS.Type, TS.Type>;

/**
 * Object types, described breadth first, so that a budget cuts off the remotest ones and recursion needs no care.
 * A name that the budget left unbuilt stands for an unknown type.
 */
export class DefinitionQueue {
  readonly #names = new Map<TypeArguments, Map<object, Map<string, string>>>();
  readonly #builders = new Map<string, () => Spec>();
  readonly #essential = new Set<string>();
  readonly #aside = new Set<string>();
  #queue = this.#essential;
  #typeArguments: TypeArguments = new Map();

  /** A reference to what `build` will give. `variant` tells apart several descriptions of one `key`. */
  define(key: object, title: string, build: () => Spec, variant = ''): Spec {
    const typeArguments = this.#typeArguments;
    const keys = memo(this.#names, typeArguments, () => new Map<object, Map<string, string>>());
    const variants = memo(keys, key, () => new Map<string, string>());
    const name = memo(variants, variant, () => {
      let free = title;
      for (let count = 2; this.#builders.has(free) || free in {}; count++) free = `${title}${count}`;
      this.#builders.set(free, () => this.#under(typeArguments, build));
      return free;
    });
    this.#queue.add(name);
    return { kind: 'named', name };
  }

  /** Describes something that a call can do without, whose types come last and have a small budget. */
  aside<T>(describe: () => T): T {
    const queue = this.#queue;
    this.#queue = this.#aside;
    const described = describe();
    this.#queue = queue;
    return described;
  }

  /** Describes something with type parameters standing for these types. */
  instantiated<T>(pairs: readonly (readonly [TS.Type, TS.Type])[], describe: () => T): T {
    const resolved = pairs.map(([parameter, type]) => [parameter, this.argumentFor(type) ?? type] as const);
    const added = resolved.filter(([parameter, type]) => type !== (this.argumentFor(parameter) ?? parameter));
    return added.length > 0 ? this.#under(new Map([...this.#typeArguments, ...added]), describe) : describe();
  }

  /** What a reference stands for, built now. */
  unfold(spec: Spec): Spec {
    return (spec.kind === 'named' ? this.#builders.get(spec.name)?.() : undefined) ?? spec;
  }

  argumentFor(parameter: TS.Type): TS.Type | undefined {
    return this.#typeArguments.get(parameter);
  }

  /** Builds the definitions, those that building adds included. */
  build(): Map<string, Spec> {
    const built = new Map<string, Spec>();
    const drain = (budget: number) => {
      const limit = built.size + budget;
      for (const name of this.#queue) {
        const build = this.#builders.get(name);
        if (build && !built.has(name) && built.size < limit) built.set(name, build());
      }
    };
    drain(MAX_ESSENTIAL);
    this.aside(() => drain(MAX_ASIDE));
    return built;
  }

  #under<T>(typeArguments: TypeArguments, describe: () => T): T {
    const outer = this.#typeArguments;
    this.#typeArguments = typeArguments;
    const described = describe();
    this.#typeArguments = outer;
    return described;
  }
}
