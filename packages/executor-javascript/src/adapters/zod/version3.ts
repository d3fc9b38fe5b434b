/** Zod 3 cannot write JSON Schema itself. */
import type { JsonSchema } from '@confidence-scorer/input-generation';
import type { Members } from '../../realm/kinds.js';

export interface Schema3 {
  readonly _def: Members & { readonly typeName: string };
  isOptional(): boolean;
}

interface Check {
  readonly kind: string;
  readonly value?: number;
  readonly inclusive?: boolean;
  readonly regex?: RegExp;
}

const MAX_DEPTH = 8;

function textKeywords({ kind, value, regex }: Check): JsonSchema {
  if (kind === 'min' || kind === 'max') return { [`${kind}Length`]: value };
  if (kind === 'length') return { minLength: value, maxLength: value };
  if (kind === 'regex') return { pattern: regex?.source };
  return /^(email|url|uuid|cuid2?|datetime|date|time)$/.test(kind) ? { format: kind } : {};
}

function numberKeywords({ kind, value, inclusive }: Check): JsonSchema {
  if (kind === 'min') return { [inclusive ? 'minimum' : 'exclusiveMinimum']: value };
  if (kind === 'max') return { [inclusive ? 'maximum' : 'exclusiveMaximum']: value };
  return kind === 'int' ? { type: 'integer' } : {};
}

export function jsonSchemaOf3({ _def: def }: Schema3, depth = 0): JsonSchema {
  const of = (inner: unknown): JsonSchema =>
    depth < MAX_DEPTH ? jsonSchemaOf3(inner as Schema3, depth + 1) : { type: 'null' };
  const checked = (type: string, keywords: (check: Check) => JsonSchema): JsonSchema =>
    Object.assign({ type }, ...(def.checks as Check[]).map(keywords)) as JsonSchema;
  const size = (limit: unknown): unknown => (limit as Members | null)?.value;
  switch (def.typeName.slice('Zod'.length)) {
    case 'String':
      return checked('string', textKeywords);
    case 'Number':
      return checked('number', numberKeywords);
    case 'BigInt':
      return { type: 'integer', native: 'bigint' };
    case 'Boolean':
      return { type: 'boolean' };
    case 'Date':
      return { type: 'string', native: 'datetime' };
    case 'Null':
      return { type: 'null' };
    case 'Literal':
      return { enum: [def.value] };
    case 'Enum':
    case 'NativeEnum':
      return { enum: Object.values(def.values as object) };
    case 'Array':
      return {
        type: 'array',
        items: of(def.type),
        minItems: size(def.minLength ?? def.exactLength),
        maxItems: size(def.maxLength ?? def.exactLength),
      };
    case 'Tuple':
      return { type: 'array', prefixItems: (def.items as unknown[]).map(of) };
    case 'Record':
      return { type: 'object', additionalProperties: of(def.valueType) };
    case 'Object': {
      const fields = Object.entries((def.shape as () => Record<string, Schema3>)());
      const required = fields.flatMap(([name, field]) => (field.isOptional() ? [] : [name]));
      return {
        type: 'object',
        properties: Object.fromEntries(fields.map(([name, field]) => [name, of(field)])),
        required,
      };
    }
    case 'Union':
    case 'DiscriminatedUnion':
      return { anyOf: (def.options as unknown[]).map(of) };
    case 'Intersection':
      return { allOf: [of(def.left), of(def.right)] };
    case 'Nullable':
      return { anyOf: [of(def.innerType), { type: 'null' }] };
    case 'Lazy':
      return of((def.getter as () => unknown)());
    default: {
      const inner = def.innerType ?? def.schema ?? def.in ?? def.type;
      return inner ? jsonSchemaOf3(inner as Schema3, depth) : {};
    }
  }
}
