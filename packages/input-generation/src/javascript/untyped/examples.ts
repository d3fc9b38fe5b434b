import type { Input, Recipe } from '../../recipe.js';
import type { Parameter, Signature, Spec } from '../../spec.js';
import { distinct } from '../memo.js';
import type { Reading } from '../reading.js';
import { withExamples } from '../specs.js';
import { passedParameters } from '../syntax/nodes.js';
import { isComplete, isList, isTagged, literalRecipe } from './literals.js';

const MAX_EXAMPLE_CALLS = 40;

type Definitions = Signature['definitions'];

function seenCalls({ target, callSites }: Reading): Recipe[][] {
  return target.implementation ? callSites.argumentsOf(target.implementation) : [];
}

/** The whole calls of the function that are spelled out and suit one of its forms. */
export function exampleCalls(reading: Reading, forms: Signature['forms'], definitions: Definitions): Input[] {
  const suits = (args: readonly Recipe[], parameters: readonly Parameter[]) => {
    const rest = parameters.find(({ passing }) => passing === 'rest');
    const omitted = parameters.slice(args.length).every((parameter) => parameter.optional || parameter === rest);
    return omitted && args.every((value, index) => fits(value, (parameters[index] ?? rest)?.spec, definitions));
  };
  const usable = seenCalls(reading).filter(
    (args) => isComplete(args) && forms.some(({ access, parameters }) => access === 'call' && suits(args, parameters)),
  );
  return distinct(usable)
    .slice(0, MAX_EXAMPLE_CALLS)
    .map((args) => ({ args }));
}

/** Adds to declared parameters their defaults and the values that callers pass, where those are of the type. */
export function withSeenValues(
  reading: Reading,
  parameters: readonly Parameter[],
  definitions: Definitions,
): Parameter[] {
  const { implementation } = reading.target;
  return parameters.map((parameter, index) => {
    if (parameter.origin !== 'declared' || !implementation) return parameter;
    const fallback = passedParameters(implementation)[index]?.initializer;
    const passed = seenCalls(reading).flatMap((args) =>
      args.slice(index, parameter.passing === 'rest' ? undefined : index + 1),
    );
    const seen = fallback ? [literalRecipe(reading.sources, fallback), ...passed] : passed;
    return {
      ...parameter,
      spec: withExamples(
        parameter.spec,
        seen.filter((value) => isComplete(value) && fits(value, parameter.spec, definitions)),
      ),
    };
  });
}

/** Whether a literal is among a spec's values. Tests pass wrong types on purpose, and those must not become inputs. */
function fits(value: Recipe, spec: Spec | undefined, definitions: Definitions): boolean {
  const inner = (part: Recipe, partSpec: Spec | undefined) => fits(part, partSpec, definitions);
  switch (spec?.kind) {
    case 'anything':
      return true;
    case 'named':
      return inner(value, definitions[spec.name]);
    case 'one_of':
      return spec.options.some((option) => inner(value, option));
    case 'sampled_from':
      return spec.values.includes(value);
    case 'integers':
      return spec.big ? isTagged(value, 'bigint') : Number.isInteger(value);
    case 'floats':
      return typeof value === 'number';
    case 'text':
      return typeof value === 'string' && new RegExp(spec.pattern ?? '').test(value);
    case 'booleans':
      return typeof value === 'boolean';
    case 'none':
      return value === null;
    case 'undefined':
      return isTagged(value, 'undefined');
    case 'scalars':
      return isTagged(value, 'scalar') && value.type === spec.type;
    case 'binary':
      return isTagged(value, 'binary') && value.as === spec.as;
    case 'errors':
      return isTagged(value, 'error') && value.class.name === spec.class.name;
    case 'tuples':
      return (
        isList(value) &&
        value.length === spec.elements.length &&
        value.every((item, index) => inner(item, spec.elements[index]))
      );
    case 'lists': {
      const items = spec.as === 'set' ? isTagged(value, 'set') && value.items : !spec.as && isList(value) && value;
      return items && items.length <= (spec.max_size ?? Infinity) && items.every((item) => inner(item, spec.elements));
    }
    case 'dictionaries': {
      const entries = spec.as ? isTagged(value, 'map') && value.entries : isTagged(value, 'object') && value.entries;
      return (
        entries &&
        entries.length <= (spec.max_size ?? Infinity) &&
        entries.every(([key, item]) => inner(key, spec.keys) && inner(item, spec.values))
      );
    }
    case 'records': {
      if (!isTagged(value, 'object')) return false;
      const given = new Map(value.entries);
      const complete = Object.keys(spec.fields).every((key) => given.has(key) || spec.optional?.includes(key));
      return (
        complete &&
        value.entries.every(([key, item]) =>
          inner(item, Object.hasOwn(spec.fields, key) ? spec.fields[key] : spec.rest),
        )
      );
    }
    default:
      return false;
  }
}
