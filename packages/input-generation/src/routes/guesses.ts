/** What the code is seen to read of a request, where no schema says it. */
import { wordsOf } from '../generate/lexicon.js';
import { propertiesOf, schemaOf } from './json-schema.js';
import type { JsonSchema, RequestPart } from './route.js';
import { namesKey, UUIDS } from './schema-spec.js';

const WHOLE =
  /^(limit|offset|page|size|skip|take|count|quantity|qty|age|year|months?|days|cents|priority|rating|stock|top|first|per)$/;
const NUMBER = /^(amount|price|total|rate|score|weight|balance|percent|discount)$/;
const FLAG =
  /^(is|has|can|should|include|only|force|done|completed|active|enabled|published|archived|pinned|public|private)$/;
const LIST = /^(list|ids|tags|items|lines)$/;
const OF_LISTS = /^(0|map|filter|forEach|reduce|some|every|find|flatMap|join|sort|Symbol\.iterator)$/;
const OF_TEXT = /^(trim\w*|to(Lower|Upper)Case|split|replace(All)?|startsWith|endsWith|match|substring|normalize)$/;
/** Both lists and texts have these, so they tell nothing. */
const OF_EITHER = /^(length|includes|indexOf|slice|concat|at|toFixed)$/;

export const GUESSED_OBJECT: JsonSchema = { type: 'object', properties: {}, guessed: true };

export function guessByName(name: string, part: RequestPart): JsonSchema {
  const words = wordsOf(name);
  const [first = '', last = ''] = [words[0], words.at(-1)];
  const inText = part !== 'body';
  const of = (type: string, more: JsonSchema = {}): JsonSchema => ({ type, guessed: true, ...more });
  if (LIST.test(last) && !inText) return of('array', { items: of(namesKey(name) ? 'integer' : 'string') });
  if (namesKey(name))
    return inText ? of('string', { minLength: 1, examples: ['1', '2', ...UUIDS.slice(0, 2)] }) : of('integer');
  if (WHOLE.test(last) || WHOLE.test(first)) return of('integer');
  if (NUMBER.test(last)) return of('number');
  return FLAG.test(first) ? of('boolean') : of('string', part === 'params' ? { minLength: 1 } : {});
}

/** The schema once the code has read the value at `path`, or checked it against `found`. A declared one stays. */
export function withRead(
  schema: JsonSchema,
  path: readonly string[],
  part: RequestPart,
  found?: JsonSchema,
): JsonSchema {
  const [key, ...rest] = path;
  if (!schema.guessed) return schema;
  if (key === undefined) return found ?? schema;
  const hasFields = propertiesOf(schema).length > 0;
  if (!hasFields && part === 'body') {
    if (OF_EITHER.test(key)) return schema;
    if (OF_TEXT.test(key)) return { type: 'string', guessed: true };
    if (OF_LISTS.test(key)) {
      const items = schema.items ? schemaOf(schema.items) : { type: 'string', guessed: true };
      return { type: 'array', guessed: true, items: key === '0' ? withRead(items, rest, part, found) : items };
    }
  }
  if (schema.type === 'array') return schema;
  const properties = new Map(propertiesOf(schema));
  properties.set(key, withRead(properties.get(key) ?? guessByName(key, part), rest, part, found));
  return { ...GUESSED_OBJECT, properties: Object.fromEntries(properties) };
}

/** The places of a body that are only guessed to hold no object. */
export function guessedLeaves(schema: JsonSchema, path: readonly string[]): (readonly string[])[] {
  if (!schema.guessed) return [];
  if (schema.type === 'array') return guessedLeaves(schemaOf(schema.items), [...path, '0']);
  if (schema.type !== 'object') return [path];
  return propertiesOf(schema).flatMap(([name, property]) => guessedLeaves(property, [...path, name]));
}
