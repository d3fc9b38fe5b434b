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

const LOADS_BY_VALUE =
  /\b(require|import)\s*\((?!\s*['"][^'"]*['"]\s*\))|\brequire\.|\b(__dirname|__filename|createRequire|child_process|worker_threads|glob\w*|readdir\w*)\b|import\.meta\.(?!env)|<reference path|process\.cwd/;

/** The files that a script imports. Undefined if only a run could tell. */
export function loadedByScript(file: string, text: string, resolve: Resolver): string[] | undefined {
  if (LOADS_BY_VALUE.test(text)) return undefined;
  return [...text.matchAll(SPECIFIER)].flatMap(([, specifier = '']) => resolve(file, specifier, [])?.file ?? []);
}
