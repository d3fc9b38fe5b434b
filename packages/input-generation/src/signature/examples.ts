import { admits, admitsInput } from '../model/admits.js';
import { arrange, bind, withCall } from '../model/arguments.js';
import { fieldSpec, listRecipe, tupleRecipe } from '../model/containers.js';
import { Definitions, type Shape } from '../model/definitions.js';
import { distinct } from '../model/lists.js';
import { floatRecipe, is, itemsOf } from '../model/recipes.js';
import type { Input, Language, Recipe } from '../recipe.js';
import type { Parameter, Signature, Spec } from '../spec.js';

/**
 * The example as an input that the signature admits, if it can be read as one. People write `5` for a float, and JSON
 * has only lists and text for tuples, sets and dates.
 */
export function conformInput(definitions: Definitions, signature: Signature, example: Input): Input | undefined {
  for (const { access, parameters } of signature.forms) {
    const given = access === (example.access ?? 'call') ? bind(parameters, example) : undefined;
    if (!given) continue;
    const conformed = given.map((argument) => ({
      ...argument,
      value: conform(definitions, definitions.specOf(argument.parameter), argument.value),
    }));
    const input = withCall(example, arrange(parameters, conformed, definitions.language));
    if (admitsInput(definitions, signature, input)) return input;
  }
  return undefined;
}

export function conform(definitions: Definitions, spec: Spec, value: Recipe): Recipe {
  if (admits(definitions, spec, value)) return value;
  for (const shape of definitions.shapes(spec)) {
    const converted = convert(definitions, shape, value);
    if (converted !== undefined && admits(definitions, shape, converted)) return converted;
  }
  return value;
}

function convert(definitions: Definitions, shape: Shape, value: Recipe): Recipe | undefined {
  const { language } = definitions;
  const inner = (spec: Spec | undefined, part: Recipe) => (spec ? conform(definitions, spec, part) : part);
  const items = itemsOf(value);
  switch (shape.kind) {
    case 'floats':
      return typeof value === 'number' ? floatRecipe(value, language) : undefined;
    case 'scalars':
      return typeof value === 'string' && isScalarText(shape.type, value)
        ? { $: 'scalar', type: shape.type, value }
        : undefined;
    case 'lists':
      return (
        items &&
        listRecipe(
          shape,
          items.map((item) => inner(shape.elements, item)),
          language,
        )
      );
    case 'tuples':
      return (
        items &&
        tupleRecipe(
          items.map((item, index) => inner(shape.elements[index], item)),
          language,
        )
      );
    case 'dictionaries':
    case 'records': {
      if (!is('object', value)) return undefined;
      const specAt = (key: string) => (shape.kind === 'records' ? fieldSpec(shape, key) : shape.values);
      const entries = value.entries.map(([key, part]) => [key, inner(specAt(key), part)] as const);
      if (shape.as === 'map') return { $: 'map', entries };
      return { $: 'object', entries, ...(shape.as && { as: shape.as }) };
    }
    default:
      return undefined;
  }
}

function isScalarText(type: string, text: string): boolean {
  if (type === 'date' || type === 'datetime') return /^\d{4}-\d\d-\d\d/.test(text) && !Number.isNaN(Date.parse(text));
  if (type === 'url') return URL.canParse(text);
  return type === 'path' || (type === 'decimal' && /^-?\d+(?:\.\d+)?$/.test(text));
}

/** The signature with each whole example's values also among the examples of their parameters and receiver. */
export function spreadExamples(signature: Signature, language: Language): Signature {
  const { examples, receiver } = signature;
  if (examples.length === 0) return signature;
  const definitions = new Definitions(signature.definitions, language);
  const forms = signature.forms.map((form) => {
    const given = examples.flatMap((example) => bind(form.parameters, example) ?? []);
    const withSeen = (parameter: Parameter): Parameter => {
      const { spec } = parameter;
      const seen = given.filter((argument) => argument.parameter === parameter).map(({ value }) => value);
      // Examples would narrow a parameter that takes anything.
      if (seen.length === 0 || spec.kind === 'anything') return parameter;
      const conformed = seen.map((value) => conform(definitions, spec, value));
      const usable = conformed.filter((value) => is('reference', value) || admits(definitions, spec, value));
      return { ...parameter, spec: { ...spec, examples: distinct([...(spec.examples ?? []), ...usable]) } };
    };
    return { ...form, parameters: form.parameters.map(withSeen) };
  });
  if (!receiver) return { ...signature, forms };
  const receivers = [...(receiver.examples ?? []), ...examples.flatMap((example) => example.receiver ?? [])];
  return { ...signature, forms, receiver: { ...receiver, examples: distinct(receivers) } };
}
