import type { Kit } from '../generate/draw.js';
import type { Tracer } from '../input-source.js';
import { filtered, take, unseen } from '../model/lists.js';
import type { Input } from '../recipe.js';
import { layoutOf } from '../search/layout.js';
import { conform } from '../signature/examples.js';

export interface Steering {
  readonly trace: Tracer;
  readonly priority: (site: number) => number;
  readonly budget: number;
  readonly isOrdinary: (input: Input) => boolean;
}

/** Puts each operand where the one that it was compared with came from. */
export async function steer(
  kit: Kit,
  input: Input,
  { trace, priority, budget, isOrdinary }: Steering,
): Promise<Input[]> {
  const [comparisons = []] = await trace([input]);
  const { places } = layoutOf(kit, input);
  const inputs = comparisons.flatMap(([site, , left, right]) =>
    places.flatMap(({ value, spec, put }) => {
      if (priority(site) <= 0 || (value !== left && value !== right)) return [];
      return [value === left ? right : left].flat().map((other) => put(conform(kit.definitions, spec, other)));
    }),
  );
  return [...take(unseen(filtered(inputs, isOrdinary)), budget)];
}
