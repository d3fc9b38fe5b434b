import type { Kit } from '../generate/draw.js';
import { interleave } from '../model/lists.js';
import { is } from '../model/recipes.js';
import type { Input } from '../recipe.js';
import { layoutOf } from './layout.js';

const SAYS_WHO = ['user', 'headers', 'cookies'];

/** Of a route or a schema: the start of each form, sent by nobody, and with each sender, key and near miss in turn. */
export function* sweepIntakes(kit: Kit, starts: readonly Input[]): Generator<Input> {
  if (!kit.signature.intakes) return;
  for (const start of starts) {
    const [request = null] = start.args;
    if (is('object', request) && request.as === 'request')
      yield { ...start, args: [{ ...request, entries: request.entries.filter(([key]) => !SAYS_WHO.includes(key)) }] };
  }
  // A start of a form with near misses may be valid, and would be laid out by the first form that takes it.
  const { signature } = kit;
  const places = starts.flatMap(
    (start, index) =>
      layoutOf({ ...kit, signature: { ...signature, forms: signature.forms.slice(index, index + 1) } }, start).places,
  );
  yield* interleave(
    places.map(({ spec, put }) =>
      kit.definitions.shapes(spec).flatMap((shape) => (shape.kind === 'sampled_from' ? shape.values.map(put) : [])),
    ),
  );
}
