import { binaryForm, clampSize, numberRecipe, withinSizes } from '../model/containers.js';
import type { ShapeOf } from '../model/definitions.js';
import { times } from '../model/lists.js';
import { is, numberOf } from '../model/recipes.js';
import { matches } from '../patterns/match.js';
import { samplePattern } from '../patterns/sample.js';
import type { Recipe } from '../recipe.js';
import type { Dice } from './dice.js';
import { drawDocument, isInDocument } from './documents.js';
import type { Draw, Slot } from './draw.js';
import { suggestedBy, word } from './formats.js';
import { clamp, drawNumber, intoBounds } from './numbers.js';
import { drawScalar, scalarEdges, scalarRecipe } from './scalars.js';
import { drawText, relatedText, resized } from './text.js';

// They rise, so that a start comes before its end, and differ, so that an operand tells which one it came from.
const PLAIN_NUMBERS = [2, 3, 5, 7, 11, 13, 17, 19];
const PLAIN_WORDS = ['alpha', 'beta', 'gamma', 'delta', 'kappa', 'sigma', 'omega'];
const PATTERN_TRIES = 30;

const isText = (value: Recipe) => typeof value === 'string';

export function makeNumber(draw: Draw, shape: ShapeOf<'integers' | 'floats'>, slot: Slot): Recipe {
  const { dice, lexicon, definitions } = draw.kit;
  const whole = shape.kind === 'integers';
  if (draw.manner !== 'random') {
    const value = draw.manner === 'least' ? 0 : (PLAIN_NUMBERS[draw.used.length] ?? draw.used.length * 3);
    return numberRecipe(shape, clamp(shape, value, whole), definitions.language);
  }
  const near = dice.chance(0.08) ? numberOf(draw.recall(slot.name, (used) => !isText(used)) ?? null) : undefined;
  const value = near === undefined ? drawNumber(dice, lexicon, slot.name) : near + dice.pick([1, -1]);
  return numberRecipe(shape, intoBounds(dice, shape, value, whole), definitions.language);
}

export function makeText(draw: Draw, shape: ShapeOf<'text'>, slot: Slot): string {
  if (shape.pattern !== undefined) return matchingText(draw.kit.dice, shape, shape.pattern);
  const text = freeText(draw, slot);
  return withinSizes(shape, text.length) ? text : resized(text, clampSize(shape, text.length));
}

/** Keys are mostly short words, so that two objects often share one. */
export function makeKey({ kit, manner, used }: Draw): string {
  if (manner !== 'random') return plainWord(used.length);
  return kit.dice.chance(0.4) ? kit.dice.pick(['a', 'b']) : word(kit.dice, kit.lexicon);
}

export function makeScalar({ kit, manner }: Draw, { type }: ShapeOf<'scalars'>): Recipe {
  const { language } = kit.definitions;
  if (manner === 'random') return scalarRecipe(type, drawScalar(kit.dice, kit.lexicon, type), language);
  return scalarEdges(type, language)[manner === 'least' ? 0 : 1] ?? null;
}

export function makeBinary(draw: Draw, shape: ShapeOf<'binary'>, slot: Slot): Recipe {
  const { dice, definitions } = draw.kit;
  const as = binaryForm(shape, definitions.language);
  const raw = draw.manner === 'random' && as !== 'StringIO' && dice.chance(0.5);
  const byte = () => (dice.chance(0.4) ? dice.pick([0, 1, 127, 128, 255]) : dice.int(0, 255));
  const values = raw ? times(dice.int(0, 9), byte) : [...new TextEncoder().encode(freeText(draw, slot))];
  return { $: 'binary', as, values: times(clampSize(shape, values.length), (index) => values[index] ?? 97) };
}

function plainWord(index: number): string {
  return PLAIN_WORDS[index] ?? `word${index}`;
}

function freeText(draw: Draw, slot: Slot): string {
  const { name } = slot;
  const { dice, lexicon } = draw.kit;
  if (draw.manner === 'least') return '';
  if (draw.manner === 'plain') return suggestedBy(name)?.plain ?? plainWord(draw.used.length);
  if (draw.kit.signature.documents && !isInDocument(slot) && dice.chance(0.3)) return drawDocument(draw);
  if (dice.chance(0.2)) {
    const used = draw.recall(name, (value) => isText(value) || is('object', value));
    if (typeof used === 'string') return relatedText(dice, lexicon, used);
    if (used !== undefined) return pathInto(dice, used);
  }
  return drawText(dice, lexicon, name);
}

/** A dotted path that names something inside the value. */
function pathInto(dice: Dice, value: Recipe): string {
  if (Array.isArray(value) || typeof value === 'string') return dice.pick(['0', '1', 'length']);
  if (!is('object', value) || value.entries.length === 0) return 'a';
  const [key, inner] = dice.pick(value.entries);
  return dice.chance(0.6) ? `${key}.${pathInto(dice, inner)}` : key;
}

function matchingText(dice: Dice, shape: ShapeOf<'text'>, pattern: string): string {
  let text = '';
  for (let tries = 0; tries < PATTERN_TRIES; tries++) {
    text = samplePattern(dice, pattern) ?? '';
    if (!withinSizes(shape, text.length)) text = resized(text, clampSize(shape, text.length));
    if (matches(pattern, text)) break;
  }
  return text;
}
