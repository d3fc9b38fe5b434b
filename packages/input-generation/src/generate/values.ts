/** Turns a spec into a fresh value. */
import { admits } from '../model/admits.js';
import { ANY_DICTIONARY, ANY_INSTANCE, ANY_LIST, DATES, FLOATS, INTEGERS, TEXT } from '../model/anything.js';
import { tupleRecipe } from '../model/containers.js';
import type { Shape } from '../model/definitions.js';
import { contains, is, UNDEFINED } from '../model/recipes.js';
import type { Language, Recipe } from '../recipe.js';
import type { Spec } from '../spec.js';
import { makeInstance } from './calls.js';
import { makeDictionary, makeList, makeRecord } from './collections.js';
import { itemSlot, type Draw, type Slot } from './draw.js';
import { makeBinary, makeNumber, makeScalar, makeText } from './leaves.js';
import { makeCallback, makeCollaborator } from './stand-ins.js';

const MAX_ENDLESS_DEPTH = 4;
const SHARED_THEMES = [null, null, null, TEXT, TEXT, ANY_LIST, ANY_DICTIONARY];
const THEMES: Readonly<Record<Language, readonly (Spec | null)[]>> = {
  javascript: [...SHARED_THEMES, FLOATS, FLOATS, ANY_DICTIONARY, ANY_INSTANCE, DATES],
  python: [...SHARED_THEMES, INTEGERS, INTEGERS, INTEGERS, FLOATS],
};

export function makeValue(draw: Draw, spec: Spec, slot: Slot): Recipe {
  const { definitions } = draw.kit;
  draw.fuel--;
  const cut =
    definitions.isEndless(spec) && spec.kind === 'named' && (draw.fuel <= 0 || slot.depth > MAX_ENDLESS_DEPTH);
  const shape = cut ? undefined : chooseShape(draw, spec, slot);
  if (!shape) return null;
  const known = knownValue(draw, spec, shape, slot);
  const value = known === undefined ? makeShape(draw, shape, slot) : known;
  if (value !== null && typeof value !== 'boolean') draw.used.push({ name: slot.name, value });
  return value;
}

export function makeShape(draw: Draw, shape: Shape, slot: Slot): Recipe {
  const { dice, definitions } = draw.kit;
  const random = draw.manner === 'random';
  switch (shape.kind) {
    case 'integers':
    case 'floats':
      return makeNumber(draw, shape, slot);
    case 'text':
      return makeText(draw, shape, slot);
    case 'binary':
      return makeBinary(draw, shape, slot);
    case 'booleans':
      return random ? dice.chance(0.5) : draw.manner === 'plain';
    case 'none':
      return null;
    case 'undefined':
      return UNDEFINED;
    case 'scalars':
      return makeScalar(draw, shape);
    case 'sampled_from':
      return (random ? dice.pick(shape.values) : shape.values[0]) ?? null;
    case 'lists':
      return makeList(draw, shape, slot);
    case 'tuples': {
      const items = shape.elements.map((element, index) => makeValue(draw, element, itemSlot(slot, index)));
      return tupleRecipe(items, definitions.language);
    }
    case 'dictionaries':
      return makeDictionary(draw, shape, slot);
    case 'records':
      return makeRecord(draw, shape, slot);
    case 'promises':
      return { $: 'promise', value: makeValue(draw, shape.value, { ...slot, depth: slot.depth + 1 }) };
    case 'errors':
      return { $: 'error', class: shape.class, message: makeText(draw, { kind: 'text' }, slot) };
    case 'instances':
      return makeInstance(draw, shape, slot) ?? null;
    case 'callbacks':
      return makeCallback(draw, shape, slot);
    case 'collaborators':
      return makeCollaborator(draw, shape, slot);
  }
}

/** Stand-ins are named after their place, so they are never copied to another. */
export function isMovable(value: Recipe): boolean {
  return !contains(value, (part) => is('callback', part) || is('collaborator', part));
}

/** An example, or a copy of a value that the input holds elsewhere. */
function knownValue(draw: Draw, spec: Spec, shape: Shape, slot: Slot): Recipe | undefined {
  const { dice, definitions } = draw.kit;
  const fits = (value: Recipe) => admits(definitions, spec, value);
  const examples = spec.examples ?? shape.examples;
  if (draw.manner === 'least') return undefined;
  if (draw.manner === 'plain') {
    const isPlain = (value: Recipe) => !isBlank(value) && !definitions.sentinels.includes(value);
    return examples?.find((value) => isPlain(value) && fits(value) && !draw.used.some((used) => used.value === value));
  }
  if (examples?.length && dice.chance(shape.kind === 'instances' ? 0.35 : 0.2)) {
    const example = dice.pick(examples);
    if (fits(example)) return example;
  }
  if (!dice.chance(draw.reuse)) return undefined;
  // Copies cost no fuel, so only leaves are copied deep down, or values would double at every level.
  const mayCopy = (value: Recipe) => typeof value !== 'object' || (slot.depth <= 2 && isMovable(value));
  return draw.recall(slot.name, (value) => fits(value) && mayCopy(value));
}

function isBlank(value: Recipe): boolean {
  return value === null || value === '' || is('undefined', value) || (Array.isArray(value) && value.length === 0);
}

function isAbsent({ kind }: Shape): boolean {
  return kind === 'none' || kind === 'undefined';
}

function chooseShape(draw: Draw, spec: Spec, slot: Slot): Shape | undefined {
  const { dice, definitions } = draw.kit;
  const all = definitions.shapes(spec);
  if (all.length <= 1) return all[0];
  const finite = definitions.isEndless(spec) ? all : all.filter((shape) => !definitions.isEndless(shape));
  if (draw.isSpent(slot)) {
    const least = Math.min(...finite.map((shape) => definitions.cost(shape)));
    const cheapest = finite.filter((shape) => definitions.cost(shape) === least);
    return draw.manner === 'random' ? dice.pick(cheapest) : cheapest[0];
  }
  if (draw.manner === 'plain') return finite.find((shape) => !isAbsent(shape)) ?? finite[0];
  if (definitions.isOpen(spec)) {
    const own = finite.filter((shape) => !definitions.mix.some(([, option]) => option === shape));
    return own.length > 0 && dice.chance(0.5) ? dice.pick(own) : definitions.shapes(anyKind(draw, slot))[0];
  }
  const shape = dice.pick(finite);
  return isAbsent(shape) ? dice.pick(finite) : shape;
}

function anyKind(draw: Draw, slot: Slot): Spec {
  const { dice, definitions } = draw.kit;
  const mixed = () => dice.weighted(definitions.mix);
  const nests = ({ kind }: Spec) => kind === 'lists' || kind === 'dictionaries' || kind === 'records';
  if (draw.theme === undefined) draw.theme = dice.pick(THEMES[definitions.language]);
  let kind = draw.theme && dice.chance(0.85) ? draw.theme : mixed();
  // Nesting grows rarer with depth.
  while (nests(kind) && slot.depth > 1 && !dice.chance(1 / slot.depth)) kind = mixed();
  return kind;
}
