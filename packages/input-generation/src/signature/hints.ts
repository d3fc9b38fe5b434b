import { createInputSource } from '../create-input-source.js';
import { admits } from '../model/admits.js';
import { isUnknown } from '../model/anything.js';
import { arrange, bind, isRequired } from '../model/arguments.js';
import { Definitions } from '../model/definitions.js';
import { distinct, take } from '../model/lists.js';
import { isObject, readJson, shortened, type Node } from '../read/json.js';
import { recipe } from '../read/recipes.js';
import { readSpec } from '../read/written-spec.js';
import type { Call, Input, Language, Recipe } from '../recipe.js';
import type { Parameter, Signature, Spec } from '../spec.js';
import { conform, conformInput } from './examples.js';
import { referencesOf, rewritten } from './references.js';

/** Unchecked JSON. */
export interface Hints {
  /** A spec for each parameter, by name or in a list. `this` or `self` names the instance that a method is called on. */
  readonly specs?: unknown;
  /** Calls: each a list of arguments, or an object of arguments by name. */
  readonly examples?: unknown;
}

export interface HintOptions {
  readonly language: Language;
  /** The user's hints say what the function takes. A model's may only suggest values that it is known to take. */
  readonly trusted: boolean;
}

export interface Hinted {
  readonly signature: Signature;
  /** In the hints' order; nothing stands for an example that cannot be used. */
  readonly examples: readonly (Input | undefined)[];
  /** What was dropped, and why. */
  readonly notes: readonly string[];
}

const MAX_HINTS = 200;
const MAX_EXAMPLE_PARTS = 50_000;
const SUGGESTED_VALUES = 24;
const NAMES_CODE = 'a suggestion may not name classes or constants of the code';

export function applyHints(given: Signature, hints: Hints, options: HintOptions): Hinted {
  const { language, trusted } = options;
  const notes: string[] = [];
  const specs = readSpecs(given, hints.specs, options, notes);
  const calls = readCalls(given, hints.examples, options, notes);
  const definitions = new Definitions(given.definitions, language);
  const forms = given.forms.map((form) => {
    const bound = calls.flatMap((call) => (call && bind(form.parameters, call)) ?? []);
    const parameters = form.parameters.map((parameter) => {
      const spec = specs.get(parameter.name);
      const values = bound.filter((argument) => argument.parameter === parameter).map(({ value }) => value);
      const specified = spec ? withSpec(definitions, parameter, spec, trusted) : parameter;
      return withValues(definitions, specified, values, trusted);
    });
    return { ...form, parameters };
  });
  const made = specs.get('this');
  const receiver =
    made?.kind === 'instances' ? { ...made, members: given.receiver?.members ?? made.members } : given.receiver;
  let signature: Signature = { ...given, forms, ...(receiver && { receiver }) };

  const plain = receiver && calls.length > 0 ? plainReceiver(signature, language) : undefined;
  const examples = calls.map((call, index) => {
    const input = call && conformInput(definitions, signature, { ...call, ...(plain && { receiver: plain }) });
    if (call && !input) notes.push(`Example ${index + 1} is not used: it does not fit the function's parameters.`);
    return input;
  });
  const usable = examples.filter((example) => example !== undefined);
  signature = { ...signature, examples: distinct([...usable, ...given.examples]) };
  if (trusted && (specs.size > 0 || usable.length > 0) && canBeBuilt(definitions, signature)) {
    const { unbuildable: _cured, ...cured } = signature;
    signature = cured;
  }
  return { signature, examples, notes };
}

function readSpecs(
  { forms, receiver }: Signature,
  json: unknown,
  options: HintOptions,
  notes: string[],
): Map<string, Spec> {
  const specs = new Map<string, Spec>();
  if (json == null) return specs;
  if (typeof json !== 'object') notes.push('The specs are not used: give one for each parameter, by its name.');
  const names = distinct(forms.flatMap(({ parameters }) => parameters.map(({ name }) => name)));
  for (const [key, written] of Object.entries(typeof json === 'object' ? json : {}).slice(0, MAX_HINTS)) {
    const isReceiver = receiver && options.trusted && (key === 'this' || key === 'self');
    const name = isReceiver ? 'this' : names.includes(key) ? key : /^\d+$/.test(key) ? names[Number(key)] : undefined;
    const drop = (why: string) => notes.push(`The spec for "${shortened(name ?? key)}" is not used: ${why}.`);
    const reading = readSpec(written);
    if (name === undefined) drop(`there is no such parameter (the function has ${names.join(', ') || 'none'})`);
    else if ('problem' in reading) drop(reading.problem);
    else if (!options.trusted && referencesOf(reading.spec).length > 0) drop(NAMES_CODE);
    else if (isReceiver && reading.spec.kind !== 'instances') drop('its kind must be instances');
    else specs.set(name, options.language === 'python' ? inPython(reading.spec) : reading.spec);
  }
  return specs;
}

function inPython(spec: Spec): Spec {
  return rewritten(spec, (part) => {
    const { kind, module, name } = part as Record<string, unknown>;
    if (kind === 'undefined') return { kind: 'none' };
    return module === '' && name === 'Error' ? { module, name: 'Exception' } : undefined;
  });
}

function readCalls({ forms }: Signature, json: unknown, options: HintOptions, notes: string[]): (Call | undefined)[] {
  if (json == null) return [];
  if (!Array.isArray(json)) notes.push('The examples are not used: give a list of calls, each a list of arguments.');
  return (Array.isArray(json) ? (json as unknown[]) : []).map((written, index) => {
    const reading = readJson(written, MAX_EXAMPLE_PARTS, (node) => {
      if (index >= MAX_HINTS) node.refuse(`only the first ${MAX_HINTS} are read`);
      const call = readCall(node, forms[0]?.parameters ?? [], options.language);
      return options.trusted || referencesOf(call).length === 0 ? call : node.refuse(NAMES_CODE);
    });
    if ('value' in reading) return reading.value;
    if (index <= MAX_HINTS) notes.push(`Example ${index + 1} is not used: ${reading.problem}.`);
    return undefined;
  });
}

function readCall(node: Node, parameters: readonly Parameter[], language: Language): Call {
  if (!isObject(node.value)) return { args: node.list(recipe) };
  const keys = node.keys();
  const named = (key: string) => parameters.find(({ name }) => name === key);
  if (keys.every((key) => (key === 'args' || key === 'kwargs') && !(named(key) && keys.length === 1))) {
    const { args = [] } = node.optional('args', (list) => list.list(recipe));
    return { args, ...node.optional('kwargs', (object) => object.entries(recipe)) };
  }
  const given = node.entries(recipe).map(([key, value]) => {
    return { parameter: named(key) ?? node.refuse(`there is no parameter "${shortened(key)}"`), value };
  });
  return arrange(parameters, given, language);
}

function withSpec(definitions: Definitions, parameter: Parameter, spec: Spec, trusted: boolean): Parameter {
  if (trusted) return { ...parameter, spec, origin: 'declared' };
  if (parameter.origin === 'guessed' || isUnknown(parameter.spec)) return { ...parameter, spec };
  const suggested = valuesOf(spec, definitions.language).map((value) => conform(definitions, parameter.spec, value));
  const inside = suggested.filter((value) => admits(definitions, parameter.spec, value));
  return {
    ...parameter,
    spec: { ...parameter.spec, examples: distinct([...(parameter.spec.examples ?? []), ...inside]) },
  };
}

/** A type that was guessed, or that has no values, makes room for what the examples show. */
function withValues(
  definitions: Definitions,
  parameter: Parameter,
  values: readonly Recipe[],
  trusted: boolean,
): Parameter {
  const { spec, origin } = parameter;
  if (values.length === 0) return parameter;
  const shown: Spec = { kind: 'anything', examples: values };
  if (trusted && !hasValues(definitions, spec)) return { ...parameter, spec: { kind: 'sampled_from', values } };
  if (origin === 'declared' || (origin === 'shown' && !trusted)) return parameter;
  const fit = values.every((value) => admits(definitions, spec, conform(definitions, spec, value)));
  if (trusted && origin === 'guessed' && (!fit || isUnknown(spec)))
    return { ...parameter, spec: shown, origin: 'shown' };
  return fit ? parameter : { ...parameter, spec: { kind: 'one_of', options: [spec, shown] } };
}

function hasValues(definitions: Definitions, spec: Spec): boolean {
  return definitions.shapes(spec).some((shape) => Number.isFinite(definitions.cost(shape)));
}

function canBeBuilt(definitions: Definitions, { forms, receiver }: Signature): boolean {
  const canBeGiven = (parameter: Parameter) => !isRequired(parameter) || hasValues(definitions, parameter.spec);
  return (
    (!receiver || hasValues(definitions, receiver)) && forms.some(({ parameters }) => parameters.every(canBeGiven))
  );
}

function plainReceiver(signature: Signature, language: Language): Input['receiver'] {
  const withoutParameters = { ...signature, examples: [], forms: [{ access: 'call', parameters: [] }] } as const;
  const [first] = createInputSource(withoutParameters, { language, seed: 0 }).sweep();
  return first?.receiver;
}

function valuesOf(spec: Spec, language: Language): Recipe[] {
  const parameters = [{ name: '', spec, passing: 'position', origin: 'declared' }] as const;
  const constants = { numbers: [], strings: [], patterns: [] };
  const signature = {
    forms: [{ access: 'call', parameters }],
    definitions: {},
    examples: [],
    constants,
    caught: [],
  } as const;
  const source = createInputSource(signature, { language, seed: 0 });
  const inputs = [...take(source.sweep(), SUGGESTED_VALUES), ...Array.from({ length: SUGGESTED_VALUES }, source.draw)];
  return inputs.flatMap(({ args }) => args);
}
