import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { TargetVersion } from '../contract.js';
import type { Probe } from '../protocol/messages.js';

/** The file's lines, a character for each byte, whatever its encoding. */
export function sourceLines(root: string, file: string): string[] {
  return readFileSync(join(root, file), 'latin1').split('\n');
}

export function endsInThrow(root: string, { file, line, endLine }: TargetVersion, probes: readonly Probe[]): boolean {
  const starts = probes.flatMap((probe) => (probe.file === file && probe.kind === 'statement' ? [probe.start[0]] : []));
  const last = starts.reduce((latest, start) => (start > latest && start <= endLine ? start : latest), line);
  return /\b(?:throw|raise)\b/.test(sourceLines(root, file)[last - 1] ?? '');
}
