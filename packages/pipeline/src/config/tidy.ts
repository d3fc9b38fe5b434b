import { z } from 'zod';
import { isRecord } from './config.js';

export type Path = readonly PropertyKey[];

const YES = /^(true|yes|y|on)$/i;
const NO = /^(false|no|n|off)$/i;
const NUMBER = /^[+-]?(\d+(_\d{3})*\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const NOTHING = /^(null|none|~)$/i;

/**
 * Brings what people type to the form that the schema states: empty sections, quoted numbers, yes and no, other letter
 * case, one item for a list. What has no single reading is left for the schema to refuse.
 * `typed` gives a scalar as it was written, since YAML reads the text 3.10 as the number 3.1.
 */
export function tidy(
  value: unknown,
  schema: z.core.$ZodType,
  typed: (path: Path) => string | undefined,
  path: Path = [],
): unknown {
  const inner = (item: unknown, itemSchema: z.core.$ZodType, key: PropertyKey): unknown =>
    tidy(item, itemSchema, typed, [...path, key]);
  const text = typeof value === 'string' ? value.trim() : undefined;

  if (schema instanceof z.ZodOptional) {
    const isEmpty = value === null && !(schema.unwrap() instanceof z.ZodNullable);
    return isEmpty || value === undefined ? undefined : tidy(value, schema.unwrap(), typed, path);
  }
  if (schema instanceof z.ZodNullable) {
    return value === null || NOTHING.test(text ?? '') ? null : tidy(value, schema.unwrap(), typed, path);
  }
  if (schema instanceof z.ZodUnion) {
    const readings = schema.options.map((option) => ({ option, reading: tidy(value, option, typed, path) }));
    const fits = ({ option, reading }: (typeof readings)[number]): boolean => z.safeParse(option, reading).success;
    // Where none fits, the one of the right kind leaves the schema only the real slip to complain of.
    const nearest = readings.find(fits) ?? readings.find(({ reading }) => reading !== value);
    if (nearest && !z.safeParse(schema, value).success) return nearest.reading;
  }
  if (schema instanceof z.ZodObject && isRecord(value ?? {})) {
    const shape = new Map<string, z.core.$ZodType>(Object.entries(schema.shape));
    return mapValues(value ?? {}, (item, key) => inner(item, shape.get(key) ?? z.unknown(), key));
  }
  if (schema instanceof z.ZodRecord && isRecord(value)) {
    return mapValues(value, (item, key) => inner(item, schema.valueType, key));
  }
  if (schema instanceof z.ZodArray) {
    if (Array.isArray(value)) return value.map((item, index) => inner(item, schema.element, index));
    if (text !== undefined && schema.element instanceof z.ZodString) return [text];
  }
  if (schema instanceof z.ZodString && typeof value !== 'object')
    return text === undefined ? (typed(path) ?? String(value)) : value;
  if (schema instanceof z.ZodNumber && NUMBER.test(text ?? '')) return Number(text?.replaceAll('_', ''));
  const isSwitch = schema instanceof z.ZodBoolean || (schema instanceof z.ZodLiteral && schema.value === false);
  if (isSwitch && text !== undefined) return YES.test(text) || (NO.test(text) ? false : value);
  if (schema instanceof z.ZodEnum) {
    const word = value === false || NO.test(text ?? '') ? 'off' : text?.toLowerCase().replace(/[ -]/g, '_');
    return schema.options.find((option) => option === word) ?? value;
  }
  return value;
}

function mapValues(record: object, change: (value: unknown, key: string) => unknown): object {
  const entries = Object.entries(record).map(([key, value]) => [key, change(value, key)]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}
