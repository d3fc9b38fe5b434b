/** Values that are valid but for one place, or that lie on a limit: they show a rule that was dropped, added or moved. */
import { Dice } from '../generate/dice.js';
import { suggestedBy } from '../generate/formats.js';
import { resized } from '../generate/text.js';
import { MAX_TEXT } from '../model/containers.js';
import { distinct } from '../model/lists.js';
import { samplePattern } from '../patterns/sample.js';
import type { Entries, Recipe, ScalarType } from '../recipe.js';
import { boundsOf, listAt, numberAt, optionsOf, propertiesOf, schemaOf } from './json-schema.js';
import type { JsonSchema } from './route.js';
import { formatOf, namesKey, plainRecipe } from './schema-spec.js';

const MAX_MISSES = 160;
const MAX_ITEMS = 200;
const NATIVE: Readonly<Record<string, string>> = {
  datetime: '2024-03-15T09:30:00.000Z',
  date: '2024-03-15',
  decimal: '1.5',
};

/** A valid value with every field, as far as the schema's keywords tell. */
export function typicalOf(schema: JsonSchema, name = ''): Recipe {
  const options = optionsOf(schema);
  if (options) return typicalOf(options.find(({ type }) => type !== 'null') ?? { type: 'null' }, name);
  const values = listAt(schema, 'enum');
  if (values?.length) return plainRecipe(values[0]);
  const native = String(schema.native);
  if (Object.hasOwn(NATIVE, native)) return { $: 'scalar', type: native as ScalarType, value: NATIVE[native] ?? '' };
  switch (schema.type) {
    case 'string':
      return typicalText(schema, name);
    case 'integer':
    case 'number': {
      const { min = -Infinity, max = Infinity } = boundsOf(schema);
      const value = Math.min(max, Math.max(Math.ceil(min), namesKey(name) ? 1 : 2));
      return native === 'bigint' ? { $: 'bigint', value: String(Math.round(value)) } : value;
    }
    case 'boolean':
      return true;
    case 'array':
      return (
        listAt(schema, 'prefixItems')?.map((item) => typicalOf(schemaOf(item), name)) ??
        itemsOf(schema, name, Math.min(numberAt(schema, 'maxItems') ?? Infinity, numberAt(schema, 'minItems') || 1))
      );
    case 'object':
      return { $: 'object', entries: typicalFields(schema) };
    default:
      return schema.type === 'null' ? null : 'a';
  }
}

const typicalFields = (schema: JsonSchema): Entries =>
  propertiesOf(schema).map(([name, property]) => [name, typicalOf(property, name)]);

function itemsOf(schema: JsonSchema, name: string, count: number): Recipe[] {
  return Array.from({ length: Math.min(count, MAX_ITEMS) }, () => typicalOf(schemaOf(schema.items), name));
}

function typicalText(schema: JsonSchema, name: string): string {
  const [known] = formatOf(schema)?.[1] ?? listAt(schema, 'examples') ?? [];
  if (typeof known === 'string') return known;
  if (typeof schema.pattern === 'string') return samplePattern(new Dice(0), schema.pattern) ?? '';
  const text = namesKey(name) ? '1' : (suggestedBy(name)?.plain ?? 'alpha');
  const most = numberAt(schema, 'maxLength') ?? Infinity;
  return resized(text, Math.min(most, Math.max(text.length, numberAt(schema, 'minLength') ?? 0)));
}

/** `inText` is for a part of a request that holds only text, where a value of another type is no different. */
export function nearMisses(schema: JsonSchema, inText = false): Recipe[] {
  const misses = distinct(missesOf(schema, '', inText));
  const stride = Math.ceil(misses.length / MAX_MISSES);
  return misses.filter((_, index) => index % stride === 0);
}

function missesOf(schema: JsonSchema, name: string, inText: boolean): Recipe[] {
  const options = optionsOf(schema);
  if (options) return options.flatMap((option) => [typicalOf(option, name), ...missesOf(option, name, inText)]);
  // Of a guess nothing is known that a value could miss.
  if (schema.guessed && schema.type !== 'object') return [];
  const values = listAt(schema, 'enum');
  const otherTypes: Recipe[] = inText || schema.guessed ? [] : [null, schema.type === 'string' ? 1 : '1'];
  if (values) return [...values.map(plainRecipe), 'other', ...otherTypes];
  const around = (keyword: string, step: number): number[] => {
    const limit = numberAt(schema, keyword);
    return limit === undefined || limit > MAX_TEXT ? [] : [limit, limit + step].filter((size) => size >= 0);
  };
  switch (schema.type) {
    case 'string': {
      const text = typicalText(schema, name);
      const sized = [...around('minLength', -1), ...around('maxLength', 1)].map((size) => resized(text, size));
      return [
        '',
        ...otherTypes,
        ...sized,
        ` ${text} `,
        text.toUpperCase(),
        ...(schema.format || schema.pattern ? ['a b'] : []),
      ];
    }
    case 'integer':
    case 'number': {
      const { min, max } = boundsOf(schema);
      const limits = [...(min === undefined ? [] : [min, min - 1]), ...(max === undefined ? [] : [max, max + 1])];
      return [0, ...otherTypes, ...limits, -1, 1.5, 'a'];
    }
    case 'boolean':
      return [false, ...otherTypes, 'false'];
    case 'array': {
      const sized = [0, ...around('minItems', -1), ...around('maxItems', 1)].map((size) => itemsOf(schema, name, size));
      const rest = (typicalOf(schema, name) as readonly Recipe[]).slice(1);
      const items = schema.items ? missesOf(schemaOf(schema.items), name, inText) : [];
      return [...sized, ...otherTypes, ...items.map((item) => [item, ...rest])];
    }
    case 'object':
      return [...missesInFields(schema, inText), ...(name === '' ? [] : otherTypes)];
    default:
      return [];
  }
}

function missesInFields(schema: JsonSchema, inText: boolean): Recipe[] {
  const fields = typicalFields(schema);
  const variants = propertiesOf(schema).flatMap(([name, property], index) => [
    fields.toSpliced(index, 1),
    ...missesOf(property, name, inText).map((value) => fields.with(index, [name, value])),
  ]);
  const extra: Entries[] = schema.guessed ? [] : [[...fields, ['extra', 'a']]];
  return [fields, ...variants, ...extra].map((entries) => ({ $: 'object', entries }));
}
