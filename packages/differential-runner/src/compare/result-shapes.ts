import { hasTag, isTagged, type Outcome, type Result, type Snapshot } from '@confidence-scorer/executor-api';
import { forSides, SIDES, type Sides } from '../sides.js';
import { crashed } from './endings.js';
import { formOf } from './forms.js';

const MAX_SAMPLES = 300;
const MAX_DEPTH = 4;

/** `value`: what it returns has another shape. `ending`: it throws where it returned, or the reverse, or another class. */
export type Reshaping = 'value' | 'ending';

/**
 * Tells a result that was given a new shape from one that is wrong. A new shape is on every input: the base has a form
 * that the head never has, and the head has one that the base never has. A `null` for some lists is no new shape.
 */
export class ResultShapes {
  private readonly samples = forSides((): Result[] => []);

  /** A search ends soon after its first difference, so there is room for those when the rest is full. */
  add(trial: Sides<Outcome>, differs: boolean): void {
    if (this.samples.base.length >= MAX_SAMPLES * (differs ? 2 : 1)) return;
    if (SIDES.every((side) => hasShape(trial[side].result)))
      for (const side of SIDES) this.samples[side].push(trial[side].result);
  }

  get reshaping(): Reshaping | undefined {
    const each = <T>(pick: (result: Result) => T[]): Sides<T[]> => forSides((side) => this.samples[side].flatMap(pick));
    const promised = each((result) => ('promise' in result && result.promise ? ['promise'] : ['plain']));
    if (areExchanged(promised)) return 'value';
    if (
      areReshaped(
        each((result) => (result.kind === 'returned' ? [result.value] : [])),
        0,
      )
    )
      return 'value';
    return areExchanged(each((result) => [endingOf(result)])) ? 'ending' : undefined;
  }
}

const hasShape = (result: Result): boolean =>
  (result.kind === 'returned' || result.kind === 'threw') && !crashed(result);

function endingOf(result: Result): string {
  if (result.kind === 'returned') return formOf(result.value);
  return result.kind === 'threw' && hasTag(result.error, 'error') ? `throws ${result.error.classes[0]}` : result.kind;
}

/** Each has something that the other never has. */
function areExchanged({ base, head }: Sides<readonly string[]>): boolean {
  const [old, now] = [new Set(base), new Set(head)];
  return [...old].some((form) => !now.has(form)) && [...now].some((form) => !old.has(form));
}

function areReshaped(values: Sides<readonly Snapshot[]>, depth: number): boolean {
  const forms = forSides((side) => values[side].map(formOf));
  if (areExchanged(forms)) return true;
  if (depth >= MAX_DEPTH) return false;
  return [...new Set(forms.base)].some((form) => {
    const parts = forSides((side) => values[side].filter((value) => formOf(value) === form).map(partsOf));
    // The keys that every value has are its fields. Any others are data.
    const fields = forSides((side) => keysOfAll(parts[side]));
    if (fields.base.length > 0 && fields.head.length > 0 && String(fields.base) !== String(fields.head)) return true;
    const under = (wanted: (key: string) => boolean): Sides<Snapshot[]> =>
      forSides((side) => parts[side].flat().flatMap(([key, value]) => (wanted(key) ? [value] : [])));
    return [
      ...fields.base.map((field) => under((key) => key === field)),
      under((key) => !fields.base.includes(key)),
    ].some((inner) => areReshaped(inner, depth + 1));
  });
}

type Parts = readonly (readonly [key: string, value: Snapshot])[];

function keysOfAll([first = [], ...rest]: readonly Parts[]): string[] {
  const keys = new Set(first.map(([key]) => key).filter(Boolean));
  return [...keys].filter((key) => rest.every((parts) => parts.some(([other]) => other === key))).sort();
}

/** The items of a collection have no key. */
function partsOf(value: Snapshot): Parts {
  const items = (list: readonly Snapshot[]): Parts => list.map((item) => ['', item]);
  if (!isTagged(value)) return Array.isArray(value) ? items(value) : [];
  switch (value.$) {
    case 'object':
    case 'instance':
      return value.entries;
    case 'tuple':
      return value.items.map((item, index) => [String(index), item]);
    case 'set':
    case 'iterator':
      return items(value.items);
    case 'map':
      return items(value.entries.map(([, item]) => item));
    default:
      return [];
  }
}
