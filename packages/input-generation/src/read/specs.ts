import type { Bounds, InstanceSpec, Maker, Member, Parameter, Signature, Sizes, Spec, SpecKind } from '../spec.js';
import { count, finite, flag, listOf, oneOf, readJson, text, type Node } from './json.js';
import {
  access,
  binaryForm,
  call,
  input,
  parameterName,
  recipe,
  reference,
  role,
  SCALAR_TYPES,
  side,
} from './recipes.js';
import { jsonSchema, route } from './routes.js';

const MAX_SIGNATURE_PARTS = 3_000_000;
/** Every input has to hold this many, so more would exhaust the memory. */
const MAX_MIN_SIZE = 100_000;

const passing = oneOf(['position', 'name', 'either', 'rest', 'named-rest']);
const origin = oneOf(['declared', 'shown', 'guessed']);
const listForm = oneOf(['tuple', 'set', 'frozenset', 'iterator', 'async-iterator']);

/** Reads one spec inside another. */
type Inner = (node: Node) => Spec;

/** The signature that an executor described, or nothing where it is not one. */
export function readSignature(json: unknown): Signature | undefined {
  const reading = readJson(json, MAX_SIGNATURE_PARTS, signature);
  return 'value' in reading ? reading.value : undefined;
}

export function spec(node: Node, inner: Inner = spec): Spec {
  return { ...specKind(node, inner), ...node.optional('examples', listOf(recipe)) };
}

function signature(node: Node): Signature {
  const constants = node.get('constants');
  return {
    forms: node.get('forms').list((form) => ({ access: access(form.get('access')), ...parameters(form, spec) })),
    ...node.optional('receiver', (it) => ({ ...instances(it, spec), ...it.optional('examples', listOf(recipe)) })),
    ...node.optional('resultMembers', (members) => members.list((one) => member(one, spec))),
    definitions: Object.fromEntries(node.get('definitions').entries(spec)),
    examples: node.get('examples').list(input),
    constants: {
      numbers: constants.get('numbers').list(finite),
      strings: constants.get('strings').list(text),
      patterns: constants
        .get('patterns')
        .list((it) => ({ source: text(it.get('source')), flags: text(it.get('flags')) })),
    },
    caught: node.get('caught').list(reference),
    ...node.optional('written', listOf(input)),
    ...node.optional('sentinels', listOf(reference)),
    ...node.optional('documents', (documents) => documents.list((one) => spec(one))),
    ...node.optional('capacities', listOf(finite)),
    ...node.optional('calls', listOf(listOf(call))),
    ...node.optional('route', route),
    ...node.optional('schema', jsonSchema),
    ...node.optional('unbuildable', text),
  };
}

function specKind(node: Node, inner: Inner): SpecKind {
  const kind = text(node.get('kind'));
  const part = (key: string) => inner(node.get(key));
  const parts = (key: string) => Object.fromEntries(node.get(key).entries(inner));
  switch (kind) {
    case 'booleans':
    case 'none':
    case 'undefined':
    case 'anything':
      return { kind };
    case 'integers':
      return { kind, ...bounds(node), ...node.optional('big', flag) };
    case 'floats':
      return { kind, ...bounds(node) };
    case 'text':
      return { kind, ...sizes(node), ...node.optional('pattern', text) };
    case 'binary':
      return { kind, ...sizes(node), ...node.optional('as', binaryForm) };
    case 'scalars':
      return { kind, type: oneOf(SCALAR_TYPES)(node.get('type')) };
    case 'sampled_from':
      return { kind, values: node.get('values').list(recipe) };
    case 'lists':
      return { kind, elements: part('elements'), ...sizes(node), ...node.optional('as', listForm) };
    case 'tuples':
      return { kind, elements: node.get('elements').list(inner) };
    case 'dictionaries':
      return {
        kind,
        keys: part('keys'),
        values: part('values'),
        ...sizes(node),
        ...node.optional('as', oneOf(['map'])),
      };
    case 'records':
      return {
        kind,
        fields: parts('fields'),
        ...node.optional('optional', listOf(text)),
        ...node.optional('rest', inner),
        ...node.optional('as', oneOf(['instance'])),
      };
    case 'one_of':
      return { kind, options: node.get('options').list(inner) };
    case 'promises':
      return { kind, value: part('value') };
    case 'errors':
      return { kind, class: reference(node.get('class')) };
    case 'named':
      return { kind, name: text(node.get('name')) };
    case 'instances':
      return instances(node, inner);
    case 'callbacks':
      return {
        kind,
        ...node.optional('returns', (returns) => (returns.value === 'self' ? ('self' as const) : inner(returns))),
        ...node.optional('async', flag),
        ...node.optional('role', role),
        ...node.optional('parameters', listOf(parameterName)),
      };
    case 'collaborators':
      return {
        kind,
        name: text(node.get('name')),
        members: parts('members'),
        ...node.optional('class', reference),
        ...node.optional('optional', listOf(text)),
      };
    default:
      return node.get('kind').expected('a kind of spec');
  }
}

function bounds(node: Node): Bounds {
  return { ...node.optional('min_value', finite), ...node.optional('max_value', finite) };
}

function sizes(node: Node): Sizes {
  const least = (size: Node) => (count(size) > MAX_MIN_SIZE ? size.expected(`at most ${MAX_MIN_SIZE}`) : count(size));
  return { ...node.optional('min_size', least), ...node.optional('max_size', count) };
}

function instances(node: Node, inner: Inner): InstanceSpec {
  const maker = (one: Node): Maker => ({
    maker: reference(one.get('maker')),
    ...one.optional('factory', flag),
    ...one.optional('validates', flag),
    ...parameters(one, inner),
  });
  const { members = [] } = node.optional('members', (all) => all.list((one) => member(one, inner)));
  return { kind: 'instances', makers: node.get('makers').list(maker), members };
}

function member(node: Node, inner: Inner): Member {
  const use = { name: text(node.get('name')), access: access(node.get('access')) };
  return { ...use, ...parameters(node, inner), ...node.optional('prepares', flag) };
}

function parameters(owner: Node, inner: Inner): { parameters: Parameter[] } {
  const parameter = (node: Node): Parameter => ({
    name: text(node.get('name')),
    spec: inner(node.get('spec')),
    passing: 'position',
    origin: 'declared',
    ...node.optional('passing', passing),
    ...node.optional('origin', origin),
    ...node.optional('optional', flag),
    ...node.optional('only', side),
  });
  return { parameters: owner.get('parameters').list(parameter) };
}
