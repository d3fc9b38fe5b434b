/** The quantities of an input that can be turned up and down: numbers, dates, lengths, counts and numerals in text. */
import { entrySlot, resizedItems } from '../generate/collections.js';
import { Draw, type Kit } from '../generate/draw.js';
import { scaleOf } from '../generate/scalars.js';
import { resized } from '../generate/text.js';
import { makeValue } from '../generate/values.js';
import { dictionaryRecipe, listRecipe, MAX_ITEMS, MAX_TEXT, numberRecipe, pairsOf } from '../model/containers.js';
import type { ShapeOf } from '../model/definitions.js';
import { times } from '../model/lists.js';
import { is, itemsOf, numberOf, type Pair, type Tagged } from '../model/recipes.js';
import type { Input, Recipe } from '../recipe.js';
import type { Layout, Place, Sequence } from '../search/layout.js';
import { refitted } from './refit.js';

export interface Knob {
  readonly value: number;
  /** Its natural step. */
  readonly unit: number;
  /** It takes no fractions. */
  readonly whole: boolean;
  /** It is a part of a value that has a knob of its own. */
  readonly minor?: boolean;
  /** The input with the knob at this value, or nothing where it does not go that far. */
  set(value: number): Input | undefined;
}

const MAX_NUMERALS = 8;
const MAX_FIELDS = 64;
const MAX_REPEATS = 128;
const MAX_BYTES = 8;

/** What the code has shown of the texts. */
export interface TextClues {
  /** Where it splits them. */
  readonly separators: readonly string[];
  /** The parts that it sought and found. */
  readonly kept: readonly string[];
}

export function knobsOf(kit: Kit, { places, sequences }: Layout, clues: TextClues): Knob[] {
  return [...places.flatMap((place) => knobsAt(kit, place, clues)), ...sequences.flatMap(repeatKnobs)];
}

function counter(value: number, most: number, set: (count: number) => Input | undefined): Knob {
  return {
    value,
    unit: 1,
    whole: true,
    set: (count) => (count >= 0 && count <= most ? set(Math.round(count)) : undefined),
  };
}

function asMinor(knob: Knob): Knob {
  return { ...knob, minor: true };
}

function knobsAt(kit: Kit, place: Place, { separators, kept }: TextClues): Knob[] {
  const { shape, value, slot, put } = place;
  const { language } = kit.definitions;
  if (shape?.kind === 'integers' || shape?.kind === 'floats') {
    const set = (number: number) => (Number.isFinite(number) ? put(numberRecipe(shape, number, language)) : undefined);
    return [{ value: numberOf(value) ?? 0, unit: 1, whole: shape.kind === 'integers', set }];
  }
  if (shape?.kind === 'text' && typeof value === 'string') {
    const fields = separators.map((separator) => fieldsKnob(value, separator, put));
    return [...fields, ...numeralKnobs(value, put), ...lengthKnobs(value, kept, put)];
  }
  if (shape?.kind === 'lists') {
    const items = itemsOf(value) ?? [];
    const sized = (size: number) => put(listRecipe(shape, resizedItems(kit, shape, slot, items, size), language));
    return [counter(items.length, MAX_ITEMS, sized)];
  }
  if (shape?.kind === 'dictionaries') return [entriesKnob(kit, shape, place)];
  if (is('scalar', value)) return scalarKnobs(value, put);
  return is('binary', value) ? binaryKnobs(value, put) : [];
}

/** Text grows around the parts that the code has found in it; else at its end, or in its middle. */
function lengthKnobs(text: string, kept: readonly string[], put: (text: string) => Input): Knob[] {
  const aroundKept = counter(text.length, MAX_TEXT, (length) => {
    const changed = refitted(text, length, kept);
    return changed === undefined ? undefined : put(changed);
  });
  const half = text.length >> 1;
  const [start, end] = [text.slice(0, half), text.slice(half)];
  const atEnd = counter(text.length, MAX_TEXT, (length) => put(resized(text, length)));
  const inMiddle = counter(text.length, MAX_TEXT, (length) => put(resized(start, length - end.length) + end));
  if (kept.some((part) => part !== '' && text.toLowerCase().includes(part.toLowerCase())))
    return [aroundKept, asMinor(atEnd)];
  return text.length > 1 ? [atEnd, asMinor(inMiddle)] : [atEnd];
}

function fieldsKnob(text: string, separator: string, put: (text: string) => Input): Knob {
  const fields = text.split(separator);
  return counter(fields.length, MAX_FIELDS, (count) => put(resizedFields(fields, count).join(separator)));
}

/** New fields are numerals, which suit most readers, and unlike each other, so that an operand tells its field. */
export function resizedFields(fields: readonly string[], count: number): string[] {
  return times(count, (index) => fields[index] ?? String(21 + index));
}

function numeralKnobs(text: string, put: (text: string) => Input | undefined): Knob[] {
  return [...text.matchAll(/\d{1,15}/g)].slice(0, MAX_NUMERALS).map(({ index, 0: digits }) => {
    const [before, after] = [text.slice(0, index), text.slice(index + digits.length)];
    const keepsWidth = /^0\d/.test(digits) || /\d[-:/T]$/.test(before) || /^[-:/]\d/.test(after);
    const set = (value: number) => {
      if (Math.abs(value) > Number.MAX_SAFE_INTEGER || (keepsWidth && value < 0)) return undefined;
      return put(before + String(Math.round(value)).padStart(keepsWidth ? digits.length : 0, '0') + after);
    };
    return { value: Number(digits), unit: 1, whole: true, set };
  });
}

function scalarKnobs(scalar: Tagged<'scalar'>, put: (value: Recipe) => Input): Knob[] {
  const { type, value } = scalar;
  const scale = scaleOf(type, value);
  if (!scale) return [];
  const putText = (text: string | undefined) => (text === undefined ? undefined : put({ ...scalar, value: text }));
  const line: Knob = {
    value: scale.value,
    unit: scale.unit,
    whole: false,
    set: (point) => putText(scale.write(point)),
  };
  if (type !== 'date' && type !== 'datetime') return [line];
  // Writing a date afresh turns 31 April into a day that exists.
  const putDate = (text: string) => {
    const changed = scaleOf(type, text);
    return putText(changed?.write(changed.value));
  };
  return [line, ...numeralKnobs(value, putDate).slice(0, 5).map(asMinor)];
}

function binaryKnobs(binary: Tagged<'binary'>, put: (value: Recipe) => Input): Knob[] {
  const { values } = binary;
  const length = counter(values.length, MAX_TEXT, (size) =>
    put({ ...binary, values: times(size, (at) => values[at] ?? 97) }),
  );
  const bytes = values
    .slice(0, binary.as === 'StringIO' ? 0 : MAX_BYTES)
    .map((byte, at) => counter(byte, 255, (changed) => put({ ...binary, values: values.with(at, changed) })));
  return [length, ...bytes];
}

function entriesKnob(kit: Kit, shape: ShapeOf<'dictionaries'>, { value, slot, put }: Place): Knob {
  const { definitions } = kit;
  const pairs = pairsOf(definitions, shape, value);
  const hasTextKeys = definitions.shapes(shape.keys).some(({ kind }) => kind === 'text');
  const added = (index: number): Pair => {
    const key = hasTextKeys ? `key${index}` : 100 + index;
    return [key, makeValue(new Draw(kit, 'least'), shape.values, entrySlot(slot, key))];
  };
  const sized = (size: number) => times(size, (index) => pairs[index] ?? added(index));
  return counter(pairs.length, MAX_ITEMS, (size) => put(dictionaryRecipe(shape, sized(size), definitions.language)));
}

/** How often a step is taken, for state that counts. */
function repeatKnobs({ steps, put }: Sequence): Knob[] {
  return steps
    .slice(0, 3)
    .map((step, at) => counter(1, MAX_REPEATS, (count) => put(steps.toSpliced(at, 1, ...times(count, () => step)))));
}
