import type { Definition, ModuleSummary } from '../../core/summary.js';
import { asObject } from '../resolution/config-files.js';

/** Each top-level key is a constant of its own, so that a new dependency does not affect who reads the version. */
export function summarizeJson(text: string): ModuleSummary {
  const value: unknown = JSON.parse(text);
  const entries = Object.entries(asObject(value));
  const isSplit = entries.length > 0 && entries.every(([key]) => /^[\w$-]+$/.test(key));
  const members = isSplit ? entries.map(([key, member]) => constant(`default.${key}`, member)) : [];
  return {
    definitions: [constant('default', isSplit ? {} : value), ...members],
    links: new Map(),
    exports: new Map([['default', { path: ['default'] }]]),
    stars: [],
    main: 'default',
  };
}

function constant(name: string, value: unknown): Definition {
  const source = JSON.stringify(value);
  const syntax = { label: source, line: 1, column: 0, children: [] };
  const usesNothing = { uses: [], memberUses: [], types: [], bases: [] };
  return { name, kind: 'constant', partOfOwner: true, line: 1, endLine: 1, source, syntax, ...usesNothing };
}
