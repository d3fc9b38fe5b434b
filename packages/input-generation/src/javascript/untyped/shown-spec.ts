import { symbolName } from '../../model/symbol-keys.js';
import type { Recipe } from '../../recipe.js';
import type { Spec } from '../../spec.js';
import type { Reading } from '../reading.js';
import { ANYTHING, BOOLEANS, NULL, NUMBERS, oneOf, optionsOf, TEXT, UNDEFINED, withExamples } from '../specs.js';
import {
  callbackSpec,
  guessedSpec,
  isOptions,
  mayBeAbsent,
  needsObject,
  numberSpec,
  ownProperties,
} from './guessed-spec.js';
import { isComplete, isList, isTagged, OPAQUE } from './literals.js';
import { Usage } from './usage.js';

/** Whether an example tells a kind. Null and undefined only say that the value may be missing. */
export function showsKind(recipe: Recipe): boolean {
  return recipe !== OPAQUE && recipe !== null && !isTagged(recipe, 'undefined');
}

/** The kinds that examples show, filled in from usage where they show nothing. */
export function shownSpec(reading: Reading, seen: readonly Recipe[], usage: Usage, name: string): Spec {
  // A test that has no use for a collaborator passes null, or any word, in its place.
  const isObject = (example: Recipe) =>
    typeof example === 'object' && showsKind(example) && !isTagged(example, 'callback');
  const examples = needsObject(usage) ? seen.filter(isObject) : seen;
  const part = (parts: readonly Recipe[], inner: Usage | undefined, partName = '') =>
    shownSpec(reading, parts, inner ?? new Usage(), symbolName(partName) ?? partName);
  const tagged = <Tag extends Parameters<typeof isTagged>[1]>(tag: Tag) =>
    examples.flatMap((each) => (isTagged(each, tag) ? [each] : []));
  const [lists, objects, sets, maps, promises, callbacks] = [
    examples.filter(isList),
    tagged('object'),
    tagged('set'),
    tagged('map'),
    tagged('promise'),
    tagged('callback'),
  ];

  const options = examples.flatMap((example) => simpleSpec(example, usage, name) ?? []);
  if (!examples.some(showsKind)) options.push(guessedSpec(reading, usage, name));
  if (lists.length > 0)
    options.push(pairSpec(lists, part) ?? { kind: 'lists', elements: part(lists.flat(), usage.element) });
  if (sets.length > 0)
    options.push({
      kind: 'lists',
      as: 'set',
      elements: part(
        sets.flatMap(({ items }) => items),
        usage.element,
      ),
    });
  if (promises.length > 0)
    options.push({
      kind: 'promises',
      value: part(
        promises.map(({ value }) => value),
        undefined,
      ),
    });
  if (objects.length > 0)
    options.push(
      objectSpec(
        objects.map(({ entries }) => new Map(entries)),
        usage,
        name,
        part,
      ),
    );
  if (maps.length > 0) {
    const entries = maps.flatMap((map) => map.entries);
    options.push({
      kind: 'dictionaries',
      as: 'map',
      keys: part(
        entries.map(([key]) => key),
        undefined,
      ),
      values: part(
        entries.map(([, value]) => value),
        undefined,
      ),
    });
  }
  if (callbacks.length > 0) {
    const answers = callbacks.flatMap((callback) =>
      callback.answers.flatMap((answer) => ('returns' in answer ? [answer.returns] : [])),
    );
    const spec =
      usage.result || answers.length === 0
        ? callbackSpec(usage.result, (result) => part(answers, result))
        : { kind: 'callbacks' as const, returns: part(answers, undefined) };
    const async = callbacks.every((callback) => callback.async);
    options.push(...optionsOf(spec).map((each) => ({ ...each, ...(async && { async }) })));
  }
  const widest = options.includes(NUMBERS) ? options.filter((each) => each.kind !== 'integers' || each.big) : options;
  const spec = options.includes(ANYTHING) ? ANYTHING : oneOf(usage.open ? [...widest, ANYTHING] : widest);
  const shownTypes = new Set(examples.map((example) => typeof example));
  const compared = usage.values.filter((value) => typeof value !== 'object' && shownTypes.has(typeof value));
  return withExamples(spec, [...examples.filter((example) => showsKind(example) && isComplete(example)), ...compared]);
}

type Part = (examples: readonly Recipe[], usage: Usage | undefined, name?: string) => Spec;

function simpleSpec(example: Recipe, usage: Usage, name: string): Spec | undefined {
  if (example === null) return NULL;
  if (typeof example === 'string') return TEXT;
  if (typeof example === 'boolean') return BOOLEANS;
  if (typeof example === 'number') return Number.isInteger(example) ? numberSpec(usage, name) : NUMBERS;
  if (isTagged(example, 'undefined')) return UNDEFINED;
  if (isTagged(example, 'bigint')) return { kind: 'integers', big: true };
  if (isTagged(example, 'scalar')) return { kind: 'scalars', type: example.type };
  if (isTagged(example, 'binary')) return { kind: 'binary', as: example.as };
  return isTagged(example, 'error') ? { kind: 'errors', class: example.class } : undefined;
}

/** Lists that all hold the same few different kinds in the same places, such as `['a', 1]`, are tuples. */
function pairSpec(lists: readonly (readonly Recipe[])[], part: Part): Spec | undefined {
  const layouts = new Set(lists.map((list) => list.map((item) => typeof item).join()));
  const [first = []] = lists;
  if (lists.length < 2 || layouts.size > 1 || first.length > 4 || new Set(first.map((item) => typeof item)).size < 2)
    return undefined;
  return {
    kind: 'tuples',
    elements: first.map((_, index) =>
      part(
        lists.map((list) => list[index] ?? null),
        undefined,
      ),
    ),
  };
}

function objectSpec(objects: readonly ReadonlyMap<string, Recipe>[], usage: Usage, name: string, part: Part): Spec {
  const read = new Map(ownProperties(usage));
  const valuesOf = (key: string) => objects.flatMap((object) => (object.has(key) ? [object.get(key) ?? null] : []));
  const shown = [...new Set(objects.flatMap((object) => [...object.keys()]))];
  const free = shown.filter((key) => !read.has(key));
  // The keys of an example are arbitrary where the code lists or computes them.
  const rest = usage.keyed ? part(free.flatMap(valuesOf), usage.element) : undefined;
  if (rest && read.size === 0) return { kind: 'dictionaries', keys: withExamples(TEXT, free), values: rest };

  const keys = [...new Set([...shown, ...read.keys()])];
  const fields = Object.fromEntries(keys.map((key) => [key, part(valuesOf(key), read.get(key), key)]));
  // A test's mock has only what that test needs, and the real object has all that the code counts on.
  const isCountedOn = (key: string, part = read.get(key)) =>
    part !== undefined &&
    !isOptions(name) &&
    !mayBeAbsent(part) &&
    (part.result !== undefined || (valuesOf(key).length === 0 && (part.nullable || part.properties.size > 0)));
  const optional = keys.filter(
    (key) => read.get(key)?.optional || (valuesOf(key).length < objects.length && !isCountedOn(key)),
  );
  if (keys.some((key) => read.get(key)?.result && !optional.includes(key)))
    return { kind: 'collaborators', name, members: fields, optional };
  return { kind: 'records', fields, optional, ...(rest && { rest }) };
}
