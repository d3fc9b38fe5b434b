/** Reads JSON Schema, which is outside input: a keyword of the wrong type counts as absent. */
import { isObject } from '../read/json.js';
import type { JsonSchema } from './route.js';

/** A recursive schema is unrolled this deep. */
const MAX_DEPTH = 6;
const MAX_REFERENCES = 400;

export const numberAt = (schema: JsonSchema, keyword: string): number | undefined =>
  Number.isFinite(schema[keyword]) ? (schema[keyword] as number) : undefined;

export const listAt = (schema: JsonSchema, keyword: string): readonly unknown[] | undefined =>
  Array.isArray(schema[keyword]) ? (schema[keyword] as unknown[]) : undefined;

export const schemaOf = (value: unknown): JsonSchema => (isObject(value) ? value : {});

export const optionsOf = (schema: JsonSchema): JsonSchema[] | undefined => listAt(schema, 'anyOf')?.map(schemaOf);

export const propertiesOf = (schema: JsonSchema): [string, JsonSchema][] =>
  Object.entries(schemaOf(schema.properties)).map(([name, property]) => [name, schemaOf(property)]);

export const isRequiredIn = (schema: JsonSchema, name: string): boolean =>
  listAt(schema, 'required')?.includes(name) === true;

/** The same schema with no `$ref`, `allOf`, `oneOf` or `const`, and with at most one `type`. */
export function simplified(root: JsonSchema): JsonSchema {
  let references = 0;
  const visit = (given: unknown, depth: number): JsonSchema => {
    const { $ref, $defs, definitions, allOf, oneOf, nullable, ...schema } = schemaOf(given);
    if (depth > MAX_DEPTH) return { type: schema.type === 'array' ? 'array' : 'null', maxItems: 0 };
    if (typeof $ref === 'string') {
      const found = $ref
        .split('/')
        .slice(1)
        .reduce<unknown>((holder, key) => schemaOf(holder)[key], root);
      return references++ < MAX_REFERENCES ? visit({ ...schemaOf(found), ...schema }, depth + 1) : { type: 'null' };
    }
    if (Array.isArray(allOf)) return [schema, ...(allOf as unknown[])].map((one) => visit(one, depth)).reduce(joined);
    if (nullable === true) return { anyOf: [visit(schema, depth), { type: 'null' }] };
    const { anyOf = oneOf, ...shared } = schema;
    const types = listAt(schema, 'type')?.map((type) => ({ type }));
    const options = Array.isArray(anyOf) ? anyOf.map(schemaOf) : types;
    if (options) {
      const own = options.map((option) => visit({ ...shared, ...(types && { type: undefined }), ...option }, depth));
      return { anyOf: own.flatMap((option) => optionsOf(option) ?? option) };
    }
    const inner = (part: unknown): JsonSchema => visit(part, depth + 1);
    const tuple = listAt(schema, 'prefixItems') ?? listAt(schema, 'items');
    const properties = propertiesOf(schema).map(([name, property]) => [name, inner(property)]);
    return {
      ...schema,
      ...('const' in schema && { enum: [schema.const] }),
      ...(schema.properties !== undefined && { type: 'object', properties: Object.fromEntries(properties) }),
      ...(tuple
        ? { prefixItems: tuple.map(inner), items: undefined }
        : isObject(schema.items) && { items: inner(schema.items) }),
      ...(isObject(schema.additionalProperties) && { additionalProperties: inner(schema.additionalProperties) }),
    };
  };
  return visit(root, 0);
}

function joined(one: JsonSchema, other: JsonSchema): JsonSchema {
  if (!one.properties || !other.properties) return { ...one, ...other };
  return {
    ...one,
    ...other,
    properties: { ...schemaOf(one.properties), ...schemaOf(other.properties) },
    required: [...(listAt(one, 'required') ?? []), ...(listAt(other, 'required') ?? [])],
  };
}

/** The head's schema without the optional fields that the base does not know: no old client sends those. */
export function withoutNewOptions(head: JsonSchema, base: JsonSchema): JsonSchema {
  const olds = optionsOf(base) ?? [base];
  const options = optionsOf(head);
  if (options) return { anyOf: options.map((option) => withoutNewOptions(option, base)) };
  if (head.items)
    return { ...head, items: withoutNewOptions(schemaOf(head.items), schemaOf(olds.find((old) => old.items)?.items)) };
  if (!head.properties) return head;
  const known = new Map(olds.flatMap(propertiesOf));
  const kept = propertiesOf(head).flatMap(([name, property]) => {
    const old = known.get(name);
    if (old) return [[name, withoutNewOptions(property, old)]];
    return isRequiredIn(head, name) ? [[name, property]] : [];
  });
  return { ...head, properties: Object.fromEntries(kept) };
}

/** The least and the greatest number that it takes. */
export function boundsOf(schema: JsonSchema): { min?: number; max?: number } {
  const step = schema.type === 'integer' ? 1 : 0.01;
  const [above, below] = [numberAt(schema, 'exclusiveMinimum'), numberAt(schema, 'exclusiveMaximum')];
  // Libraries give the limits of the type itself, which no programmer wrote.
  const written = (bound: number | undefined) => (bound !== undefined && Math.abs(bound) < 1e15 ? bound : undefined);
  return {
    min: written(above === undefined ? numberAt(schema, 'minimum') : above + step),
    max: written(below === undefined ? numberAt(schema, 'maximum') : below - step),
  };
}
