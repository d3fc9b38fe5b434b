import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Place } from '@confidence-scorer/executor-api';

const SET_LIKE = /\b(?:frozen)?set\(|\{[^{}:"'\n]*(?:\bfor\b|,)[^{}:\n]*\}|\.keys\(\)\s*[-&|^]|\bhash\(/;

/** A guess from the text. It only decides how many hash seeds a counterexample has to survive. */
export function usesSets(root: string, { file, line, endLine }: Place): boolean {
  const lines = readFileSync(join(root, file), 'latin1').split('\n');
  return SET_LIKE.test(lines.slice(line - 1, endLine).join('\n'));
}
