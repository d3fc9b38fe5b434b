import type { JsonSchema } from '@confidence-scorer/input-generation';
import { uncounted } from '../../instrument/counting/counters.js';
import { type Callable, isObject, type Members } from '../../realm/kinds.js';
import { wrap } from '../../realm/patching.js';
import { onRelease } from '../../realm/reuse.js';
import { noteCheck } from '../../routes/watch.js';
import { type Adapter, describeSchema, firstTime } from '../adapter.js';
import { jsonSchemaOf3, type Schema3 } from './version3.js';

interface Schema4 {
  readonly _zod: { readonly def: Members & { readonly type: string } };
}

const IN_ZOD = /[\\/]zod[\\/]/;
const PARSERS = ['parse', 'safeParse', 'parseAsync', 'safeParseAsync'];

let toJsonSchema: Callable | undefined;

onRelease(() => (toJsonSchema = undefined));

function jsonSchemaOf4(schema: unknown): JsonSchema | undefined {
  const override = ({ zodSchema, jsonSchema }: { zodSchema: Schema4; jsonSchema: Members }): void => {
    const { type, in: first, out } = zodSchema._zod.def;
    if (type === 'date') Object.assign(jsonSchema, { type: 'string', native: 'datetime' });
    if (type === 'bigint') Object.assign(jsonSchema, { type: 'integer', native: 'bigint' });
    // `preprocess` takes anything, and is meant for what comes after it.
    if (type === 'pipe' && (first as Schema4)._zod.def.type === 'transform')
      Object.assign(jsonSchema, jsonSchemaOf4(out));
  };
  return toJsonSchema?.(schema, { io: 'input', unrepresentable: 'any', override }) as JsonSchema | undefined;
}

function watch(schema: unknown, value: unknown): void {
  noteCheck(value, () => uncounted(() => describeSchema(schema)));
}

export const zod: Adapter = {
  schemaOf(value) {
    if ('_zod' in value) return jsonSchemaOf4(value);
    return '_def' in value && 'safeParse' in value ? jsonSchemaOf3(value as unknown as Schema3) : undefined;
  },
  required(specifier, exports, from) {
    if (!specifier.startsWith('zod') && !IN_ZOD.test(from)) return undefined;
    const members = exports as Record<string, Callable | undefined>;
    if (specifier.startsWith('zod')) toJsonSchema = members.toJSONSchema ?? toJsonSchema;
    const old = members.ZodType?.prototype as unknown;
    if (isObject(old) && '_parseSync' in old && firstTime(old)) {
      for (const name of ['safeParse', 'safeParseAsync', '~validate'])
        wrap(old, name, (proceed, args, schema) => (watch(schema, args[0]), proceed(args)));
    }
    if (!/\/parse\.c?js$/.test(specifier) || !members.safeParse) return undefined;
    // Its exports are frozen, so its other modules get a copy.
    const copy = { ...members, __esModule: true };
    for (const name of PARSERS) wrap(copy, name, (proceed, args) => (watch(args[0], args[1]), proceed(args)));
    return copy;
  },
};
