import { isPositional, isRequired, isRest } from '../model/arguments.js';
import type { Parameter, Spec } from '../spec.js';

interface Merging {
  shared(base: Parameter, head: Parameter): Parameter;
  adopted(spec: Spec): Spec;
}

/**
 * One list of parameters from which each side takes its own, or nothing where no list suits both. They are matched by
 * name, since a constructor that gains or loses a dependency still makes the same object.
 */
export function mergeMakerParameters(
  base: readonly Parameter[],
  head: readonly Parameter[],
  merging: Merging,
): Parameter[] | undefined {
  const partners = partnersOf(base, head);
  const taken = [...partners.values()];
  const places = taken.filter(isPositional).map((other) => head.indexOf(other));
  const reordered = places.some((place, index) => place < (places[index - 1] ?? 0));
  const isNewOptional = (other: Parameter) => !taken.includes(other) && !isRequired(other);
  const isDropped = (old: Parameter) => !partners.has(old) && !isRequired(old);
  const hasGap = head.slice(0, Math.max(0, ...places)).some(isNewOptional) || base.some(isDropped);
  const hasKeywords = [...base, ...head].every(({ passing }) => passing !== 'position');
  const repassed = [...partners].some(([old, other]) => isPositional(old) !== isPositional(other));
  const byName =
    hasKeywords && (reordered || hasGap || repassed) && [...partners].every(([old, other]) => old.name === other.name);
  if (reordered && !byName) return undefined;

  const merged: Parameter[] = [];
  let next = 0;
  const addNewUpTo = (end: number, mayLeaveOut: boolean) => {
    for (; next < end; next++) {
      const other = head[next];
      if (!other || taken.includes(other)) continue;
      if (isRequired(other)) merged.push({ ...other, spec: merging.adopted(other.spec), only: 'head' });
      else if (!mayLeaveOut && other.passing === 'position')
        merged.push({ ...other, spec: { kind: 'undefined' }, only: 'head' });
    }
  };
  for (const parameter of base) {
    const other = partners.get(parameter);
    if (other) addNewUpTo(head.indexOf(other), false);
    if (other) merged.push({ ...merging.shared(parameter, other), optional: parameter.optional && other.optional });
    // What only the base would get cannot be asked of the head, so it is left at its default where it can be.
    else if (isRequired(parameter)) merged.push({ ...parameter, only: 'base' });
    else if (parameter.passing === 'position') merged.push({ ...parameter, spec: { kind: 'undefined' }, only: 'base' });
  }
  addNewUpTo(head.length, true);
  return byName
    ? merged.filter((one) => one.passing !== 'rest').map((one) => (isRest(one) ? one : { ...one, passing: 'name' }))
    : merged;
}

/** A parameter keeps its name, or else its place between those that do. */
function partnersOf(base: readonly Parameter[], head: readonly Parameter[]): Map<Parameter, Parameter> {
  const partners = new Map<Parameter, Parameter>();
  base.forEach((parameter, index) => {
    const inPlace = head[index];
    const renamed = base.length === head.length && base.every(({ name }) => name !== inPlace?.name);
    const isSameType = inPlace && isPositional(inPlace) && typeName(inPlace.spec) === typeName(parameter.spec);
    const other = head.find(({ name }) => name === parameter.name) ?? (renamed && isSameType ? inPlace : undefined);
    if (other) partners.set(parameter, other);
  });
  return partners;
}

function typeName(spec: Spec): string {
  return 'name' in spec ? spec.name : spec.kind;
}
