import { ANYTHING } from '../model/anything.js';
import { arrange } from '../model/arguments.js';
import { distinct, times } from '../model/lists.js';
import { isObject, readJson, shortened, type Node } from '../read/json.js';
import { recipe } from '../read/recipes.js';
import { readSpec } from '../read/written-spec.js';
import type { Call, Language } from '../recipe.js';
import type { Parameter, Signature, SignatureRequest, Spec } from '../spec.js';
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
  /** Lets the user's hints stand in for parameters that could not be read at all. A method needs a spec for `this`. */
  readonly kind?: SignatureRequest['kind'];
}

const MAX_HINTS = 200;
const MAX_EXAMPLE_PARTS = 50_000;
const RECEIVER_NAMES = ['this', 'self'];
const NAMES_CODE = 'a suggestion may not name classes or constants of the code';

/** For a function that could not be described: the parameters that the hints name, or as many as their examples give. */
export function withHintedForm(signature: Signature, { specs, examples }: Hints, { kind }: HintOptions): Signature {
  const keys = typeof specs === 'object' && specs !== null ? Object.keys(specs) : [];
  const isMethod = kind === 'method' || keys.some((key) => RECEIVER_NAMES.includes(key));
  if (kind === 'accessor' || (!kind && !isMethod)) return signature;
  const named = keys.filter((key) => !RECEIVER_NAMES.includes(key));
  const first: unknown = Array.isArray(examples) ? examples[0] : undefined;
  const count = Math.min(MAX_HINTS, Math.max(named.length, Array.isArray(first) ? first.length : 0));
  const parameters = times(count, (index): Parameter => {
    return { name: named[index] ?? String(index), spec: ANYTHING, passing: 'position', origin: 'guessed' };
  });
  const receiver = { kind: 'instances', makers: [], members: [] } as const;
  return { ...signature, forms: [{ access: 'call', parameters }], ...(isMethod && { receiver }) };
}

export function readSpecs(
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
    const isReceiver = receiver && options.trusted && RECEIVER_NAMES.includes(key);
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

export function readCalls(
  { forms }: Signature,
  json: unknown,
  options: HintOptions,
  notes: string[],
): (Call | undefined)[] {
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
