import type { Definition, ModuleSummary } from './summary.js';

/** A module whose default export is a value, which may be split into members. Each value is compared as its text. */
export function summarizeData(whole: string, members: readonly (readonly [string, string])[] = []): ModuleSummary {
  return {
    definitions: [constant('default', whole), ...members.map(([key, text]) => constant(`default.${key}`, text))],
    links: new Map(),
    exports: new Map([['default', { path: ['default'] }]]),
    stars: [],
    main: 'default',
  };
}

function constant(name: string, source: string): Definition {
  const syntax = { label: source, line: 1, column: 0, children: [] };
  const usesNothing = { uses: [], memberUses: [], types: [], bases: [] };
  return { name, kind: 'constant', partOfOwner: true, line: 1, endLine: 1, source, syntax, ...usesNothing };
}
