import type { FunctionReport } from './schema.js';

export interface Place {
  readonly file: string;
  readonly line: number;
}

/** The first changed line in the head, as a pull request shows a mark only on lines of its diff. */
export function placeOf({ head, base, status, unreached }: FunctionReport): Place | undefined {
  if (!head) return base && { file: base.file, line: base.line };
  const missed = status === 'inconclusive' ? unreached.head[0] : undefined;
  return { file: head.file, line: missed ?? head.changedLines[0] ?? head.line };
}

/** Undefined for a path that does not stay inside the repository, which a report from elsewhere may hold. */
export function encodePath(file: string): string | undefined {
  const segments = file.replace(/\p{Cs}/gu, '\uFFFD').split('/');
  if (segments.some((segment) => /^\.{0,2}$/.test(segment))) return undefined;
  const strictly = (character: string): string => `%${character.charCodeAt(0).toString(16).toUpperCase()}`;
  return segments.map((segment) => encodeURIComponent(segment).replace(/[!'()*]/g, strictly)).join('/');
}

export function quoteForShell(word: string): string {
  return /^[\w./:@+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
