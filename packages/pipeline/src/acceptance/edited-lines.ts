import type { Difference } from '@confidence-scorer/report';

const HUNK = /^@@ -\S+ \+(\d+)(,0)?/;

/** The removed and the added lines of a file's unified diff that belong to these edits, each with its sign. */
export function editedLines(patch: string, edits: Difference['edits']): string[] {
  const isEdited = (from: number, to: number): boolean =>
    edits.some(({ line, endLine }) => from <= endLine && to >= line);
  const kept: string[] = [];
  let [next, removed, added] = [NaN, [] as string[], [] as string[]];
  const endRun = (): void => {
    const start = next - added.length;
    if (isEdited(start, Math.max(start, next - 1))) {
      const others = added.filter((_, index) => !isEdited(start + index, start + index));
      const own = added.filter((_, index) => isEdited(start + index, start + index));
      // Git joins neighbouring edits in one run, and a removed line goes with the added one that starts most like it.
      kept.push(...removed.filter((text) => likeness(text, own) >= likeness(text, others)), ...own);
    }
    [removed, added] = [[], []];
  };
  for (const text of patch.split(/\r?\n/)) {
    const [, start, isEmpty] = HUNK.exec(text) ?? [];
    if (start !== undefined || text.startsWith(' ')) {
      endRun();
      // A hunk that only removes is numbered by the line before it.
      next = start === undefined ? next + 1 : Number(start) + (isEmpty ? 1 : 0);
    } else if (text.startsWith('-')) removed.push(text);
    else if (text.startsWith('+')) {
      added.push(text);
      next++;
    }
  }
  endRun();
  return kept;
}

/** The longest start that a line shares with one of the others, where that is over a third of it. */
function likeness(line: string, others: readonly string[]): number {
  const text = line.slice(1).trim();
  const shared = others.map((other) => {
    const candidate = other.slice(1).trim();
    let length = 0;
    while (length < text.length && text[length] === candidate[length]) length++;
    return length;
  });
  return shared.reduce((most, length) => (3 * length > text.length ? Math.max(most, length) : most), 0);
}
