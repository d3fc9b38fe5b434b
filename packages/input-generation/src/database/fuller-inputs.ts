/** An input that gets as far as a write is hard to come by, and what it leaves out cannot show in the rows. */
import { Draw, type Kit } from '../generate/draw.js';
import { admitsInput } from '../model/admits.js';
import { is, itemsOf, withItems } from '../model/recipes.js';
import type { Input, Recipe } from '../recipe.js';
import { layoutOf } from '../search/layout.js';

const MAX_GAPS = 10;

const isBlank = (value: Recipe): boolean =>
  value === null || value === '' || value === 0 || is('undefined', value) || itemsOf(value)?.length === 0;

/** For each thing that it leaves out or blank, the input with a plain value there. */
function withOneFilled(kit: Kit, input: Input): { path: string; input: Input }[] {
  const { openings, places } = layoutOf(kit, input);
  return [...openings, ...places.filter(({ value }) => isBlank(value))].flatMap(({ spec, slot, put }) => {
    const plain = new Draw(kit, 'plain').value(spec, slot);
    const items = itemsOf(plain);
    const filled = put(items ? withItems(plain, items.slice(0, 1)) : plain);
    return !isBlank(plain) && admitsInput(kit.definitions, kit.signature, filled)
      ? [{ path: slot.path, input: filled }]
      : [];
  });
}

/** The input with all its gaps filled, and with each alone, since one of the values may be refused. */
export function fullerInputs(kit: Kit, input: Input): Input[] {
  const singles = withOneFilled(kit, input);
  const all = singles.reduce(
    (fuller, { path }) => withOneFilled(kit, fuller).find((one) => one.path === path)?.input ?? fuller,
    input,
  );
  return singles.length > 0 ? [all, ...singles.slice(0, MAX_GAPS).map((one) => one.input)] : [];
}
