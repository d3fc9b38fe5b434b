import { posix } from 'node:path';
import { append } from '../../core/collections.js';
import type { ImporterIndex, Resolver } from '../../core/language.js';
import type { Revisions } from '../../git/revisions.js';
import { isRelative } from './resolver.js';
import { EXTENSIONS } from './source-files.js';

const SPECIFIER = /\b(?:from|import|require)\s*\(?\s*['"`]([^'"`]+)['"`]/g;

/** One pass of `git grep` finds every import without parsing a file. */
export async function indexImporters(revisions: Revisions, resolve: Resolver): Promise<ImporterIndex> {
  // Most imports are relative and end in their target's name, so they are resolved only when that name is asked for.
  const byStem = new Map<string, { file: string; specifier: string }[]>();
  const byTarget = new Map<string, string[]>();
  for (const { file, line } of await revisions.grepBase(['from', 'require', 'import('], EXTENSIONS)) {
    for (const [, specifier = ''] of line.matchAll(SPECIFIER)) {
      const stem = stemOf(specifier);
      if (isRelative(specifier) && stem !== '') {
        append(byStem, stem, { file, specifier });
      } else {
        const target = resolve(file, specifier, []);
        if (target) append(byTarget, target.file, file);
      }
    }
  }
  return (target) => {
    const stems = new Set(target.split('/').map(stemOf));
    const relative = [...stems]
      .flatMap((stem) => byStem.get(stem) ?? [])
      .filter(({ file, specifier }) => resolve(file, specifier, [])?.file === target);
    return [...new Set([...(byTarget.get(target) ?? []), ...relative.map(({ file }) => file)])];
  };
}

function stemOf(path: string): string {
  return posix.basename(path).split('.')[0] ?? '';
}
