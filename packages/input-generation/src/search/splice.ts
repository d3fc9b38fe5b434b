import type { Kit } from '../generate/draw.js';
import { numberRecipe } from '../model/containers.js';
import { textOf, withText } from '../model/documents.js';
import { distinct, interleave } from '../model/lists.js';
import { contains, numberOf, partsOfInput } from '../model/recipes.js';
import type { Input } from '../recipe.js';
import { layoutOf, type Place } from './layout.js';

const MAX_CLUES = 12;
/** Longer text is an arbitrary filling rather than a clue. */
const MAX_CLUE_LENGTH = 80;

type Clue = string | number;

/** The hosts with one text or number of the donors put in, one place at a time. The caller drops what is not admitted. */
export function splice(kit: Kit, hosts: readonly Input[], donors: readonly Input[]): Iterable<Input> {
  const clues = cluesIn([...donors, { args: kit.signature.changedStrings ?? [] }]);
  const places = hosts.flatMap((host) => layoutOf(kit, host).places);
  return interleave(places.flatMap((place) => clues.map((clue) => spliced(kit, place, clue))));
}

function cluesIn(donors: readonly Input[]): Clue[] {
  const whole: Clue[] = [];
  for (const part of donors.flatMap(partsOfInput)) {
    contains(part, (leaf) => {
      const clue = textOf(leaf) ?? numberOf(leaf);
      if (clue !== undefined && clue !== '' && String(clue).length <= MAX_CLUE_LENGTH) whole.push(clue);
      return false;
    });
  }
  // A host brings its own delimiters, so what matters may be one odd character between the donor's.
  const odd = whole.flatMap((clue) => (typeof clue === 'string' ? (clue.match(/[^A-Za-z0-9]/gu) ?? []) : []));
  return distinct(interleave([distinct(whole), distinct(odd)])).slice(0, MAX_CLUES);
}

function* spliced({ definitions }: Kit, { shape, value, put }: Place, clue: Clue): Generator<Input> {
  if (typeof clue === 'number' && (shape?.kind === 'integers' || shape?.kind === 'floats')) {
    yield put(numberRecipe(shape, shape.kind === 'integers' ? Math.round(clue) : clue, definitions.language));
  }
  const text = textOf(value);
  for (const changed of text === undefined ? [] : textsWith(text, clue)) {
    yield put(withText(value, changed));
  }
}

/** The clue in place of the whole and of each word or number, and then between each two characters. */
function* textsWith(text: string, clue: Clue): Generator<string> {
  const added = String(clue);
  yield added;
  for (const { index, 0: run } of text.matchAll(typeof clue === 'number' ? /\d+/g : /[\p{L}\p{N}]+/gu)) {
    yield text.slice(0, index) + added + text.slice(index + run.length);
  }
  if (typeof clue === 'number') return;
  const characters = [...text];
  for (let at = characters.length; at >= 0; at--) yield characters.toSpliced(at, 0, added).join('');
}
