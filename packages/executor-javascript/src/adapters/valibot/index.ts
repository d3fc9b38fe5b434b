import type { JsonSchema } from '@confidence-scorer/input-generation';
import type { Members } from '../../realm/kinds.js';
import { wrap } from '../../realm/patching.js';
import { noteCheck } from '../../routes/watch.js';
import { type Adapter, describeSchema } from '../adapter.js';

interface Item extends Members {
  readonly kind: string;
  readonly type: string;
  readonly pipe?: readonly Item[];
}

const MAX_DEPTH = 8;
const FORMATS: Readonly<Record<string, string>> = {
  email: 'email',
  url: 'uri',
  uuid: 'uuid',
  iso_date: 'date',
  iso_timestamp: 'date-time',
};
const BOUNDS: Readonly<Record<string, string>> = {
  min_value: 'minimum',
  max_value: 'maximum',
  gt_value: 'exclusiveMinimum',
  lt_value: 'exclusiveMaximum',
};

function keywordsOf({ type, requirement }: Item, sized: 'Length' | 'Items'): JsonSchema {
  if (type === 'min_length' || type === 'non_empty') return { [`min${sized}`]: requirement ?? 1 };
  if (type === 'max_length') return { [`max${sized}`]: requirement };
  if (type === 'length') return { [`min${sized}`]: requirement, [`max${sized}`]: requirement };
  if (type === 'integer' || type === 'safe_integer') return { type: 'integer' };
  if (FORMATS[type]) return { format: FORMATS[type] };
  if (BOUNDS[type] && typeof requirement === 'number') return { [BOUNDS[type]]: requirement };
  return requirement instanceof RegExp ? { pattern: requirement.source } : {};
}

function jsonSchemaOf(schema: Item, depth: number): JsonSchema {
  const of = (inner: unknown): JsonSchema =>
    depth < MAX_DEPTH ? jsonSchemaOf(inner as Item, depth + 1) : { type: 'null' };
  const [first, ...actions] = schema.pipe ?? [];
  if (first) {
    // What follows a transformation checks another value than the one that was given.
    const end = actions.findIndex(({ type }) => type === 'transform');
    const checks = actions
      .slice(0, end < 0 ? undefined : end)
      .map((action) => keywordsOf(action, schema.type === 'array' ? 'Items' : 'Length'));
    return Object.assign({}, jsonSchemaOf(first, depth), ...checks) as JsonSchema;
  }
  if (/^(string|number|boolean|null)$/.test(schema.type)) return { type: schema.type };
  if (schema.entries) {
    const fields = Object.entries(schema.entries as Record<string, Item>);
    const required = fields.flatMap(([name, { type }]) =>
      /^(optional|exact_optional|nullish)$/.test(type) ? [] : [name],
    );
    return {
      type: 'object',
      properties: Object.fromEntries(fields.map(([name, field]) => [name, of(field)])),
      required,
    };
  }
  switch (schema.type) {
    case 'date':
      return { type: 'string', native: 'datetime' };
    case 'bigint':
      return { type: 'integer', native: 'bigint' };
    case 'literal':
      return { enum: [schema.literal] };
    case 'picklist':
    case 'enum':
      return { enum: schema.options };
    case 'array':
      return { type: 'array', items: of(schema.item) };
    case 'tuple':
      return { type: 'array', prefixItems: (schema.items as unknown[]).map(of) };
    case 'record':
      return { type: 'object', additionalProperties: of(schema.value) };
    case 'union':
    case 'variant':
      return { anyOf: (schema.options as unknown[]).map(of) };
    case 'intersect':
      return { allOf: (schema.options as unknown[]).map(of) };
    case 'nullable':
    case 'nullish':
      return { anyOf: [of(schema.wrapped), { type: 'null' }] };
    default:
      return schema.wrapped ? of(schema.wrapped) : {};
  }
}

export const valibot: Adapter = {
  schemaOf: (value) => ('~run' in value && 'kind' in value ? jsonSchemaOf(value as unknown as Item, 0) : undefined),
  required(specifier, exports) {
    if (specifier !== 'valibot') return undefined;
    const copy = { ...exports };
    for (const name of ['parse', 'safeParse', 'parseAsync', 'safeParseAsync', 'is'])
      wrap(copy, name, (proceed, args) => (noteCheck(args[1], () => describeSchema(args[0])), proceed(args)));
    return copy;
  },
};
