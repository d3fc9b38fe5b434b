/** Writes slips into the source. Each hands its code's value on unchanged until it is switched on. */
import type { Node } from '@babel/types';
import type { SlipKind } from '@confidence-scorer/executor-api';
import type { SlipForm } from './slip-places.js';
import type { SourceEditor } from './source-editor.js';

type Wrapping = readonly [kind: SlipKind, open: (site: number) => string, close: (site: number) => string];

const on = (site: number): string => `__cs.slips(${site})`;
const instead = (kind: SlipKind, value: string): Wrapping => [kind, (site) => `(${on(site)}?${value}:(`, () => '))'];

const WRAPPINGS: Readonly<Record<Exclude<SlipForm, 'boundary'>, Wrapping>> = {
  'always-false': instead('always-false', 'false'),
  'always-true': instead('always-true', 'true'),
  value: instead('dropped', 'void 0'),
  statement: ['dropped', (site) => `if(!${on(site)}){`, () => '}'],
  negated: ['negated', (site) => `(${on(site)}===!(`, () => '))'],
  number: ['number', () => '(', (site) => `+(${on(site)}?1:0))`],
  text: ['text', () => '(', (site) => `+(${on(site)}?"~":""))`],
  term: ['arithmetic', (site) => `__cs.term(${site},(`, () => '))'],
  factor: ['arithmetic', (site) => `__cs.factor(${site},(`, () => '))'],
};

const OTHER_SIDE: Readonly<Record<string, string>> = {
  below: 'atMost',
  atMost: 'below',
  above: 'atLeast',
  atLeast: 'above',
};

/** Edits within the node belong in `inside`. */
export function wrapInSlips(node: Node, editor: SourceEditor, inside: () => void): void {
  const forms = editor.slipPlaces.get(node)?.filter((form) => form !== 'boundary') ?? [];
  const nest = ([form, ...inner]: typeof forms): void => {
    if (!form) return inside();
    const [kind, open, close] = WRAPPINGS[form];
    const site = editor.slip(node, kind);
    editor.wrap(node, open(site), close(site), () => nest(inner));
  };
  nest(forms);
}

/** The probe that makes a comparison. */
export function comparer(node: Node, method: string, editor: SourceEditor): string {
  if (!editor.slipPlaces.get(node)?.includes('boundary')) return `__cs.${method}`;
  return `__cs[${on(editor.slip(node, 'boundary'))}?"${OTHER_SIDE[method]}":"${method}"]`;
}
