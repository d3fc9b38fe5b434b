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

const LOADS_BY_VALUE =
  /\b(importlib|__import__|import_string|pkgutil|runpy|django|celery|subprocess|listdir|r?glob|sys\.path|__path__|exec)\b|\bimport \*/;
const WHOLE_IMPORT = /\b(?:from\s+(\S+)\s+)?import\b[ \t]*(\((?:#.*|[^)#])*\)|(?:\\\r?\n|.)*)/g;

/** The files that a module imports, with the packages around it. Undefined if only a run could tell. */
export function loadedByPython(file: string, text: string, resolve: Resolver): string[] | undefined {
  if (LOADS_BY_VALUE.test(text)) return undefined;
  const imported = [...text.matchAll(WHOLE_IMPORT)].flatMap(([, from, list = '']) => {
    const names = list.match(/[\p{L}\p{N}_.]+/gu) ?? [];
    return names.flatMap(
      (name) => (from === undefined ? resolve(file, name, []) : resolve(file, from, [name]))?.file ?? [],
    );
  });
  const folders = file.split('/').slice(0, -1);
  return [...imported, ...folders.map((_, index) => [...folders.slice(0, index + 1), '__init__.py'].join('/'))];
}
