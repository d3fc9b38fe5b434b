/** Reads a spec that a person or a model wrote: freer in its words than a describer's, and held to tighter limits. */
import { Definitions } from '../model/definitions.js';
import { parsePattern } from '../patterns/parse.js';
import type { Spec } from '../spec.js';
import { isObject, readJson, shortened, text, type Node } from './json.js';
import { spec as exactSpec } from './specs.js';
import { folded, meaningOf, settingOf, SETTINGS, type Meaning } from './vocabulary.js';

const MAX_PARTS = 20_000;
const MAX_DEPTH = 32;
const KIND_KEYS = ['kind', 'strategy', 'type'];
/** They ask for nothing that is not so already, or only describe. */
const IGNORED = new Set(['allownan', 'allowinfinity', 'description', 'title', 'fullmatch']);
const DEFAULTS: Readonly<Record<string, object>> = {
  lists: { elements: 'anything' },
  dictionaries: { keys: 'text', values: 'anything' },
  collaborators: { name: 'collaborator' },
  errors: { class: { module: '', name: 'Error' } },
};

/** The spec, or what is wrong with it and where. */
export function readSpec(json: unknown): { readonly spec: Spec } | { readonly problem: string } {
  const reading = readJson(json, MAX_PARTS, written);
  return 'value' in reading ? { spec: reading.value } : reading;
}

function written(node: Node): Spec {
  if (node.depth > MAX_DEPTH) node.refuse(`the spec is nested more than ${MAX_DEPTH} levels deep`);
  const spec = exactSpec(node.holding(inExactWords(node)), written);
  const problem = contradictionIn(spec);
  return problem ? node.refuse(problem) : spec;
}

function inExactWords(node: Node): Meaning {
  const { value } = node;
  if (value === null) return { kind: 'none' };
  if (typeof value === 'string') return completed(node, kindNamed(node, value));
  if (!isObject(value)) return node.expected('a spec, such as { kind: integers }');
  const keys = node.keys();
  const kindKey = KIND_KEYS.find((key) => keys.includes(key));
  if (kindKey) {
    const word = node.get(kindKey);
    const meaning = kindNamed(node, word.value === null ? 'none' : text(word));
    return withSettings(node, keys.includes('enum') ? { kind: 'sampled_from' } : meaning, kindKey);
  }
  // The short form, `{ integers: { min_value: 0 } }` or `{ sampled_from: [1, 2] }`.
  const [word, ...others] = keys;
  if (word === undefined || others.length > 0) return node.refuse('"kind" is missing, as in { kind: integers }');
  const meaning = kindNamed(node, word);
  const inner = node.get(word);
  const isSettings = isObject(inner.value) && inner.keys().every((key) => settingOf(meaning.kind, key));
  if (isSettings) return withSettings(inner, meaning);
  const [first] = Object.keys(SETTINGS[meaning.kind]);
  if (inner.value === null || first === undefined) return completed(node, meaning);
  if (isObject(inner.value) && !['lists', 'records', 'promises'].includes(meaning.kind))
    return withSettings(inner, meaning);
  const isOne = meaning.kind === 'sampled_from' && !Array.isArray(inner.value);
  return completed(node, { ...meaning, [isOne ? 'value' : first]: inner.value });
}

function kindNamed(node: Node, word: string): Meaning {
  const known = Object.keys(SETTINGS).join(', ');
  return meaningOf(word) ?? node.refuse(`unknown kind "${shortened(word)}"; the kinds are ${known}`);
}

function withSettings(node: Node, meaning: Meaning, kindKey?: string): Meaning {
  const settings: Record<string, unknown> = {};
  for (const key of node.keys()) {
    if (key === kindKey || IGNORED.has(folded(key))) continue;
    const known = [...Object.keys(SETTINGS[meaning.kind]), 'examples'].join(', ');
    const setting = settingOf(meaning.kind, key);
    if (!setting) node.refuse(`${meaning.kind} has no setting "${shortened(key)}"; it has ${known}`);
    settings[setting] = node.get(key).value;
  }
  return completed(node, { ...meaning, ...settings });
}

/** Fills in what may be left out, and says in the spec's own settings what was said in another vocabulary's. */
function completed(node: Node, given: Meaning): Meaning {
  const meaning: Meaning = { ...DEFAULTS[given.kind], ...given };
  const { kind, alphabet, fields, required } = meaning;
  if (kind === 'sampled_from' && 'value' in meaning) return { ...meaning, values: [meaning.value] };
  if (kind === 'records' && fields === undefined) return { ...meaning, fields: {}, rest: meaning.rest ?? 'anything' };
  if (alphabet != null) {
    const letters = text(node.holding(alphabet)).replace(/[\\\][^-]/g, '\\$&');
    return { pattern: `^[${letters}]*$`, ...meaning };
  }
  if (required == null) return meaning;
  const names = new Set(node.holding(required).list(text));
  return {
    ...meaning,
    optional: node
      .holding(fields)
      .keys()
      .filter((name) => !names.has(name)),
  };
}

function contradictionIn(spec: Spec): string | undefined {
  if (spec.kind === 'integers' || spec.kind === 'floats') {
    const { min_value = -Infinity, max_value = Infinity } = spec;
    if (min_value > max_value) return 'min_value is above max_value';
    if (spec.kind === 'integers' && Math.ceil(min_value) > max_value) return 'no whole number lies within the bounds';
  }
  if ('min_size' in spec && (spec.min_size ?? 0) > (spec.max_size ?? Infinity)) return 'min_size is above max_size';
  if (spec.kind === 'text' && spec.pattern !== undefined && !parsePattern(spec.pattern)) {
    return 'the pattern is not a valid regular expression';
  }
  if (spec.kind === 'sampled_from' && spec.values.length === 0) return 'sampled_from needs at least one value';
  if (spec.kind === 'one_of' && spec.options.length === 0) return 'one_of needs at least one option';
  if (spec.kind === 'instances' && spec.makers.length === 0) return 'instances needs at least one maker';
  if (new Definitions({}, 'javascript').isEndless(spec)) return 'even its smallest value is too large; lower min_size';
  return undefined;
}
