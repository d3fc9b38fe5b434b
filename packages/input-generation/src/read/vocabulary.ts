/** The words that people and models use for the kinds of spec and their settings. */
import type { Spec } from '../spec.js';
import { SCALAR_TYPES } from './recipes.js';

type Kind = Exclude<Spec['kind'], 'named'>;
export type Meaning = { readonly kind: Kind } & Readonly<Record<string, unknown>>;

/** For each setting, the other words for it. */
type Settings = Readonly<Record<string, string>>;

const BOUNDS = { min_value: 'min minimum', max_value: 'max maximum' };
const SIZES = { min_size: 'min min_length min_items', max_size: 'max max_length max_items' };

export const SETTINGS: Readonly<Record<Kind, Settings>> = {
  integers: { ...BOUNDS, big: '' },
  floats: BOUNDS,
  text: { pattern: 'regex', ...SIZES, alphabet: '' },
  binary: { ...SIZES, as: '' },
  booleans: {},
  none: {},
  undefined: {},
  anything: {},
  scalars: { type: '' },
  sampled_from: { values: 'elements options choices items enum', value: 'const' },
  lists: { elements: 'element items of', ...SIZES, as: '' },
  tuples: { elements: 'items of' },
  dictionaries: { keys: 'key', values: 'value', ...SIZES, as: '' },
  records: { fields: 'properties mapping', optional: '', required: '', rest: '', as: '' },
  one_of: { options: 'strategies choices elements values of' },
  promises: { value: 'of' },
  errors: { class: '' },
  instances: { makers: '', members: '' },
  callbacks: { returns: '', async: '', role: '', parameters: '' },
  collaborators: { members: 'methods', name: '', class: '', optional: '' },
};

const OTHER_WORDS: readonly (readonly [string, Meaning])[] = [
  ['integer int', { kind: 'integers' }],
  ['bigint bigints', { kind: 'integers', big: true }],
  ['float number numbers double', { kind: 'floats' }],
  ['string strings str from_regex', { kind: 'text' }],
  ['bytes', { kind: 'binary' }],
  ['boolean bool', { kind: 'booleans' }],
  ['null', { kind: 'none' }],
  ['any unknown', { kind: 'anything' }],
  ['enum just constant const literal', { kind: 'sampled_from' }],
  ['list array arrays', { kind: 'lists' }],
  ['set sets', { kind: 'lists', as: 'set' }],
  ['frozenset frozensets', { kind: 'lists', as: 'frozenset' }],
  ['tuple', { kind: 'tuples' }],
  ['dictionary dict dicts', { kind: 'dictionaries' }],
  ['map maps', { kind: 'dictionaries', as: 'map' }],
  ['record object objects fixed_dictionaries', { kind: 'records' }],
  ['union any_of', { kind: 'one_of' }],
  ['promise', { kind: 'promises' }],
  ['callback function functions', { kind: 'callbacks' }],
  ['collaborator', { kind: 'collaborators' }],
  ...SCALAR_TYPES.map((type) => [`${type} ${type}s`, { kind: 'scalars', type }] as const),
];

/** `oneOf`, `one-of` and `ONE_OF` are one word. */
export function folded(word: string): string {
  return word.toLowerCase().replace(/[\s_-]|\(\)$/g, '');
}

const MEANINGS = new Map<string, Meaning>([
  ...Object.keys(SETTINGS).map((kind) => [folded(kind), { kind: kind as Kind }] as const),
  ...OTHER_WORDS.flatMap(([words, meaning]) => words.split(' ').map((word) => [folded(word), meaning] as const)),
]);

export function meaningOf(word: string): Meaning | undefined {
  return MEANINGS.get(folded(word));
}

export function settingOf(kind: Kind, word: string): string | undefined {
  const isMeant = ([name, others]: [string, string]) =>
    `${name} ${others}`.trim().split(' ').map(folded).includes(folded(word));
  return Object.entries({ ...SETTINGS[kind], examples: '' }).find(isMeant)?.[0];
}
