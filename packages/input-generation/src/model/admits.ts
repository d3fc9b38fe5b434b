import { matches } from '../patterns/match.js';
import type { Answer, Call, CallbackRecipe, Entries, Input, InstanceRecipe, Recipe, Step } from '../recipe.js';
import type { CallbackSpec, InstanceSpec, Maker, Member, Parameter, RecordSpec, Signature, Spec } from '../spec.js';
import { listFormOf } from './anything.js';
import { bind } from './arguments.js';
import { binaryForm, fieldSpec, isSet, pairsOf, withinBounds, withinSizes } from './containers.js';
import type { Definitions, Shape, ShapeOf } from './definitions.js';
import { distinct } from './lists.js';
import { is, isHashable, itemsOf, nothing, numberOf, sameRecipe } from './recipes.js';

export function admitsInput(definitions: Definitions, signature: Signature, input: Input): boolean {
  const { receiver, resultMembers = [] } = signature;
  const form = formOf(definitions, signature, input);
  if (!form) return false;
  if (receiver ? !input.receiver || !admits(definitions, receiver, input.receiver) : input.receiver) return false;
  return (
    (input.earlier ?? []).every((call) => admitsCall(definitions, form.parameters, call)) &&
    (input.later ?? []).every((step) => memberOf(definitions, receiver?.members ?? [], step)) &&
    (input.onResult ?? []).every((step) => memberOf(definitions, resultMembers, step))
  );
}

export function admits(definitions: Definitions, spec: Spec, value: Recipe): boolean {
  if (definitions.isOpen(spec) || shapeOf(definitions, spec, value)) return true;
  if (value === null) return definitions.isEndless(spec);
  // A constant of the code, or an object from an unlisted maker, cannot be checked: it is good where it was seen.
  if (!is('reference', value) && !is('instance', value)) return false;
  return [spec, ...definitions.shapes(spec)].some(({ examples }) => examples?.some((seen) => sameRecipe(seen, value)));
}

/** The first alternative of the spec that the value belongs to. */
export function shapeOf(definitions: Definitions, spec: Spec, value: Recipe): Shape | undefined {
  return definitions.shapes(spec).find((shape) => fits(definitions, shape, value));
}

export function formOf(
  definitions: Definitions,
  { forms }: Signature,
  input: Input,
): Signature['forms'][number] | undefined {
  const access = input.access ?? 'call';
  return forms.find((form) => form.access === access && admitsCall(definitions, form.parameters, input));
}

export function memberOf(definitions: Definitions, members: readonly Member[], step: Step): Member | undefined {
  return members.find(
    ({ name, access, parameters }) =>
      name === step.member && access === step.access && admitsCall(definitions, parameters, step),
  );
}

export function makerOf(definitions: Definitions, spec: InstanceSpec, value: InstanceRecipe): Maker | undefined {
  return spec.makers.find(
    ({ maker, parameters }) =>
      maker.name === value.maker.name &&
      maker.module === value.maker.module &&
      admitsCall(definitions, parameters, value),
  );
}

/** Whether a cursor that gives this has run out. */
export function isTerminal(value: Recipe): boolean {
  if (is('object', value)) return value.entries.some(([key, field]) => key === 'done' && field === true);
  if (is('binary', value)) return value.values.length === 0;
  return value === null || value === false || value === '' || is('undefined', value) || itemsOf(value)?.length === 0;
}

function admitsCall(definitions: Definitions, parameters: readonly Parameter[], call: Call): boolean {
  const given = bind(parameters, call);
  if (!given || (call.kwargs && !areDistinct(call.kwargs.map(([key]) => key)))) return false;
  return given.every(({ parameter, value }) => admits(definitions, definitions.specOf(parameter), value));
}

function fits(definitions: Definitions, shape: Shape, value: Recipe): boolean {
  const { language } = definitions;
  switch (shape.kind) {
    case 'integers':
    case 'floats':
      return isNumberOf(definitions, shape, value) && withinBounds(shape, numberOf(value) ?? NaN);
    case 'text':
      if (typeof value !== 'string' || !withinSizes(shape, value.length)) return false;
      return shape.pattern === undefined || matches(shape.pattern, value);
    case 'binary':
      return is('binary', value) && value.as === binaryForm(shape, language) && withinSizes(shape, value.values.length);
    case 'booleans':
      return typeof value === 'boolean';
    case 'none':
      return value === null;
    case 'undefined':
      return is('undefined', value);
    case 'scalars':
      return is('scalar', value) && value.type === shape.type;
    case 'sampled_from':
      return shape.values.some((option) => sameRecipe(option, value));
    case 'lists':
      return fitsList(definitions, shape, value);
    case 'tuples': {
      const items = listFormOf(value) === (language === 'python' ? 'tuple' : undefined) ? itemsOf(value) : undefined;
      if (items?.length !== shape.elements.length) return false;
      return shape.elements.every((element, index) => admits(definitions, element, items[index] ?? null));
    }
    case 'dictionaries':
      return fitsDictionary(definitions, shape, value);
    case 'records':
      return is('object', value) && value.as === shape.as && fitsFields(definitions, shape, value.entries);
    case 'promises':
      return is('promise', value) && admits(definitions, shape.value, value.value);
    case 'errors':
      return is('error', value) && value.class.name === shape.class.name;
    case 'instances':
      if (!is('instance', value) || !makerOf(definitions, shape, value)) return false;
      return value.steps.every((step) => memberOf(definitions, shape.members, step));
    case 'callbacks':
      return is('callback', value) && fitsCallback(definitions, shape, value);
    case 'collaborators':
      if (!is('collaborator', value) || value.class?.name !== shape.class?.name) return false;
      return fitsFields(definitions, { fields: shape.members, optional: shape.optional }, value.members);
  }
}

function isNumberOf({ language }: Definitions, shape: ShapeOf<'integers' | 'floats'>, value: Recipe): boolean {
  if (shape.kind === 'floats') {
    return is('float', value) || (typeof value === 'number' && (language !== 'python' || !Number.isInteger(value)));
  }
  if (language === 'python') return Number.isSafeInteger(value) || is('bigint', value);
  return shape.big ? is('bigint', value) : Number.isInteger(value);
}

function fitsList(definitions: Definitions, shape: ShapeOf<'lists'>, value: Recipe): boolean {
  const items = itemsOf(value);
  const form = shape.as === 'tuple' && definitions.language === 'javascript' ? undefined : shape.as;
  if (!items || listFormOf(value) !== form || !withinSizes(shape, items.length)) return false;
  if (isSet(shape) && !areKeys(definitions, items)) return false;
  return items.every((item) => is('hole', item) || admits(definitions, shape.elements, item));
}

function fitsDictionary(definitions: Definitions, shape: ShapeOf<'dictionaries'>, value: Recipe): boolean {
  const python = definitions.language === 'python';
  const plain = is('object', value) && value.as === undefined;
  if (!(python ? plain || is('map', value) : shape.as === 'map' ? is('map', value) : plain)) return false;
  const pairs = pairsOf(definitions, shape, value);
  const keys = pairs.map(([key]) => key);
  if (!withinSizes(shape, pairs.length) || !areKeys(definitions, keys)) return false;
  return pairs.every(([key, item]) => admits(definitions, shape.keys, key) && admits(definitions, shape.values, item));
}

function fitsFields(definitions: Definitions, record: Omit<RecordSpec, 'kind'>, entries: Entries): boolean {
  const keys = new Set(entries.map(([key]) => key));
  if (keys.size < entries.length) return false;
  if (!Object.keys(record.fields).every((key) => keys.has(key) || record.optional?.includes(key))) return false;
  return entries.every(([key, value]) => {
    const spec = fieldSpec(record, key);
    return spec !== undefined && admits(definitions, spec, value);
  });
}

function fitsCallback(definitions: Definitions, { returns, async }: CallbackSpec, value: CallbackRecipe): boolean {
  const last = value.answers.at(-1);
  if (!last || Boolean(async) !== Boolean(value.async)) return false;
  if (value.cursor && 'returns' in last && !isTerminal(last.returns)) return false;
  return value.answers.every((answer: Answer) => {
    if ('throws' in answer) return value.role !== 'log';
    if (returns === 'self') return 'self' in answer;
    if (returns === undefined) return 'returns' in answer && sameRecipe(answer.returns, nothing(definitions.language));
    if ('returns' in answer) return admits(definitions, returns, answer.returns);
    if ('argument' in answer) return definitions.isOpen(returns);
    return value.role === 'log' || definitions.shapes(returns).some(({ kind }) => kind === 'collaborators');
  });
}

function areKeys({ language }: Definitions, keys: readonly Recipe[]): boolean {
  return areDistinct(keys) && (language !== 'python' || keys.every(isHashable));
}

function areDistinct(values: readonly Recipe[]): boolean {
  const plain = values.every((value) => typeof value !== 'object');
  return (plain ? new Set(values).size : distinct(values).length) === values.length;
}
