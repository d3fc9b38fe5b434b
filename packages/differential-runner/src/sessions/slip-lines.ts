import type { SlipLines } from '@confidence-scorer/executor-api';
import type { RunnerOptions, Target } from '../contract.js';

/** Of one function. Each slip costs its line a test on every input, and only a few are ever tried. */
const MAX_LINES = 8;

/** The changed lines of a function's head that get slips, spread over the whole edit. */
export function slipLinesOf({ edited, base, head }: Target, { effort }: Pick<RunnerOptions, 'effort'>): number[] {
  if (effort === 'quick' || !edited || !base || !head) return [];
  const lines = [...new Set(head.changes.map(({ line }) => line))].sort((a, b) => a - b);
  const every = Math.ceil(lines.length / MAX_LINES);
  return lines.filter((_, index) => index % every === 0);
}

export function slipLinesByFile(targets: readonly Target[], options: Pick<RunnerOptions, 'effort'>): SlipLines {
  const byFile = new Map<string, number[]>();
  for (const target of targets) {
    const [file, lines] = [target.head?.file ?? '', slipLinesOf(target, options)];
    if (lines.length > 0) byFile.set(file, [...(byFile.get(file) ?? []), ...lines]);
  }
  return Object.fromEntries(byFile);
}
