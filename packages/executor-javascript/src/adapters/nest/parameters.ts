/** What a controller's method takes, from its parameters' decorators and class-validator's. */
import type { Endpoint, JsonSchema } from '@confidence-scorer/input-generation';
import type { Callable, Members } from '../../realm/kinds.js';
import type { Sought } from '../../routes/host.js';
import { describeSchema } from '../adapter.js';

interface Rule {
  readonly type: string;
  readonly name?: string;
  readonly propertyName: string;
  readonly each?: boolean;
  readonly constraints?: readonly unknown[];
}

/** By Nest's `RouteParamtypes`. */
const PARTS: Readonly<Record<string, string>> = { 3: 'body', 4: 'query', 5: 'params', 6: 'headers' };
const MAX_DEPTH = 4;
const BY_CLASS: Readonly<Record<string, JsonSchema>> = {
  Number: { type: 'number' },
  Boolean: { type: 'boolean' },
  String: { type: 'string' },
  Date: { type: 'string', format: 'date-time' },
  ParseIntPipe: { type: 'integer' },
  ParseFloatPipe: { type: 'number' },
  ParseBoolPipe: { type: 'boolean' },
  ParseUUIDPipe: { type: 'string', format: 'uuid' },
};
const KEYWORDS: Readonly<Record<string, (...constraints: never[]) => JsonSchema>> = {
  isString: () => ({ type: 'string' }),
  isInt: () => ({ type: 'integer' }),
  isNumber: () => ({ type: 'number' }),
  isBoolean: () => ({ type: 'boolean' }),
  isEmail: () => ({ type: 'string', format: 'email' }),
  isUrl: () => ({ type: 'string', format: 'uri' }),
  isUuid: () => ({ type: 'string', format: 'uuid' }),
  isDateString: () => ({ type: 'string', format: 'date-time' }),
  isIso8601: () => ({ type: 'string', format: 'date-time' }),
  isNumberString: () => ({ type: 'string', pattern: '^[0-9]{1,3}$' }),
  isNotEmpty: () => ({ minLength: 1 }),
  isPositive: () => ({ exclusiveMinimum: 0 }),
  min: (minimum: number) => ({ minimum }),
  max: (maximum: number) => ({ maximum }),
  minLength: (minLength: number) => ({ minLength }),
  maxLength: (maxLength: number) => ({ maxLength }),
  isLength: (minLength: number, maxLength?: number) => ({ minLength, maxLength }),
  arrayNotEmpty: () => ({ minItems: 1 }),
  arrayMinSize: (minItems: number) => ({ minItems }),
  arrayMaxSize: (maxItems: number) => ({ maxItems }),
  matches: (pattern: RegExp | string) => ({ pattern: typeof pattern === 'string' ? pattern : pattern.source }),
  isIn: (values: unknown[]) => ({ enum: values }),
  isEnum: (all: Members) => ({ enum: Object.keys(all).flatMap((key) => (/^\d+$/.test(key) ? [] : [all[key]])) }),
};

const metadata = (...args: unknown[]): unknown =>
  (Reflect as unknown as { getMetadata: Callable }).getMetadata(...args);
const nameOf = (value: unknown): string => (typeof value === 'function' ? value.name : (value?.constructor.name ?? ''));

function attempt<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    // The package is not installed.
    return undefined;
  }
}

function schemaOfClass(type: unknown, sought: Sought, depth = 0): JsonSchema | undefined {
  if (typeof type !== 'function' || depth > MAX_DEPTH) return undefined;
  const known = BY_CLASS[type.name] ?? describeSchema((type as { schema?: unknown }).schema);
  if (known) return known;
  const storage = attempt(() => (sought.require('class-validator').getMetadataStorage as Callable)()) as
    Members | undefined;
  const rules = ((storage?.getTargetValidationMetadatas as Callable | undefined)?.call(
    storage,
    type,
    '',
    true,
    false,
  ) ?? []) as Rule[];
  const names = [...new Set(rules.map(({ propertyName }) => propertyName))];
  if (names.length === 0) return undefined;
  const own = (name: string): Rule[] => rules.filter(({ propertyName }) => propertyName === name);
  const keywords = (some: readonly Rule[]): JsonSchema =>
    Object.assign(
      {},
      ...some.map(({ name = '', constraints = [] }) => KEYWORDS[name]?.(...(constraints as never[]))),
    ) as JsonSchema;
  const property = (name: string): JsonSchema => {
    const declared = metadata('design:type', type.prototype, name);
    const types = attempt(() => sought.require('class-transformer/cjs/storage').defaultMetadataStorage) as
      Members | undefined;
    const hint = (types?.findTypeMetadata as Callable | undefined)?.call(types, type, name) as
      { typeFunction?: Callable } | undefined;
    const inner = schemaOfClass(attempt(() => hint?.typeFunction?.()) ?? declared, sought, depth + 1);
    const [each, whole] = [true, false].map((wanted) =>
      keywords(own(name).filter((rule) => Boolean(rule.each) === wanted)),
    );
    return declared === Array
      ? { ...whole, type: 'array', items: { ...inner, ...each } }
      : { type: 'string', ...inner, ...whole };
  };
  const required = names.filter((name) => own(name).every((rule) => rule.type !== 'conditionalValidation'));
  return { type: 'object', properties: Object.fromEntries(names.map((name) => [name, property(name)])), required };
}

export function partsOf(controller: object, method: string, sought: Sought): Partial<Endpoint> {
  const decorated = (metadata('__routeArguments__', controller.constructor, method) ?? {}) as Record<string, Members>;
  const types = (metadata('design:paramtypes', controller, method) ?? []) as unknown[];
  const parts: Record<string, JsonSchema> = {};
  for (const [key, { index, data, pipes = [] }] of Object.entries(decorated)) {
    const part = PARTS[key.split(':')[0] ?? ''];
    const piped = (pipes as Members[])
      .map((pipe) => BY_CLASS[nameOf(pipe)] ?? describeSchema(pipe.schema))
      .find(Boolean);
    const type = types[Number(index)];
    // All of a path or a query is text, so that type says nothing of what the text is.
    const schema = piped ?? (type === String && part !== 'body' ? undefined : schemaOfClass(type, sought));
    if (!part || !schema) continue;
    const properties = { ...(parts[part]?.properties as object | undefined), [String(data)]: schema };
    parts[part] = typeof data === 'string' ? { type: 'object', properties, guessed: part !== 'params' } : schema;
  }
  return parts;
}
