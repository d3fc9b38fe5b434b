import { floatRecipe } from '../model/recipes.js';
import type {
  Answer,
  Call,
  Entries,
  Input,
  InstanceRecipe,
  ParameterName,
  Recipe,
  Reference,
  Step,
} from '../recipe.js';
import { database } from './database.js';
import { count, finite, flag, isObject, listOf, oneOf, readJson, text, type Node } from './json.js';
import { circumstance } from './surroundings.js';

const MAX_PARTS = 1_000_000;

export const access = oneOf(['call', 'get', 'set', 'apply']);
export const side = oneOf(['base', 'head']);
export const role = oneOf(['effect', 'read', 'link', 'log']);
// prettier-ignore
export const SCALAR_TYPES = [
  'date', 'datetime', 'time', 'timedelta', 'decimal', 'fraction', 'complex', 'uuid', 'path', 'url', 'regexp', 'symbol',
  'class',
] as const;
// prettier-ignore
export const binaryForm = oneOf([
  'bytes', 'bytearray', 'BytesIO', 'StringIO', 'Buffer', 'ArrayBuffer', 'DataView', 'Uint8Array', 'Uint8ClampedArray',
  'Uint16Array', 'Uint32Array', 'Int8Array', 'Int16Array', 'Int32Array', 'Float16Array', 'Float32Array', 'Float64Array',
  'BigInt64Array', 'BigUint64Array',
]);
const specialFloat = oneOf(['NaN', 'Infinity', '-Infinity', '-0']);

/** The input that a report stored, or nothing where it is not one. */
export function readInput(json: unknown): Input | undefined {
  const reading = readJson(json, MAX_PARTS, input);
  return 'value' in reading ? reading.value : undefined;
}

export function input(node: Node): Input {
  return {
    ...call(node),
    ...node.optional('access', access),
    ...node.optional('receiver', instance),
    ...node.optional('earlier', listOf(call)),
    ...node.optional('handedOn', (it) => ({
      member: text(it.get('member')),
      ...it.optional('field', text),
      ...it.optional('isKey', flag),
      argument: count(it.get('argument')),
    })),
    ...node.optional('later', listOf(step)),
    ...node.optional('onResult', listOf(step)),
    ...node.optional('reply', (reply) => ({ status: count(reply.get('status')), body: text(reply.get('body')) })),
    ...node.optional('surroundings', listOf(circumstance)),
    ...node.optional('database', database),
  };
}

/** Plain JSON is a recipe too: an object without a `$` stands for itself. */
export function recipe(node: Node): Recipe {
  const { value } = node;
  if (value === null || typeof value === 'boolean') return value;
  if (typeof value === 'string') return text(node);
  if (typeof value === 'number') return floatRecipe(value, 'javascript');
  if (Array.isArray(value)) return node.list(recipe);
  if (!isObject(value)) return node.expected('a value');
  // YAML reads an unquoted date as one.
  if (value instanceof Date) return value.toJSON();
  return typeof value.$ === 'string' ? tagged(node, value.$) : { $: 'object', entries: node.entries(recipe) };
}

export function reference(node: Node): Reference {
  const more = { ...node.optional('headModule', text), ...node.optional('source', text) };
  return { module: text(node.get('module')), name: text(node.get('name')), ...more };
}

export function parameterName(node: Node): ParameterName {
  const given = node.get('default');
  return { name: text(node.get('name')), ...(given.value !== undefined && { default: recipe(given) }) };
}

function tagged(node: Node, $: string): Recipe {
  const items = () => node.get('items').list(recipe);
  const value = node.get('value');
  switch ($) {
    case 'undefined':
    case 'hole':
      return { $ };
    case 'float':
      return { $, value: typeof value.value === 'number' ? finite(value) : specialFloat(value) };
    case 'bigint':
      return /^-?\d{1,4000}$/.test(text(value)) ? { $, value: text(value) } : value.expected('digits');
    case 'scalar':
      return { $, type: oneOf(SCALAR_TYPES)(node.get('type')), value: text(value) };
    case 'binary':
      return { $, as: binaryForm(node.get('as')), values: node.get('values').list(finite) };
    case 'tuple':
      return { $, items: items() };
    case 'set':
      return { $, items: items(), ...node.optional('frozen', flag) };
    case 'iterator':
      return { $, items: items(), ...node.optional('async', flag) };
    case 'object':
      return {
        $,
        entries: entries(node.get('entries')),
        ...node.optional('as', oneOf(['instance', 'bare', 'request'])),
      };
    case 'map':
      return { $, entries: node.get('entries').list((entry) => entry.pair(recipe, recipe)) };
    case 'promise':
      return { $, value: recipe(value) };
    case 'error':
      return { $, class: reference(node.get('class')), message: text(node.get('message')) };
    case 'reference':
      return { $, to: reference(node.get('to')) };
    case 'only':
      return { $, side: side(node.get('side')), value: recipe(value) };
    case 'instance':
      return instance(node);
    case 'callback':
      return {
        $,
        name: text(node.get('name')),
        role: role(node.get('role')),
        ...node.optional('async', flag),
        ...node.optional('parameters', listOf(parameterName)),
        ...node.optional('cursor', flag),
        answers: node.get('answers').list(answer),
      };
    case 'collaborator': {
      const members = entries(node.get('members'));
      const marks = { ...node.optional('class', reference), ...node.optional('headNames', listOf(text)) };
      return { $, name: text(node.get('name')), ...marks, members };
    }
    default:
      return node.get('$').expected('a kind of value');
  }
}

function entries(node: Node): Entries {
  return node.list((entry) => entry.pair(text, recipe));
}

export function call(node: Node): Call {
  return { args: node.get('args').list(recipe), ...node.optional('kwargs', entries) };
}

function step(node: Node): Step {
  return { member: text(node.get('member')), access: access(node.get('access')), ...call(node) };
}

function instance(node: Node): InstanceRecipe {
  const maker = reference(node.get('maker'));
  const { steps = [] } = node.optional('steps', listOf(step));
  return { $: 'instance', maker, ...node.optional('factory', flag), ...call(node), steps };
}

function answer(node: Node): Answer {
  const keys = node.keys();
  if (keys.includes('throws')) return { throws: reference(node.get('throws')) };
  if (keys.includes('argument')) return { argument: count(node.get('argument')) };
  return keys.includes('self') ? { self: true } : { returns: recipe(node.get('returns')) };
}
