import type { Recipe } from '../recipe.js';
import type { Parameter, Spec } from '../spec.js';
import { distinct } from './memo.js';

export const ANYTHING: Spec = { kind: 'anything' };
export const TEXT: Spec = { kind: 'text' };
export const NUMBERS: Spec = { kind: 'floats' };
export const INTEGERS: Spec = { kind: 'integers' };
export const BOOLEANS: Spec = { kind: 'booleans' };
export const NULL: Spec = { kind: 'none' };
export const UNDEFINED: Spec = { kind: 'undefined' };
export const OBJECTS: Spec = { kind: 'dictionaries', keys: TEXT, values: ANYTHING };

/** Stands, by its identity, for a type that cannot be honoured. A parameter that needs one is only guessed. */
export const UNKNOWN: Spec = { kind: 'anything' };

const MAX_EXAMPLES = 24;

export function constants(...values: Recipe[]): Spec {
  return { kind: 'sampled_from', values };
}

export function declared(name: string, spec: Spec): Parameter {
  return { name, spec, passing: 'position', origin: 'declared' };
}

export function isNullish({ kind }: Spec): boolean {
  return kind === 'none' || kind === 'undefined';
}

export function optionsOf(spec: Spec): readonly Spec[] {
  return spec.kind === 'one_of' ? spec.options : [spec];
}

/** A flat union with its literals gathered, and null and undefined last so that the first option is a telling one. */
export function oneOf(specs: readonly Spec[]): Spec {
  const flat = specs.flatMap(optionsOf);
  const values = distinct(flat.flatMap((spec) => (spec.kind === 'sampled_from' ? spec.values : [])));
  const bothBooleans = values.includes(true) && values.includes(false);
  const literals = bothBooleans ? values.filter((value) => typeof value !== 'boolean') : values;
  const options = distinct([
    ...(literals.length > 0 ? [constants(...literals)] : []),
    ...(bothBooleans ? [BOOLEANS] : []),
    ...flat.filter((spec) => spec.kind !== 'sampled_from' && !isNullish(spec)),
    ...flat.filter(isNullish),
  ]);
  return options.length > 1 ? { kind: 'one_of', options } : (options[0] ?? UNKNOWN);
}

/** For an optional parameter or field, whose absence already stands for `undefined`. */
export function withoutUndefined(spec: Spec): Spec {
  return spec.kind === 'one_of' ? oneOf(spec.options.filter(({ kind }) => kind !== 'undefined')) : spec;
}

export function withExamples(spec: Spec, examples: readonly Recipe[]): Spec {
  if (examples.length === 0) return spec;
  return { ...spec, examples: distinct([...(spec.examples ?? []), ...examples]).slice(0, MAX_EXAMPLES) };
}

export function mapFields<T>(
  fields: Readonly<Record<string, T>>,
  change: (value: T, name: string) => Spec | undefined,
): Record<string, Spec> {
  return Object.fromEntries(
    Object.entries(fields).flatMap(([name, value]) => {
      const changed = change(value, name);
      return changed ? [[name, changed]] : [];
    }),
  );
}

/** A copy of a spec with `change` applied to each spec directly inside it. */
export function mapChildren(spec: Spec, change: (child: Spec) => Spec): Spec {
  const inParameters = <T extends { readonly parameters: readonly { readonly spec: Spec }[] }>(holder: T): T => ({
    ...holder,
    parameters: holder.parameters.map((parameter) => ({ ...parameter, spec: change(parameter.spec) })),
  });
  switch (spec.kind) {
    case 'lists':
      return { ...spec, elements: change(spec.elements) };
    case 'tuples':
      return { ...spec, elements: spec.elements.map((element) => change(element)) };
    case 'dictionaries':
      return { ...spec, keys: change(spec.keys), values: change(spec.values) };
    case 'records':
      return {
        ...spec,
        fields: mapFields(spec.fields, (field) => change(field)),
        ...(spec.rest && { rest: change(spec.rest) }),
      };
    case 'one_of':
      return { ...spec, options: spec.options.map((option) => change(option)) };
    case 'promises':
      return { ...spec, value: change(spec.value) };
    case 'callbacks':
      return typeof spec.returns === 'object' ? { ...spec, returns: change(spec.returns) } : spec;
    case 'collaborators':
      return { ...spec, members: mapFields(spec.members, (member) => change(member)) };
    case 'instances':
      return { ...spec, makers: spec.makers.map(inParameters), members: spec.members.map(inParameters) };
    default:
      return spec;
  }
}
