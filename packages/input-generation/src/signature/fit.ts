/** Whether a call that was written for the base's parameters still suits the head's. */
import { isPositional, isRequired } from '../model/arguments.js';
import { kindsShown } from '../model/anything.js';
import type { Definitions, Shape } from '../model/definitions.js';
import type { Side } from '../recipe.js';
import type { Parameter, Spec } from '../spec.js';

export type Types = Readonly<Record<Side, Definitions>>;

/** The head's parameter that gets what an old call gives for this one. */
export function counterpart(
  parameter: Parameter,
  base: readonly Parameter[],
  head: readonly Parameter[],
): Parameter | undefined {
  const passed = (passing: Parameter['passing']) => head.find((other) => other.passing === passing);
  if (isPositional(parameter)) {
    return head.filter(isPositional)[base.filter(isPositional).indexOf(parameter)] ?? passed('rest');
  }
  if (parameter.passing !== 'name') return passed(parameter.passing);
  return head.find(({ name, passing }) => name === parameter.name && passing !== 'position') ?? passed('named-rest');
}

export function callsFit(types: Types, base: readonly Parameter[], head: readonly Parameter[]): boolean {
  const given = new Map<Parameter, Parameter>();
  for (const parameter of base) {
    const other = counterpart(parameter, base, head);
    if (!other) return false;
    const moved = other.name !== parameter.name && head.some(({ name }) => name === parameter.name);
    const declared = parameter.origin === 'declared' && other.origin === 'declared';
    if (moved || (declared && !takesAllOf(types, parameter.spec, other.spec))) return false;
    given.set(other, parameter);
  }
  // Untyped JavaScript may leave out any argument.
  const isNeeded = (other: Parameter) =>
    isRequired(other) && (other.passing !== 'position' || other.origin === 'declared');
  return head.filter(isNeeded).every((other) => given.has(other) && !given.get(other)?.optional);
}

function takesAllOf({ base, head }: Types, old: Spec, present: Spec): boolean {
  if (base.isOpen(old) || head.isOpen(present)) return true;
  const taken = new Set(head.shapes(present).flatMap(familiesOf));
  const needed = base.shapes(old).flatMap(familiesOf);
  return (
    taken.has('unknown') ||
    needed.every((family) => taken.has(family) || family === 'unknown' || family === 'undefined')
  );
}

/** Coarse on purpose: types that are spelt apart often take the same values. */
function familiesOf(shape: Shape): string[] {
  switch (shape.kind) {
    case 'integers':
    case 'floats':
      return ['number'];
    case 'lists':
    case 'tuples':
      return ['list'];
    case 'dictionaries':
    case 'records':
    case 'instances':
    case 'collaborators':
    case 'errors':
      return ['object'];
    case 'sampled_from':
      return kindsShown(shape.values, 'javascript').flatMap((kind) => {
        if (kind.kind !== 'sampled_from') return familiesOf(kind as Shape);
        return kind.values[0] === null ? ['none'] : ['unknown'];
      });
    default:
      return [shape.kind];
  }
}
