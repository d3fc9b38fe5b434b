import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Probe } from '@confidence-scorer/executor-api';
import type { TargetVersion } from '../contract.js';

/** The file's lines, a character for each byte, whatever its encoding. */
export function sourceLines(root: string, file: string): string[] {
  return readFileSync(join(root, file), 'latin1').split('\n');
}

export function sourceOf(root: string, { file, line, endLine }: TargetVersion): string {
  return sourceLines(root, file)
    .slice(line - 1, endLine)
    .join('\n');
}

const NEVER_RETURNS = /\)\s*(?::\s*(?:never|Promise<never>)\s*(?:\{|=>)|->\s*["']?(?:\w+\.)?(?:NoReturn|Never)\b)/;

/** Its last statement throws, or its signature says that it never returns. */
export function endsInThrow(root: string, { file, line, endLine }: TargetVersion, probes: readonly Probe[]): boolean {
  const starts = probes
    .flatMap((probe) => (probe.file === file && probe.kind === 'statement' ? [probe.start[0]] : []))
    .filter((start) => start > line && start <= endLine);
  const lines = sourceLines(root, file);
  const signature = lines.slice(line - 1, Math.max(line, Math.min(endLine, ...starts) - 1)).join('\n');
  return /\b(?:throw|raise)\b/.test(lines[Math.max(line, ...starts) - 1] ?? '') || NEVER_RETURNS.test(signature);
}

const DEEP_COPY = /(?:clone\w*|deep_?copy)(?:<[^()]*>)?\(|\bdeep=True|JSON\.parse\(\s*JSON\.stringify\(/i;

export function namesDeepCopy(root: string, version: TargetVersion): boolean {
  return DEEP_COPY.test(sourceOf(root, version));
}
