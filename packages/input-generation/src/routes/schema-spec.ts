/** The values that a simplified JSON Schema takes, as a spec. */
import { wordsOf } from '../generate/lexicon.js';
import { floatRecipe } from '../model/recipes.js';
import { isObject } from '../read/json.js';
import { SCALAR_TYPES } from '../read/recipes.js';
import type { Recipe } from '../recipe.js';
import type { Sizes, Spec } from '../spec.js';
import { boundsOf, isRequiredIn, listAt, numberAt, optionsOf, propertiesOf, schemaOf } from './json-schema.js';
import type { JsonSchema } from './route.js';

const MAX_MIN_SIZE = 5000;
/** The keys that generated rows have. */
const KEYS = [1, 2, 3];
export const UUIDS = KEYS.map((key) => `00000000-0000-4000-8000-00000000000${key}`);
const INSTANTS = ['2024-03-15T09:30:00Z', '2024-05-15T10:20:30Z', '2025-01-01T00:00:00Z', '2023-12-31T23:59:59Z'];

/** A pattern that the format's own checks accept, and plain values. */
const FORMATS = new Map<unknown, readonly [pattern: string, examples: readonly string[]]>([
  [
    'email',
    ['^[a-zA-Z][a-z0-9]{0,7}@example\\.(com|org)$', ['user1@example.com', 'user2@example.com', 'Ann@example.org']],
  ],
  ['uuid', ['^00000000-0000-4000-8000-00000000000[1-9]$', UUIDS]],
  [
    'uri',
    [
      '^https?://(www\\.)?example\\.(com|org)(/[a-z]{0,6})?(\\?[a-z]=[0-9])?$',
      ['https://example.com/a', 'http://example.org'],
    ],
  ],
  ['date', ['^20[23][0-9]-(0[1-9]|1[0-2])-(0[1-9]|1[0-9]|2[0-8])$', INSTANTS.map((at) => at.slice(0, 10))]],
  [
    'date-time',
    ['^20[23][0-9]-(0[1-9]|1[0-2])-(0[1-9]|1[0-9]|2[0-8])T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9]Z$', INSTANTS],
  ],
  ['time', ['^([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9]$', ['09:30:00']]],
  ['ipv4', ['^192\\.0\\.2\\.[1-9]$', ['192.0.2.1']]],
  ['cuid', ['^c[a-z0-9]{24}$', KEYS.map((key) => `c${String(key).padStart(24, '0')}`)]],
]);
const SYNONYMS = new Map<unknown, string>([
  ['url', 'uri'],
  ['guid', 'uuid'],
  ['uuid4', 'uuid'],
  ['datetime', 'date-time'],
  ['cuid2', 'cuid'],
]);
const JSON_LEAF: Spec = {
  kind: 'one_of',
  options: [{ kind: 'text' }, { kind: 'integers' }, { kind: 'booleans' }, { kind: 'none' }],
};

export const formatOf = ({ format }: JsonSchema): ReturnType<typeof FORMATS.get> =>
  FORMATS.get(SYNONYMS.get(format) ?? format);

export const namesKey = (name: string): boolean => /^(ids?|pk)$/.test(wordsOf(name).at(-1) ?? '');

export function plainRecipe(json: unknown): Recipe {
  if (Array.isArray(json)) return json.map(plainRecipe);
  if (isObject(json))
    return { $: 'object', entries: Object.entries(json).map(([key, item]) => [key, plainRecipe(item)]) };
  if (typeof json === 'number') return floatRecipe(json, 'javascript');
  return typeof json === 'string' || typeof json === 'boolean' ? json : null;
}

/** With `full`, no field is left out. `name` is that of the field which holds the value. */
export function specOfSchema(schema: JsonSchema, full: boolean, name = ''): Spec {
  const options = optionsOf(schema);
  if (options?.length) return { kind: 'one_of', options: options.map((option) => specOfSchema(option, full, name)) };
  const values = listAt(schema, 'enum');
  if (values?.length) return { kind: 'sampled_from', values: values.map(plainRecipe) };
  const scalar = SCALAR_TYPES.find((type) => type === schema.native);
  if (scalar) return { kind: 'scalars', type: scalar };
  switch (schema.type) {
    case 'string':
      return textSpec(schema, name);
    case 'integer':
    case 'number':
      return numberSpec(schema, name);
    case 'boolean':
      return { kind: 'booleans' };
    case 'null':
      return { kind: 'none' };
    case 'array': {
      const tuple = listAt(schema, 'prefixItems');
      if (tuple) return { kind: 'tuples', elements: tuple.map((item) => specOfSchema(schemaOf(item), full, name)) };
      return { kind: 'lists', elements: specOfSchema(schemaOf(schema.items), full, name), ...sizes(schema, 'Items') };
    }
    case 'object':
      return objectSpec(schema, full);
    default:
      return JSON_LEAF;
  }
}

function sizes(schema: JsonSchema, of: 'Length' | 'Items'): Sizes {
  const [least, most] = [numberAt(schema, `min${of}`), numberAt(schema, `max${of}`)];
  return {
    ...(least !== undefined && { min_size: Math.min(least, MAX_MIN_SIZE) }),
    ...(most !== undefined && { max_size: most }),
  };
}

function textSpec(schema: JsonSchema, name: string): Spec {
  const [known, plain = []] = formatOf(schema) ?? [];
  const pattern = known ?? (typeof schema.pattern === 'string' ? schema.pattern : undefined);
  const shown = [...plain, ...(listAt(schema, 'examples') ?? []), schema.default].filter(
    (it) => typeof it === 'string',
  );
  const keys = namesKey(name) && pattern === undefined ? KEYS.map(String) : [];
  const examples = [...shown, ...keys];
  const text: Spec = {
    kind: 'text',
    ...sizes(schema, 'Length'),
    ...(pattern !== undefined && { pattern }),
    ...(examples.length > 0 && { examples }),
  };
  const takesKeys = keys.length > 0 && (numberAt(schema, 'minLength') ?? 0) <= 1;
  return takesKeys ? { kind: 'one_of', options: [{ kind: 'sampled_from', values: keys }, text], examples } : text;
}

function numberSpec(schema: JsonSchema, name: string): Spec {
  const { min, max } = boundsOf(schema);
  const bounds = { ...(min !== undefined && { min_value: min }), ...(max !== undefined && { max_value: max }) };
  if (schema.native === 'bigint') return { kind: 'integers', big: true, ...bounds };
  const integers: Spec = { kind: 'integers', ...bounds };
  if (namesKey(name) && (min ?? 0) <= 1 && (max ?? Infinity) >= KEYS.length)
    return { kind: 'one_of', options: [{ kind: 'sampled_from', values: KEYS }, integers], examples: KEYS };
  if (schema.type === 'integer') return integers;
  // Most fields that take any number are meant for whole ones, which the database may insist on.
  const holdsWhole = Math.ceil(min ?? -Infinity) <= Math.floor(max ?? Infinity);
  return { kind: 'one_of', options: [...(holdsWhole ? [integers] : []), { kind: 'floats', ...bounds }] };
}

function objectSpec(schema: JsonSchema, full: boolean): Spec {
  const properties = propertiesOf(schema);
  const rest = schemaOf(schema.additionalProperties);
  if (properties.length === 0 && Object.keys(rest).length > 0)
    return { kind: 'dictionaries', keys: { kind: 'text' }, values: specOfSchema(rest, full) };
  return {
    kind: 'records',
    fields: Object.fromEntries(properties.map(([name, property]) => [name, specOfSchema(property, full, name)])),
    optional: full ? [] : properties.flatMap(([name]) => (isRequiredIn(schema, name) ? [] : [name])),
  };
}
