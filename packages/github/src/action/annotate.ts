import { annotationsOf, type Annotation, type Report } from '@confidence-scorer/report';
import type { Git } from '../programs.js';
import type { Level, Runner } from './runner.js';

const LEVELS: Readonly<Record<Annotation['level'], Level>> = { error: 'error', warning: 'warning', note: 'notice' };
// The runner keeps ten of each level. One is left for the gate's error and the comment's warning.
const MOST_OF_A_LEVEL = 9;

/** Marks the lines of `shown`, the commit on which GitHub shows the marks; the report may be about a test merge. */
export async function annotate(report: Report, shown: string | undefined, git: Git, runner: Runner): Promise<void> {
  const all = annotationsOf(report);
  const checked = report.run.head.commit;
  const kept = new Set(
    Object.keys(LEVELS).flatMap((kind) => all.filter((one) => one.level === kind).slice(0, MOST_OF_A_LEVEL)),
  );
  for (const { level, file, line, endLine, title, message } of all.filter((one) => kept.has(one))) {
    const flags = ['--unified=0', '--inter-hunk-context=0', '--no-color', '--no-ext-diff', '--no-textconv'];
    const patch = shown && (await git('diff', ...flags, checked, shown, '--', file));
    const moved = (number: number): number => lineAfter(patch ?? '', number);
    const lines = { line: moved(line), ...(endLine !== undefined && { endLine: moved(endLine) }) };
    runner.annotate(LEVELS[level], message, { file, ...lines, title });
  }
}

/** Where a patch without context moves a line. One that it replaces goes to the start of the replacement. */
export function lineAfter(patch: string, line: number): number {
  let shift = 0;
  for (const hunk of patch.matchAll(/^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/gm)) {
    const [from = 0, removed = 0, to = 0, added = 0] = hunk.slice(1).map((digits) => Number(digits ?? 1));
    // An insertion is numbered by the line before it.
    if (line < from + (removed === 0 ? 1 : 0)) break;
    if (line < from + removed) return Math.max(to, 1);
    shift += added - removed;
  }
  return line + shift;
}
