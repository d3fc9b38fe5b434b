/** Puts a wanted value into the places of an input from which an operand seems to have come. */
import { entrySlot } from '../generate/collections.js';
import { fullDocuments } from '../generate/documents.js';
import { Draw, type Kit, type Slot } from '../generate/draw.js';
import { makeValue } from '../generate/values.js';
import { TEXT } from '../model/anything.js';
import { dictionaryRecipe, listRecipe, MAX_TEXT, pairsOf } from '../model/containers.js';
import { interleave } from '../model/lists.js';
import { is, itemsOf, numberOf, type Pair } from '../model/recipes.js';
import type { Input, Recipe } from '../recipe.js';
import type { Layout, Place } from '../search/layout.js';
import { conform } from '../signature/examples.js';
import type { Operand, Spec } from '../spec.js';
import { jsonWithKey, rewrittenJson } from './json-text.js';

const MAX_OCCURRENCES = 3;
const LAST_CODE_POINT = 0x10ffff;
const WORD = /[\p{L}\p{N}]/u;

export class Substituter {
  constructor(
    private readonly kit: Kit,
    private readonly layout: Layout,
  ) {}

  /** The surest first: a whole value, then a part of a text, then something that was left out. */
  *replaced(have: Operand, want: Operand): Generator<Input> {
    if (have === want) return;
    const { definitions } = this.kit;
    const { places, openings } = this.layout;
    for (const { value, spec, put } of places) {
      if ((numberOf(value) ?? value) === have || (have === null && is('undefined', value)))
        yield put(conform(definitions, spec, want));
      else if (typeof value === 'number' && String(value) === have && isNumeral(want))
        yield put(conform(definitions, spec, Number(want)));
    }
    yield* interleave(places.map((place) => this.#inText(place, (text) => textsWith(text, have, want))));
    if (have === null) for (const { spec, put } of openings) yield put(conform(definitions, spec, want));
  }

  /** For an operand that is found nowhere: the wanted text in place of each text. */
  *anywhere(want: string): Generator<Input> {
    for (const { value, put } of this.layout.places) if (typeof value === 'string') yield put(want);
  }

  /** The key is added to each collection that could be the one which was searched, or taken from one that has it. */
  *toggled(key: Operand, among: readonly Operand[]): Generator<Input> {
    const { definitions } = this.kit;
    let models: string[] | undefined;
    const isSearched = (keys: readonly Recipe[]) =>
      among.every((member) => keys.some((one) => (numberOf(one) ?? one) === member));
    for (const place of this.layout.places) {
      const { shape, value, slot, put } = place;
      if (shape?.kind === 'lists') {
        const items = itemsOf(value) ?? [];
        const changed = items.includes(key)
          ? items.filter((item) => item !== key)
          : [...items, conform(definitions, shape.elements, key)];
        if (isSearched(items)) yield put(listRecipe(shape, changed, definitions.language));
      } else if (shape?.kind === 'dictionaries') {
        const pairs = pairsOf(definitions, shape, value);
        if (!isSearched(pairs.map(([one]) => one))) continue;
        const others = pairs.filter(([one]) => one !== key);
        const putAll = (changed: readonly Pair[]) => put(dictionaryRecipe(shape, changed, definitions.language));
        // Tests of kind are not traced, so where any value will do, text is tried too.
        const specs = definitions.isOpen(shape.values) ? [shape.values, TEXT] : [shape.values];
        // A loop that parses the value of each key would stop at a word.
        const last = pairs.at(-1)?.[1];
        if (others.length === pairs.length && typeof last === 'string' && isNumeral(last))
          yield putAll([...pairs, [key, String(Number(last) + 1)]]);
        if (others.length < pairs.length) yield putAll(others);
        else yield* specs.map((spec) => putAll([...pairs, [key, this.#unlikeOthers(spec, entrySlot(slot, key))]]));
      } else if (shape?.kind === 'records' && is('object', value) && typeof key === 'string') {
        const spec = Object.hasOwn(shape.fields, key) ? shape.fields[key] : shape.rest;
        if (!spec || !isSearched(value.entries.map(([one]) => one))) continue;
        const added = [key, this.#unlikeOthers(spec, entrySlot(slot, key))] as const;
        yield put({ ...value, entries: [...value.entries, added] });
      } else yield* this.#inText(place, (text) => jsonWithKey(text, key, among, (models ??= fullDocuments(this.kit))));
    }
    for (const { keywords, spec, slot, put } of typeof key === 'string' ? this.layout.keywordRests : []) {
      if (isSearched(keywords)) yield put(String(key), this.#unlikeOthers(spec, slot));
    }
  }

  /** A plain value that the input does not hold yet, so that a key which is read in place of another shows. */
  #unlikeOthers(spec: Spec, slot: Slot): Recipe {
    const used = this.layout.places.map((place) => ({ name: place.slot.name, value: place.value }));
    return makeValue(new Draw(this.kit, 'plain', used), spec, slot);
  }

  /** Bytes, paths and URLs are text too. */
  *#inText({ value, put }: Place, change: (text: string) => readonly string[]): Generator<Input> {
    const changed = (text: string) => change(text).filter(({ length }) => length <= MAX_TEXT);
    if (typeof value === 'string') yield* changed(value).map(put);
    else if (is('scalar', value) && (value.type === 'path' || value.type === 'url')) {
      const texts = changed(value.value).filter((text) =>
        value.type === 'url' ? URL.canParse(text) : !text.includes('\0'),
      );
      yield* texts.map((text) => put({ ...value, value: text }));
    } else if (is('binary', value)) {
      const encoding = value.as === 'StringIO' ? 'utf8' : 'latin1';
      const texts = changed(Buffer.from(value.values).toString(encoding));
      yield* texts.map((text) => put({ ...value, values: [...Buffer.from(text, encoding)] }));
    }
  }
}

function isNumeral(operand: Operand): boolean {
  return typeof operand === 'string' && /^-?\d+(?:\.\d+)?$/.test(operand);
}

/** The operand may be a part of the text, in another case or trimmed, or a value in the JSON that the text holds. */
function textsWith(text: string, have: Operand, want: Operand): string[] {
  const inJson = rewrittenJson(text, (part) => (part === have ? [want] : []));
  if (inJson.length > 0 || have === null || want === null || typeof have === 'boolean') return inJson;
  const [part, put] = [String(have), String(want)];
  const spliced = (at: number, length: number, added: string) => text.slice(0, at) + added + text.slice(at + length);
  const texts = occurrences(text, part).map((at) => spliced(at, part.length, put));
  if (
    typeof have !== 'number' ||
    typeof want !== 'number' ||
    !Number.isInteger(want) ||
    want < 0 ||
    want > LAST_CODE_POINT
  )
    return texts;
  if (!Number.isInteger(have) || have <= 8 || have > LAST_CODE_POINT) return texts;
  const character = String.fromCodePoint(have);
  const coded = text.indexOf(character);
  return coded < 0 ? texts : [...texts, spliced(coded, character.length, String.fromCodePoint(want))];
}

/** Those that stand as a word of their own come first, and the last is never left out. */
function occurrences(text: string, part: string): number[] {
  const isEdge = (at: number) => !WORD.test(text[at] ?? '');
  const standsAlone = (at: number) => isEdge(at - 1) && isEdge(at + part.length);
  const [subject, sought] = text.includes(part) ? [text, part] : [text.toLowerCase(), part.toLowerCase()];
  const found: number[] = [];
  for (let at = subject.indexOf(sought); at >= 0; at = at < subject.length ? subject.indexOf(sought, at + 1) : -1)
    found.push(at);
  const alone = found.filter(standsAlone);
  return [
    ...new Set([
      ...alone.slice(0, MAX_OCCURRENCES),
      ...alone.slice(-1),
      ...found.slice(-1),
      ...found.slice(0, MAX_OCCURRENCES),
    ]),
  ].slice(0, MAX_OCCURRENCES + 1);
}
