/** JSON text in the shapes that the code reads. */
import { admits } from '../model/admits.js';
import { jsonOf } from '../model/documents.js';
import { distinct, times } from '../model/lists.js';
import type { Recipe } from '../recipe.js';
import type { Spec } from '../spec.js';
import { Draw, fieldSlot, itemSlot, ROOT, type Kit, type Slot } from './draw.js';

const MAX_DEPTH = 6;
const MAX_FIELDS = 80;
const MAX_VARIANTS = 4;

/** A document starts a path of its own, so that its depth does not depend on where its text lies. */
export const DOCUMENT: Slot = { ...ROOT, path: '<json>', depth: 1 };

export function isInDocument({ path }: Slot): boolean {
  return path.startsWith(DOCUMENT.path);
}

export function drawDocument(draw: Draw): string {
  const { dice, signature } = draw.kit;
  return jsonOf(new Draw(draw.kit, 'random', draw.used).value(dice.pick(signature.documents ?? []), DOCUMENT));
}

/** Documents with every field, which has a value that the code compares it with: its first, then its second, and so on. */
export function fullDocuments(kit: Kit): string[] {
  const variants = times(MAX_VARIANTS, (variant) =>
    (kit.signature.documents ?? []).map((spec) => jsonOf(filled(new Draw(kit, 'plain'), spec, DOCUMENT, variant))),
  );
  return distinct(variants.flat());
}

function filled(draw: Draw, spec: Spec, slot: Slot, variant: number): Recipe {
  const { definitions } = draw.kit;
  const shapes = definitions.shapes(spec);
  const nth = <T>(options: readonly T[]) => options[variant % options.length];
  const named = [spec, ...shapes].flatMap((one) => (one.kind === 'sampled_from' ? one.values : (one.examples ?? [])));
  const isTelling = (value: Recipe) => typeof value !== 'object' && value !== '' && admits(definitions, spec, value);
  const constant = nth(distinct(named.filter(isTelling)));
  if (constant !== undefined) return constant;
  const mayGrow = slot.depth <= MAX_DEPTH && draw.used.length < MAX_FIELDS && !definitions.isOpen(spec);
  const shape = mayGrow ? nth(shapes.filter(({ kind }) => kind === 'records' || kind === 'lists')) : undefined;
  if (shape?.kind === 'lists') {
    // Plain values rise, so these are out of order, and sorting them shows.
    const count = slot.depth < MAX_DEPTH - 1 ? 2 : 1;
    return times(count, (index) => filled(draw, shape.elements, itemSlot(slot, index), variant + index)).reverse();
  }
  if (shape?.kind !== 'records') return draw.value(spec, { ...slot, depth: mayGrow ? 3 : 4 });
  const fields = Object.entries(shape.fields);
  return {
    $: 'object',
    entries: fields.map(([key, part]) => [key, filled(draw, part, fieldSlot(slot, key), variant)]),
  };
}
