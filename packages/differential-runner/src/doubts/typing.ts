import type { Dialect } from '@confidence-scorer/executor-api';
import type { Parameter, Signature, Spec } from '@confidence-scorer/input-generation';
import type { Domain } from '../compare/findings.js';

export interface Typing extends Domain {
  /** Some parameter of the function itself has no declared type. */
  readonly guessed: boolean;
  /** Of some parameter nothing at all is known. */
  readonly unknown: boolean;
  /** Of some part of an input nothing is known: a field, an item, or an argument of a later call. */
  readonly partlyUnknown: boolean;
}

export function typingOf(signature: Signature, dialect: Dialect): Typing {
  const own = signature.forms.flatMap(({ parameters }) => parameters);
  const { parameters, specs } = partsOf(signature);
  const hasAnything = specs.some(({ kind }) => kind === 'anything');
  return {
    dialect,
    loose: hasAnything || parameters.some(({ origin }) => origin !== 'declared'),
    guessed: own.some(({ origin }) => origin !== 'declared'),
    unknown: own.some(({ origin, spec }) => origin === 'guessed' && spec.kind === 'anything'),
    partlyUnknown: hasAnything && parameters.some(({ origin }) => origin === 'guessed'),
  };
}

/** All the parameters and specs from which its inputs are drawn, at any depth. */
export function partsOf({ forms, receiver, resultMembers = [], definitions }: Signature): {
  parameters: Parameter[];
  specs: Spec[];
} {
  const parameters: Parameter[] = [];
  const specs = new Set<Spec>([...Object.values(definitions), ...(receiver ? [receiver] : [])]);
  const take = (holders: readonly { readonly parameters: readonly Parameter[] }[]): void => {
    for (const parameter of holders.flatMap((holder) => holder.parameters)) {
      parameters.push(parameter);
      specs.add(parameter.spec);
    }
  };
  take([...forms, ...resultMembers]);
  for (const spec of specs) {
    if (spec.kind === 'instances') take([...spec.makers, ...spec.members]);
    for (const inner of specsIn(spec)) specs.add(inner);
  }
  return { parameters, specs: [...specs] };
}

function specsIn(spec: Spec): readonly Spec[] {
  switch (spec.kind) {
    case 'lists':
      return [spec.elements];
    case 'tuples':
      return spec.elements;
    case 'dictionaries':
      return [spec.keys, spec.values];
    case 'records':
      return [...Object.values(spec.fields), ...(spec.rest ? [spec.rest] : [])];
    case 'one_of':
      return spec.options;
    case 'promises':
      return [spec.value];
    case 'callbacks':
      return typeof spec.returns === 'object' ? [spec.returns] : [];
    case 'collaborators':
      return Object.values(spec.members);
    default:
      return [];
  }
}
