import type { Kit } from '../generate/draw.js';
import { makeInput } from '../generate/inputs.js';
import { numberRecipe } from '../model/containers.js';
import type { Shape } from '../model/definitions.js';
import { interleave, mapped } from '../model/lists.js';
import { floatRecipe, is, isList } from '../model/recipes.js';
import type { Input, Language, Recipe } from '../recipe.js';
import { layoutOf } from './layout.js';

const FLOATS = [NaN, Infinity, -Infinity, -0, 2 ** 53, 1e21, -1e21, 1e-10, Number.MAX_VALUE, Number.MIN_VALUE];
const INTEGERS = [2 ** 53 - 1, 2 ** 63, -(2 ** 63)];
const KEYS = ['__proto__', 'constructor', 'toString'];
const MAX_STARTS = 8;

/** Exotic values, one place at a time. The caller drops what is not admitted, or not exotic after all. */
export function* exotics(kit: Kit, around: readonly Input[]): Generator<Input> {
  const { definitions, signature } = kit;
  yield* signature.examples;
  const starts = [...around.slice(0, MAX_STARTS), makeInput(kit, 'plain')];
  const lanes = starts.map((start) => {
    const { places, openings } = layoutOf(kit, start);
    return interleave(
      [...places, ...openings.map((opening) => ({ ...opening, value: null }))].map(({ spec, value, put }) => {
        const values = definitions.shapes(spec).flatMap((shape) => exoticValues(shape, value, definitions.language));
        return mapped(values, put);
      }),
    );
  });
  yield* interleave(lanes);
}

function exoticValues(shape: Shape, present: Recipe, language: Language): Recipe[] {
  const javascript = language === 'javascript';
  switch (shape.kind) {
    case 'floats':
      return FLOATS.map((value) => floatRecipe(value, language));
    case 'integers':
      return [
        ...INTEGERS.map((value) => numberRecipe(shape, value, language)),
        { $: 'bigint', value: '9007199254740993' },
      ];
    case 'text':
      return ['\ud800', ...(javascript ? KEYS : []), 'a\udc00b'];
    case 'sampled_from':
      return [...shape.values];
    case 'scalars': {
      const invalid = shape.type === 'datetime' && javascript ? ['invalid'] : [];
      const texts = shape.type === 'decimal' ? ['NaN', 'Infinity', '-0', '1E+30'] : invalid;
      return texts.map((value) => ({ $: 'scalar', type: shape.type, value }));
    }
    case 'lists':
      return javascript && isList(present) ? [present.toSpliced(1, 0, { $: 'hole' })] : [];
    case 'records':
      if (!javascript || !is('object', present)) return [];
      return KEYS.map((key) => ({ ...present, entries: [...present.entries, [key, present.entries[0]?.[1] ?? 1]] }));
    default:
      return [];
  }
}
