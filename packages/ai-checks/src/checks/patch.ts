export interface PatchLine {
  /** As a model sees it: an added or unchanged line starts with its number in the head. */
  readonly text: string;
  readonly headLine?: number;
  readonly startsHunk?: boolean;
}

const HUNK = /^@@ -\d+(?:,\d+)? \+(\d+)(?:,\d+)? @@/;
const TELLING_HEADER = /^(new file|deleted file|old mode|new mode|rename from) /;

/** Numbers a unified diff's lines, since models miscount from hunk headers, and so that it can be cut anywhere. */
export function readPatch(patch: string): PatchLine[] {
  const lines: PatchLine[] = [];
  let next: number | undefined;
  for (const text of patch.replace(/\r?\n$/, '').split(/\r?\n/)) {
    const hunk = HUNK.exec(text);
    if (hunk) {
      next = Number(hunk[1]);
      lines.push({ text, startsHunk: true, headLine: next });
    } else if (next === undefined) {
      if (TELLING_HEADER.test(text)) lines.push({ text });
    } else if (text.startsWith('-') || text.startsWith('\\')) {
      lines.push({ text: `${' '.repeat(String(next).length)} ${text}` });
    } else {
      lines.push({ text: `${next} ${text}`, headLine: next++ });
    }
  }
  return lines;
}
