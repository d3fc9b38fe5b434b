import type { Spec } from '../spec.js';
import { memo } from './memo.js';
import { UNKNOWN } from './specs.js';

/** How many object types one signature may describe. */
const MAX_DEFINITIONS = 160;

/** Object types, described breadth first, so that a budget cuts off the remotest ones and recursion needs no care. */
export class Definitions {
  readonly #references = new Map<object, Map<string, Spec>>();
  readonly #builders = new Map<string, () => Spec>();

  /** A reference to what `build` will give. `variant` tells apart several descriptions of one `key`. */
  define(key: object, title: string, build: () => Spec, variant = ''): Spec {
    return memo(
      memo(this.#references, key, () => new Map<string, Spec>()),
      variant,
      (): Spec => {
        if (this.#builders.size >= MAX_DEFINITIONS) return UNKNOWN;
        let name = title;
        for (let count = 2; this.#builders.has(name) || name in {}; count++) name = `${title}${count}`;
        this.#builders.set(name, build);
        return { kind: 'named', name };
      },
    );
  }

  /** Builds every definition, those that building adds included. */
  build(): Map<string, Spec> {
    const built = new Map<string, Spec>();
    for (const [name, build] of this.#builders) built.set(name, build());
    return built;
  }
}
