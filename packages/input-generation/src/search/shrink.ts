import { Draw, type Kit } from '../generate/draw.js';
import { scalarEdges } from '../generate/scalars.js';
import { isMovable, makeShape } from '../generate/values.js';
import { numberRecipe } from '../model/containers.js';
import { distinct, mapped, take } from '../model/lists.js';
import { is, itemsOf, numberOf, partsOf, sameRecipe, withItems, type Tagged } from '../model/recipes.js';
import type { Input, Language, Recipe } from '../recipe.js';
import { layoutOf, type Place } from './layout.js';

const MAX_CUTS = 64;
const MAX_TWINS = 8;

/** Inputs that are likely to be simpler, boldest first. The caller keeps those that are, and that are admitted. */
export function* shrink(kit: Kit, input: Input): Generator<Input> {
  const { places: all, sequences, removals } = layoutOf(kit, input);
  // Cut as text, a document would lose fields that every real one has.
  const places = all.filter(({ holdsDocument }) => !holdsDocument);
  for (const { steps, put } of sequences) yield* mapped(cuts(steps), put);
  for (const remove of removals) yield remove();
  for (const place of places) yield* mapped(smallest(kit, place), place.put);
  for (const place of places) yield* mapped(shorter(place), place.put);
  yield* twinsTogether(kit, input, places);
  for (const place of places) yield* mapped(simplerLeaves(place, kit.definitions.language), place.put);
}

/** The items less one run of them: all, each half, each quarter and so on. */
function cuts<Item>(items: readonly Item[]): Iterable<Item[]> {
  function* runsOf(size: number): Generator<Item[]> {
    for (let end = items.length; end > 0; end -= size)
      yield items.toSpliced(Math.max(0, end - size), Math.min(size, end));
  }
  function* all(): Generator<Item[]> {
    for (let size = items.length; size > 0; size >>= 1) yield* take(runsOf(size), size > 1 ? 8 : MAX_CUTS);
  }
  return all();
}

/** The smallest value of each alternative, and then the value's own parts, for a tree that a branch can stand for. */
function* smallest(kit: Kit, { spec, shape, value, slot }: Place): Generator<Recipe> {
  const { definitions } = kit;
  const others = definitions.shapes(spec).filter((other) => other !== shape);
  for (const option of [...(shape ? [shape] : []), ...others.slice(0, 5)]) {
    if (!definitions.isEndless(option)) yield makeShape(new Draw(kit, 'least'), option, slot);
  }
  yield* partsOf(value)
    .slice(0, 8)
    .filter((part) => part !== null && isMovable(part));
}

function* shorter({ shape, value }: Place): Generator<Recipe> {
  const items = itemsOf(value);
  if (shape?.kind === 'lists' && items) {
    yield* mapped(cuts(items), (kept) => withItems(value, kept));
    const [first] = items;
    if (first === undefined || items.length < 4) return;
    // A list that has to stay long reads best when it is regular.
    const regular = [() => 0, () => '', () => first, (_: Recipe, index: number) => index];
    yield* regular.map((item) => withItems(value, items.map<Recipe>(item)));
  } else if (is('binary', value)) {
    yield* mapped(cuts(value.values), (values) => ({ ...value, values }));
    yield { ...value, values: value.values.map(() => 0) };
  }
}

/** Equal leaves often have to stay equal, so they are simplified as one. */
function* twinsTogether(kit: Kit, input: Input, places: readonly Place[]): Generator<Input> {
  const leaves = places.filter(({ value }) => typeof value === 'string' || numberOf(value) !== undefined);
  for (const leaf of distinct(leaves, ({ value }) => value)) {
    const isTwin = ({ value }: Place) => sameRecipe(value, leaf.value);
    const count = leaves.filter(isTwin).length;
    if (count < 2 || count > MAX_TWINS) continue;
    for (const simpler of take(simplerLeaves(leaf, kit.definitions.language), 8)) {
      let changed = input;
      for (let left = count; left > 0; left--)
        changed = layoutOf(kit, changed).places.find(isTwin)?.put(simpler) ?? changed;
      yield changed;
    }
  }
}

function simplerLeaves({ shape, value }: Place, language: Language): Iterable<Recipe> {
  if (shape?.kind === 'integers' || shape?.kind === 'floats') {
    return mapped(simplerNumbers(numberOf(value) ?? 0), (number) => numberRecipe(shape, number, language));
  }
  if (shape?.kind === 'sampled_from') return shape.values.slice(0, 8);
  if (is('scalar', value)) return simplerScalars(value, language);
  return shape?.kind === 'text' && typeof value === 'string' ? simplerTexts(value) : [];
}

function* simplerNumbers(value: number): Generator<number> {
  yield* [0, 1, -1, 2, -value, 0.5];
  if (!Number.isFinite(value)) return;
  const whole = Math.trunc(value);
  if (whole !== value) {
    yield* [whole, Math.round(value)];
    yield* [1, 2, 3].map((digits) => Number(value.toFixed(digits)));
  }
  const size = Math.abs(whole);
  for (let power = 10; power < size && power < 1e16; power *= 10) yield Math.sign(value) * power;
  // Keeping the fraction, in case that is what matters.
  const less = (step: number) => (whole === value ? value - step : Number((value - step).toPrecision(12)));
  yield less(whole);
  for (let step = Math.trunc(whole / 2), left = 52; step !== 0 && left > 0; step = Math.trunc(step / 2), left--) {
    yield less(step);
  }
}

function* simplerTexts(text: string): Generator<string> {
  const characters = [...text];
  yield* ['', 'a', 'b', '0', '1', 'A'];
  yield* mapped(cuts(text.match(/[\p{L}\p{N}]+|[^]/gu) ?? []), (kept) => kept.join(''));
  yield* mapped(cuts(characters), (kept) => kept.join(''));
  // Whole fields, such as the members of a JSON object or the parameters of a query.
  yield* mapped(cuts(text.split(/(?<=[,;&\n])/)), (kept) => kept.join(''));
  yield* ['a'.repeat(characters.length), text.replace(/\p{L}/gu, 'a'), text.replace(/\d/g, '0'), text.toLowerCase()];
  for (const [index, character] of characters.slice(0, MAX_CUTS).entries()) {
    const plainer = /\d/.test(character) ? ['0', '1'] : /\p{Lu}/u.test(character) ? ['a', 'A'] : ['a'];
    yield* plainer.map((plain) => characters.with(index, plain).join(''));
  }
}

function* simplerScalars(scalar: Tagged<'scalar'>, language: Language): Generator<Recipe> {
  const { type, value } = scalar;
  const written = (text: string): Recipe => ({ ...scalar, value: text });
  yield* scalarEdges(type, language).slice(0, 4);
  if (type === 'decimal' || type === 'timedelta') {
    const plain = [...simplerNumbers(Number(value))].map((number) => String(number + 0));
    yield* plain.filter((text) => /^-?[\d.]+$/.test(text)).map(written);
  } else if (type === 'date' || type === 'datetime') {
    yield written(value.replace(/T[\d:.]+/, 'T00:00:00'));
    yield written(value.replace(/(T\d\d)[\d:.]+/, '$1:00:00'));
    yield written(value.replace(/^\d{4}/, '2000'));
    yield written(value.replace(/^(\d{4})-\d\d-\d\d/, '$1-01-01'));
  }
}
