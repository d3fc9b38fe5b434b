import { construct } from '../generate/calls.js';
import { resizedItems } from '../generate/collections.js';
import { Dice } from '../generate/dice.js';
import { Draw, itemSlot, type Kit, type Slot } from '../generate/draw.js';
import { tidy } from '../generate/numbers.js';
import { scalarEdges } from '../generate/scalars.js';
import { errorClasses, makeCallback, throwing } from '../generate/stand-ins.js';
import { EDGE_TEXTS, resized } from '../generate/text.js';
import { makeShape, makeValue } from '../generate/values.js';
import { listRecipe, numberRecipe } from '../model/containers.js';
import type { Shape, ShapeOf } from '../model/definitions.js';
import { interleave, mapped, times } from '../model/lists.js';
import { samplePattern } from '../patterns/sample.js';
import type { Recipe } from '../recipe.js';
import type { Spec } from '../spec.js';

const EDGE_NUMBERS = [0, 1, -1, 2, 0.5, 10, -0.5, 100, 1.5, 2.5, -2.5, 0.1, -7, 1000, 0.001, 19.99, 999, -250, 1e6];

/** The values most likely to matter at one place, simplest first. */
export function edgeValues(kit: Kit, spec: Spec, slot: Slot): Iterable<Recipe> {
  const shapes = kit.definitions.shapes(spec);
  const examples = [spec, ...shapes].flatMap((one) => one.examples ?? []);
  return interleave([...shapes.map((shape) => edgesOf(kit, shape, slot)), examples]);
}

function* edgesOf(kit: Kit, shape: Shape, slot: Slot): Generator<Recipe> {
  const { language } = kit.definitions;
  switch (shape.kind) {
    case 'integers':
    case 'floats':
      return yield* mapped(numberEdges(kit, shape), (value) => numberRecipe(shape, value, language));
    case 'text':
      return yield* textEdges(kit, shape);
    case 'sampled_from':
      return yield* shape.values;
    case 'scalars':
      return yield* scalarEdges(shape.type, language);
    case 'lists':
      return yield* mapped(listEdges(kit, shape, slot), (items) => listRecipe(shape, items, language));
    case 'instances':
      return yield* mapped(shape.makers, (maker) => construct(new Draw(kit, 'plain'), maker, slot));
    case 'callbacks': {
      const callback = makeCallback(new Draw(kit, 'plain'), shape, slot);
      yield callback;
      yield* errorClasses(kit).map((error) => throwing(callback, error));
      return yield makeCallback(new Draw(kit, 'least'), shape, slot);
    }
    default:
      yield makeShape(new Draw(kit, 'least'), shape, slot);
      yield makeShape(new Draw(kit, 'plain'), shape, slot);
  }
}

function numberEdges({ lexicon }: Kit, shape: ShapeOf<'integers' | 'floats'>): Iterable<number> {
  const named = [shape.min_value ?? [], shape.max_value ?? [], lexicon.numbers].flat();
  const offsets = shape.kind === 'floats' ? [0, 1, -1, 0.01, -0.01] : [0, 1, -1];
  const near = offsets.flatMap((offset) => named.map((value) => (offset === 0 ? value : tidy(value + offset))));
  return interleave([EDGE_NUMBERS, [...near, ...named.map((value) => -value)]]);
}

function textEdges({ lexicon }: Kit, shape: ShapeOf<'text'>): Iterable<string> {
  const dice = new Dice(0);
  const patterns = shape.pattern === undefined ? lexicon.patterns : [{ source: shape.pattern, flags: '' }];
  const matching = mapped(times(8, () => patterns).flat(), ({ source, flags }) => samplePattern(dice, source, flags));
  const sizes = [shape.min_size ?? [], shape.max_size ?? [], lexicon.sizes].flat();
  const sized = sizes.flatMap((size) => [size, size + 1, size - 1]);
  const affixed = lexicon.strings.flatMap((text) => [`${text}a`, `a${text}`, `a${text}b`, text.toUpperCase()]);
  return interleave([
    EDGE_TEXTS,
    [...lexicon.strings, ...affixed],
    mapped(matching, (text) => text ?? ''),
    mapped(sized, (size) => resized('', size)),
  ]);
}

function* listEdges(kit: Kit, shape: ShapeOf<'lists'>, slot: Slot): Generator<readonly Recipe[]> {
  const sized = (size: number) => resizedItems(kit, shape, slot, [], size);
  yield sized(0);
  yield sized(1);
  yield [makeValue(new Draw(kit, 'least'), shape.elements, itemSlot(slot, 0))];
  yield [...sized(1), ...sized(1)];
  yield sized(3).reverse();
  yield* [2, 4, 11].map(sized);
  if (slot.depth > 2) return;
  for (const size of kit.lexicon.sizes.slice(0, 6)) yield* mapped([size, size + 1, size - 1, 2 * size + 1], sized);
}
