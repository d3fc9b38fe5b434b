import { sourceLines } from '../check/source-text.js';
import type { TargetVersion } from '../contract.js';

const SET_LIKE = /\b(?:frozen)?set\(|\{[^{}:"'\n]*(?:\bfor\b|,)[^{}:\n]*\}|\.keys\(\)\s*[-&|^]|\bhash\(/;

/** A guess from the text. It only decides how many hash seeds a counterexample has to survive. */
export function usesSets(root: string, { file, line, endLine }: TargetVersion): boolean {
  return SET_LIKE.test(
    sourceLines(root, file)
      .slice(line - 1, endLine)
      .join('\n'),
  );
}
