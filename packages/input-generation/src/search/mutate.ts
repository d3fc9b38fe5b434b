import { makeStep, pickMember } from '../generate/calls.js';
import { entrySlot, makeKeyOf, resizedItems, sorted } from '../generate/collections.js';
import { Draw, fieldSlot, itemSlot, type Kit } from '../generate/draw.js';
import { makeInput } from '../generate/inputs.js';
import { makeKey } from '../generate/leaves.js';
import { intoBounds, nearNumber } from '../generate/numbers.js';
import { scaleOf } from '../generate/scalars.js';
import { errorClasses, throwing } from '../generate/stand-ins.js';
import { nearText } from '../generate/text.js';
import { isMovable, makeShape, makeValue } from '../generate/values.js';
import { admits } from '../model/admits.js';
import { dictionaryRecipe, listRecipe, numberRecipe, pairsOf } from '../model/containers.js';
import type { ShapeOf } from '../model/definitions.js';
import { cached } from '../model/lists.js';
import { is, itemsOf, numberOf, type Tagged } from '../model/recipes.js';
import type { CallbackRecipe, Input, Recipe, Step } from '../recipe.js';
import { layoutOf, type Layout, type Opening, type Place, type Sequence } from './layout.js';

const MAX_STEPS = 12;
const CROWD = 8;

/** Makes small random changes. The caller drops what is not admitted. */
export class Mutator {
  /** The engine mutates the same few inputs again and again. */
  readonly #layouts = new WeakMap<Input, Layout>();

  constructor(private readonly kit: Kit) {}

  mutate(input: Input, other: Input): Input {
    const once = this.#change(input, this.#layout(input), other);
    return this.kit.dice.chance(0.25) ? this.#change(once, layoutOf(this.kit, once), other) : once;
  }

  /** The input with one of its stand-ins made to throw, if it has one that may. */
  withFailure(input: Input): Input {
    const candidates = layoutOf(this.kit, input).places.flatMap(({ value, put }) =>
      is('callback', value) && value.role !== 'log' ? [() => put(this.#failing(value))] : [],
    );
    return this.kit.dice.pickOr(candidates, () => input)();
  }

  #layout(input: Input): Layout {
    return cached(this.#layouts, input, () => layoutOf(this.kit, input));
  }

  #change(input: Input, layout: Layout, other: Input): Input {
    const { dice } = this.kit;
    const { places, openings, sequences, removals } = layout;
    const used = places.map(({ slot, value }) => ({ name: slot.name, value }));
    const draw = new Draw(this.kit, 'random', used);
    if (sequences.length > 0 && dice.chance(0.3)) {
      const sequence = dice.pick(sequences);
      return sequence.put(this.#nearSteps(draw, sequence));
    }
    if (openings.length > 0 && dice.chance(0.2)) {
      const { spec, slot, put } = this.#pick(openings, layout);
      return put(makeValue(draw, spec, slot));
    }
    if (removals.length > 0 && dice.chance(0.07)) return dice.pick(removals)();
    if (places.length === 0) return makeInput(this.kit, 'random');
    if (this.kit.replies && !input.reply && dice.chance(0.1)) {
      const { reply } = makeInput(this.kit, 'random');
      if (reply) return { ...input, reply };
    }
    // Stand-ins are many, and most are never called, so one gets a second throw of the dice.
    const [first, second] = [this.#pick(places, layout), dice.pick(places)];
    const place = first.shape?.kind === 'callbacks' || first.shape?.kind === 'collaborators' ? second : first;
    if (dice.chance(0.15)) {
      const borrowed = this.#borrow(place, dice.chance(0.5) ? places : this.#layout(other).places);
      if (borrowed !== undefined) return place.put(borrowed);
    }
    const near = dice.chance(0.75) ? this.#near(draw, place) : undefined;
    return place.put(near ?? makeValue(draw, place.spec, place.slot));
  }

  /** Objects bring hundreds of places, which must not crowd out the few that the function itself names. */
  #pick<One extends Opening>(all: readonly One[], { direct }: Layout): One {
    const { dice } = this.kit;
    const crowded = all.length > CROWD && dice.chance(0.5);
    return dice.pickOr(crowded ? all.filter((one) => direct.has(one)) : [], dice.pick(all));
  }

  #borrow(place: Place, donors: readonly Place[]): Recipe | undefined {
    const { dice, definitions } = this.kit;
    for (let tries = 0; tries < 4 && donors.length > 0; tries++) {
      const { value, slot } = dice.pick(donors);
      if (value === place.value || !admits(definitions, place.spec, value)) continue;
      if (slot.path === place.slot.path || isMovable(value)) return value;
    }
    return undefined;
  }

  #near(draw: Draw, place: Place): Recipe | undefined {
    const { dice, lexicon, definitions } = this.kit;
    const { shape, value, slot } = place;
    if (place.holdsDocument) return undefined;
    switch (shape?.kind) {
      case 'integers':
      case 'floats': {
        const near = nearNumber(dice, lexicon, numberOf(value) ?? 0);
        return numberRecipe(shape, intoBounds(dice, shape, near, shape.kind === 'integers'), definitions.language);
      }
      case 'text':
        return typeof value === 'string' ? nearText(dice, lexicon, value) : undefined;
      case 'booleans':
        return !value;
      case 'scalars':
        return is('scalar', value) ? this.#nearScalar(value) : undefined;
      case 'binary':
        return is('binary', value) && value.as !== 'StringIO' ? this.#nearBytes(value) : undefined;
      case 'lists':
        return listRecipe(shape, this.#nearItems(draw, shape, place), definitions.language);
      case 'dictionaries': {
        const pairs = pairsOf(definitions, shape, value);
        if (pairs.length > 1 && dice.chance(0.15))
          return dictionaryRecipe(shape, pairs.toReversed(), definitions.language);
        const key = makeKeyOf(draw, shape.keys, slot);
        const added = [key, makeValue(draw, shape.values, entrySlot(slot, key))] as const;
        return dictionaryRecipe(shape, [...pairs, added], definitions.language);
      }
      case 'records': {
        if (!shape.rest || !is('object', value)) return undefined;
        const key = makeKey(draw);
        return { ...value, entries: [...value.entries, [key, makeValue(draw, shape.rest, fieldSlot(slot, key))]] };
      }
      case 'instances': {
        const remade = makeShape(draw, shape, slot);
        return is('instance', remade) && is('instance', value) ? { ...remade, steps: value.steps } : undefined;
      }
      case 'callbacks':
        return is('callback', value) && value.role !== 'log' && dice.chance(0.3) ? this.#failing(value) : undefined;
      default:
        return undefined;
    }
  }

  #failing(callback: CallbackRecipe): Recipe {
    const { dice } = this.kit;
    const index = dice.chance(0.5) ? undefined : dice.int(0, callback.answers.length - 1);
    return throwing(callback, dice.pick(errorClasses(this.kit)), index);
  }

  #nearScalar(scalar: Tagged<'scalar'>): Recipe | undefined {
    const { dice } = this.kit;
    const scale = scaleOf(scalar.type, scalar.value);
    if (!scale) return undefined;
    const steps = scale.unit === 1 ? [1, 10, 0.5, 0.05, 0.01, 0.005] : [1, 1, 7, 30, 365, 1 / 24, 1 / 86_400];
    const value = scale.write(scale.value + scale.unit * dice.pick(steps) * dice.pick([1, -1]));
    return value === undefined ? undefined : { ...scalar, value };
  }

  #nearBytes(binary: Tagged<'binary'>): Recipe {
    const { dice, lexicon } = this.kit;
    const added = dice.pick([
      [],
      [dice.int(0, 255)],
      [Math.abs(Math.trunc(dice.pickOr(lexicon.numbers, 0))) % 256],
      [...new TextEncoder().encode(dice.pickOr(lexicon.strings, 'a'))],
    ]);
    return { ...binary, values: binary.values.toSpliced(dice.int(0, binary.values.length), dice.int(0, 1), ...added) };
  }

  #nearItems(draw: Draw, shape: ShapeOf<'lists'>, { value, slot }: Place): readonly Recipe[] {
    const { dice, lexicon } = this.kit;
    const items = itemsOf(value) ?? [];
    const at = dice.int(0, items.length);
    const insert = () => items.toSpliced(at, 0, makeValue(draw, shape.elements, itemSlot(slot, at)));
    if (items.length === 0) return insert();
    const longer = () => dice.pickOr(lexicon.sizes, Math.min(60, 2 * items.length)) + dice.int(-1, 1);
    return dice.weighted<() => readonly Recipe[]>([
      [6, insert],
      [4, () => items.toSpliced(at, 0, dice.pick(items))],
      [4, () => items.toSpliced(dice.int(0, items.length - 1), 1)],
      [1, () => items.slice(0, at)],
      [2, () => dice.shuffled(items)],
      [1, () => items.toReversed()],
      [1, () => sorted(items)],
      [slot.depth > 2 ? 0 : 1, () => resizedItems(this.kit, shape, slot, items, longer())],
    ])();
  }

  #nearSteps(draw: Draw, { members, steps, slot }: Sequence): readonly Step[] {
    const { dice } = this.kit;
    const fresh = () => makeStep(draw, pickMember(draw, members), slot);
    if (steps.length === 0) return [fresh()];
    const at = dice.int(0, steps.length - 1);
    const grows = steps.length < MAX_STEPS ? 1 : 0;
    return dice.weighted<() => readonly Step[]>([
      [5 * grows, () => steps.toSpliced(dice.int(0, steps.length), 0, fresh())],
      [2 * grows, () => steps.toSpliced(at, 0, dice.pick(steps))],
      [2, () => steps.toSpliced(at, 1)],
      [2, () => steps.with(at, fresh())],
      [1, () => dice.shuffled(steps)],
    ])();
  }
}
