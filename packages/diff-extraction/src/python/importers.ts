import { posix } from 'node:path';
import { append } from '../core/collections.js';
import type { ImporterIndex, Resolver } from '../core/language.js';
import type { Revisions } from '../git/revisions.js';

const IMPORT = /(?:^|[:;])\s*(?:from\s+(\S+)\s+)?import\b([^#;]*)/g;

/** One pass of `git grep` finds every import without parsing a file. Each is resolved only when it is asked about. */
export async function indexImporters(revisions: Revisions, resolve: Resolver): Promise<ImporterIndex> {
  const byLastName = new Map<string, { file: string; specifier: string; names: string }[]>();
  for (const { file, line } of await revisions.grepBase(['import'], ['.py'])) {
    for (const [, from, names = ''] of line.replace(/^\uFEFF/, '').matchAll(IMPORT)) {
      for (const specifier of from === undefined ? names.split(',').flatMap(packagesOf) : [from]) {
        append(byLastName, specifier.slice(specifier.lastIndexOf('.') + 1), { file, specifier, names });
      }
    }
  }
  return (target) => {
    const place = target.replace(/(\/__init__)?\.py$/, '');
    const name = posix.basename(place);
    const lastNames = new Set([name, posix.basename(posix.dirname(place)), '']);
    const importers = [...lastNames]
      .flatMap((lastName) => byLastName.get(lastName) ?? [])
      .filter(({ file, specifier, names }) => {
        // A list of names that goes on in the next lines may name any submodule.
        const mayName = names.includes(name) || /\([^)]*$|\\\s*$/.test(names);
        return [[], ...(mayName ? [[name]] : [])].some((path) => resolve(file, specifier, path)?.file === target);
      });
    return [...new Set(importers.map(({ file }) => file))];
  };
}

/** `import a.b` imports `a` too. */
function packagesOf(clause: string): string[] {
  const segments = (clause.trim().split(/\s/)[0] ?? '').split('.').filter(Boolean);
  return segments.map((_, index) => segments.slice(0, index + 1).join('.'));
}
