import type { Definitions, Shape } from '../model/definitions.js';
import { symbolName } from '../model/symbol-keys.js';
import type { Recipe } from '../recipe.js';
import type { Signature, Spec } from '../spec.js';
import type { Dice } from './dice.js';
import type { Lexicon } from './lexicon.js';

/** What all the inputs of one function are made from. */
export interface Kit {
  readonly signature: Signature;
  readonly definitions: Definitions;
  readonly lexicon: Lexicon;
  readonly dice: Dice;
  readonly replies: boolean;
  /** Values hold values. The makers of containers come back through these, and so import nothing above them. */
  readonly makeValue: (draw: Draw, spec: Spec, slot: Slot) => Recipe;
  readonly makeShape: (draw: Draw, shape: Shape, slot: Slot) => Recipe;
}

/** Where a value goes. */
export interface Slot {
  /** The parameter or field, which may suggest a format. */
  readonly name: string;
  /** From the parameter down, as `options.mailer.send`. */
  readonly path: string;
  readonly depth: number;
  /** How many stand-ins' answers it lies inside. */
  readonly nesting: number;
  /** It is a part of a logger. */
  readonly log: boolean;
  /** The nearest collaborator that it is a part of. */
  readonly owner?: Spec;
}

export const ROOT: Slot = { name: '', path: '', depth: 0, nesting: 0, log: false, owner: undefined };

// Slots are written out in full: one is made for every value, and spreading took a fifth of a draw's time.
export function parameterSlot({ depth, nesting }: Slot, name: string): Slot {
  return { name, path: name, depth: depth + 1, nesting, log: false, owner: undefined };
}

export function fieldSlot({ path, depth, nesting, log, owner }: Slot, key: string): Slot {
  const name = symbolName(key) ?? key;
  return { name, path: path ? `${path}.${name}` : name, depth: depth + 1, nesting, log, owner };
}

export function itemSlot({ name, path, depth, nesting, log, owner }: Slot, index: number): Slot {
  return { name, path: `${path}[${index}]`, depth: depth + 1, nesting, log, owner };
}

export function answerSlot({ name, path, depth, nesting, log, owner }: Slot): Slot {
  return { name, path: `${path}()`, depth: depth + 1, nesting: nesting + 1, log, owner };
}

/** `plain` is a plausible, non-empty value, and `least` the smallest. Neither depends on chance where it can help it. */
export type Manner = 'random' | 'plain' | 'least';

export interface Used {
  readonly name: string;
  readonly value: Recipe;
}

const FUEL = 120;
const MAX_DEPTH = 7;

/** The making of one input: how large it has grown, and the values that it holds, which are often used again. */
export class Draw {
  fuel = FUEL;
  readonly used: Used[];
  /** The odds that a value is one that the input already holds. */
  readonly reuse: number;
  /** The kind that most values of no known type take in this input, so that they can be compared with each other. */
  theme?: Spec | null;

  constructor(
    readonly kit: Kit,
    readonly manner: Manner = 'random',
    used: readonly Used[] = [],
  ) {
    this.used = [...used];
    this.reuse = manner === 'random' ? kit.dice.pick([0.05, 0.15, 0.3, 0.6]) : 0;
  }

  value(spec: Spec, slot: Slot): Recipe {
    return this.kit.makeValue(this, spec, slot);
  }

  /** Whether the value here should be as small as it can be. */
  isSpent(slot: Slot): boolean {
    return this.manner === 'least' || this.fuel <= 0 || slot.depth > (this.manner === 'plain' ? 4 : MAX_DEPTH);
  }

  /** Which of some optional things to give: any number of a few, and only a couple of many. */
  someOf<T>(optional: readonly T[], slot: Slot): T[] {
    if (optional.length === 0 || this.manner !== 'random' || this.isSpent(slot)) return [];
    const odds = Math.min(0.6, this.kit.dice.pick([0.7, 1.5, 1.5, 3]) / optional.length);
    return optional.filter(() => this.kit.dice.chance(odds));
  }

  /** A value that the input holds and that passes the test, by choice one of the same name. */
  recall(name: string, test: (value: Recipe) => boolean): Recipe | undefined {
    const { dice } = this.kit;
    if (this.used.length === 0) return undefined;
    const sameName = dice.chance(0.6);
    let found: Recipe | undefined;
    for (let tries = 0; tries < 6; tries++) {
      const used = dice.pick(this.used);
      if (!test(used.value)) continue;
      if (!sameName || used.name === name) return used.value;
      found = used.value;
    }
    return found;
  }
}
