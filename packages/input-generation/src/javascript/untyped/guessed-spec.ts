import { symbolName } from '../../model/symbol-keys.js';
import type { Recipe } from '../../recipe.js';
import type { Spec } from '../../spec.js';
import { platformSpec } from '../declared/builtins.js';
import { CLASSES } from '../declared/class-values.js';
import { READABLE } from '../declared/streams.js';
import type { Reading } from '../reading.js';
import {
  ANYTHING,
  BOOLEANS,
  INTEGERS,
  mapFields,
  NULL,
  NUMBERS,
  oneOf,
  TEXT,
  UNDEFINED,
  UNKNOWN,
  withExamples,
} from '../specs.js';
import { bindingName } from '../syntax/nodes.js';
import { isComplete, isList, isTagged } from './literals.js';
import { specByName } from './names.js';
import { Usage, type Kind } from './usage.js';

const MAX_DEPTH = 5;

/** The methods that tell a platform value, tried in this order. */
const PROTOTYPES: readonly (readonly [string, object])[] = [
  ['string', String.prototype],
  ['array', Array.prototype],
  ['number', Number.prototype],
  ['Date', Date.prototype],
  ['RegExp', RegExp.prototype],
  ['Set', Set.prototype],
  ['Map', Map.prototype],
  ['Promise', Promise.prototype],
];
/** Any store or service may have these, so they alone do not tell a platform value. */
const COMMON_METHODS =
  /^(get|set|add|delete|clear|find|search|link|keys|values|exec|source|flags|big|small|bold|fixed|sub|anchor)$/;

const READING_METHODS = /^(on|once|off|pipe|setEncoding|toArray|resume|pause|destroy)$/;

export function kindOf(recipe: Recipe): Kind | undefined {
  if (typeof recipe !== 'object') return typeof recipe as Kind;
  if (isList(recipe)) return 'array';
  return isTagged(recipe, 'object') ? 'object' : isTagged(recipe, 'callback') ? 'function' : undefined;
}

function platformKinds(usage: Usage): string[] {
  const names = [...usage.properties.keys()];
  const isMethodUse = (name: string) =>
    name === 'length' || name === 'size' || usage.property(name).result !== undefined;
  if (!names.some((name) => isMethodUse(name) && !COMMON_METHODS.test(name))) return [];
  if (names.join() === 'size') return [];
  return PROTOTYPES.filter(([, prototype]) => names.every((name) => name in prototype)).map(([kind]) => kind);
}

/** The properties that are the value's own, rather than those of a string or an array that it may also be. */
export function ownProperties(usage: Usage): [string, Usage][] {
  const mixed = usage.open
    ? PROTOTYPES
    : usage.tested.has('string') || usage.tested.has('array')
      ? PROTOTYPES.slice(0, 2)
      : [];
  return [...usage.properties].filter(
    ([name]) => !/^(__proto__|prototype|)$/.test(name) && !mixed.some(([, prototype]) => name in prototype),
  );
}

export function numberSpec(usage: Usage, name: string): Spec {
  return usage.whole || specByName(name) === INTEGERS ? INTEGERS : NUMBERS;
}

export function isOptions(name: string): boolean {
  return /^(opts|options)$/i.test(name);
}

export function mayBeAbsent(usage: Usage): boolean {
  return usage.optional || usage.condition || usage.tested.size > 0 || !usage.used;
}

/** Whether the code calls or keeps it as an object of some kind, and never asks whether it is one. */
export function needsObject(usage: Usage): boolean {
  if (mayBeAbsent(usage) || usage.nullable || usage.open || usage.result) return false;
  return [...usage.properties].some(
    ([name, part]) =>
      (usage.stored || part.result) && !mayBeAbsent(part) && !PROTOTYPES.some(([, prototype]) => name in prototype),
  );
}

/** The values that suit what the code does with one. */
export function guessedSpec(reading: Reading, usage: Usage, name: string, depth = 0): Spec {
  if (depth > MAX_DEPTH) return ANYTHING;
  if (isReadable(usage, name)) return READABLE;
  const part = (inner: Usage | undefined, partName: string) =>
    guessedSpec(reading, inner ?? new Usage(), symbolName(partName) ?? partName, depth + 1);
  const build = (kind: string): Spec => {
    if (kind === 'string') return TEXT;
    if (kind === 'number') return numberSpec(usage, name);
    if (kind === 'boolean') return BOOLEANS;
    if (kind === 'bigint') return { kind: 'integers', big: true };
    if (kind === 'symbol') return { kind: 'scalars', type: 'symbol' };
    if (kind === 'array')
      return { kind: 'lists', elements: part(usage.element, name.endsWith('s') ? name.slice(0, -1) : '') };
    if (kind === 'function' && !usage.result)
      return usage.properties.has('prototype') ? CLASSES : { kind: 'callbacks', returns: ANYTHING };
    // A step in a chain of calls adds no depth: merging makes one object of a long chain.
    const answer = (result: Usage) =>
      isChainedOn(result) ? guessedSpec(reading, result, '', depth - 1) : part(result, '');
    if (kind === 'function') return callbackSpec(usage.result, answer);
    return kind === 'object' ? objectSpec(usage, name, part) : (platformSpec(kind) ?? ANYTHING);
  };
  const classes = [...usage.classes].flatMap((each) =>
    typeof each === 'string'
      ? (platformSpec(each) ?? [])
      : reading.definitions.define(each, bindingName(each) ?? 'Object', () => reading.classSpec(each) ?? UNKNOWN),
  );
  const kinds = kindsOf(usage, name, classes.length > 0);
  const options = [...kinds.map(build), ...classes];
  // Code that tells several kinds apart is made for any value.
  const isGeneral = usage.tested.has('object') || (kinds.join() === 'array' && usage.tested.has('array'));
  if (usage.open || (isGeneral && ownProperties(usage).length === 0)) options.push(ANYTHING);
  const isError = /^(err|error)$/.test(name) && (usage.optional || usage.condition);
  const isFlag = usage.condition && !usage.escapes && !isError;
  const spec =
    options.length > 0 ? oneOf(options) : isFlag && !name.includes('-') ? BOOLEANS : (specByName(name) ?? ANYTHING);
  return withExamples(
    (usage.nullable || isError) && spec !== ANYTHING ? oneOf([spec, NULL]) : spec,
    usage.values.filter((value) => isComplete(value) && kinds.includes(kindOf(value) ?? '')),
  );
}

/** A stream of bytes, by its name and by how it is read. Items with fields are records, which come in other ways. */
function isReadable({ properties, streamed, element }: Usage, name: string): boolean {
  if (!/(stream|readable|stdin)$/i.test(name) || /write|out|log/i.test(name)) return false;
  const readsBytes = [...(element?.properties.keys() ?? [])].every((key) => key in Buffer.prototype);
  const isRead = streamed || properties.has('on') || properties.has('toArray');
  return isRead && readsBytes && [...properties.keys()].every((key) => READING_METHODS.test(key));
}

function isChainedOn({ properties, awaited }: Usage): boolean {
  return !awaited && properties.size > 0 && [...properties.values()].every(({ result }) => result);
}

function kindsOf(usage: Usage, name: string, isInstance: boolean): string[] {
  const kinds = new Set<string>(usage.tested);
  const platform = platformKinds(usage);
  const compared = usage.values.flatMap((value) => kindOf(value) ?? []);
  if (usage.result || (usage.properties.has('prototype') && !usage.open)) kinds.add('function');
  else if (usage.open) kinds.add('object');
  else if (platform.includes('string') && platform.includes('array')) kinds.add(textOrList(usage, name));
  else if (platform[0] !== undefined) kinds.add(platform[0]);
  else if (ownProperties(usage).length > 0) {
    if (!isInstance) kinds.add('object');
    else if (callsTextMethod(usage)) kinds.add('string');
  } else if (usage.sequence) kinds.add(textOrList(usage, name));
  else if (usage.keyed) kinds.add('object');
  else if (usage.needs.size > 0 && kinds.size === 0)
    kinds.add(usage.needs.has('number') && !compared.includes('string') ? 'number' : ([...usage.needs][0] ?? 'string'));
  else for (const kind of [...usage.needs, ...compared]) kinds.add(kind);
  return [...kinds];
}

/** Code that takes an instance or its text, as parsers do, shows the members of both. */
function callsTextMethod({ properties }: Usage): boolean {
  const isOfText = (name: string) =>
    name in String.prototype && !(name in Array.prototype) && !COMMON_METHODS.test(name);
  return [...properties].some(([name, { result }]) => result !== undefined && isOfText(name));
}

/** Strings and arrays share `length`, `slice`, indexing and iteration. */
function textOrList({ element, needs, tested, values }: Usage, name: string): Kind {
  if (tested.has('array') || element?.properties.size || element?.needs.has('number')) return 'array';
  const characters = element?.values.some((value) => typeof value === 'string' && value.length === 1);
  const isText =
    tested.has('string') || needs.has('string') || characters || values.some((value) => typeof value === 'string');
  return isText || specByName(name) === TEXT ? 'string' : 'array';
}

export function callbackSpec(result: Usage | undefined, answer: (result: Usage) => Spec): Spec {
  const then = result?.properties.get('then');
  if (result && then && mayBeAbsent(then)) {
    // Code that asks whether an answer is a promise takes both.
    const settled = result.without('then', 'catch', 'finally');
    const direct: Spec = { kind: 'callbacks', returns: oneOf([answer(settled), UNDEFINED]) };
    return oneOf([direct, { ...direct, async: true }]);
  }
  const async =
    result !== undefined && (result.awaited || result.properties.has('then') || result.properties.has('catch'));
  const returns = result?.used
    ? result.properties.has('then')
      ? ANYTHING
      : orNothingFound(answer(result), result)
    : undefined;
  const isLink = !async && result?.replacesOwner === true;
  return { kind: 'callbacks', ...(returns && { returns }), ...(async && { async }), ...(isLink && { role: 'link' }) };
}

/** Code that tests an answer before it looks into it expects that nothing may be found. */
function orNothingFound(spec: Spec, { condition }: Usage): Spec {
  return condition && (spec.kind === 'records' || spec.kind === 'collaborators') ? oneOf([spec, NULL]) : spec;
}

function objectSpec(usage: Usage, name: string, part: (usage: Usage | undefined, name: string) => Spec): Spec {
  const properties = ownProperties(usage);
  if (properties.length === 0) return { kind: 'dictionaries', keys: TEXT, values: part(usage.element, '') };
  const fields = mapFields(Object.fromEntries(properties), part);
  const optional = properties.filter(([, each]) => isOptions(name) || mayBeAbsent(each)).map(([key]) => key);
  if (properties.some(([key, each]) => each.result && !optional.includes(key)))
    return { kind: 'collaborators', name, members: fields, optional };
  return { kind: 'records', fields, optional, ...(usage.keyed && { rest: part(usage.element, '') }) };
}
