import type { Span } from '../edit.js';

export type Stretch = readonly [start: number, end: number];

/** A file's text, addressed by the positions of its parser. */
export class SourceText {
  private readonly lineStarts = [0];

  /** `countsBytes`: columns are in UTF-8 bytes, and only ASCII ends a line. */
  constructor(
    readonly text: string,
    private readonly countsBytes: boolean,
  ) {
    for (const { index, 0: ending } of text.matchAll(countsBytes ? /\r\n?|\n/g : /\r\n?|[\n\u2028\u2029]/g)) {
      this.lineStarts.push(index + ending.length);
    }
  }

  offsetOf(line: number, column = 0): number {
    const start = this.lineStarts[line - 1] ?? this.text.length;
    if (!this.countsBytes) return start + column;
    const bytes = Buffer.from(this.text.slice(start, start + column));
    return start + bytes.subarray(0, column).toString().length;
  }

  /** A span that ends with a value in parentheses is taken to their end. */
  stretchOf([line, column, endLine, endColumn]: Span): Stretch {
    const start = this.offsetOf(line, column);
    let end = this.offsetOf(endLine, endColumn);
    const closing = /\s*\)/y;
    closing.lastIndex = end;
    while (closing.test(this.text) && leavesOpen(this.text.slice(start, end))) end = closing.lastIndex;
    return [start, end];
  }

  lineAt(offset: number): number {
    return this.lineStarts.findLastIndex((start) => start <= offset) + 1;
  }

  indentAt(offset: number): string {
    const indent = /[ \t]*/y;
    indent.lastIndex = this.offsetOf(this.lineAt(offset));
    return indent.exec(this.text)?.[0] ?? '';
  }

  /** A stretch of it, as it has to read on a line with another indent. */
  indented([start, end]: Stretch, indent: string): string {
    return this.text.slice(start, end).replaceAll(`\n${this.indentAt(start)}`, `\n${indent}`);
  }
}

function leavesOpen(code: string): boolean {
  const bare = code.replace(/(["'`])(?:\\.|(?!\1).)*\1/gs, '');
  return bare.split('(').length > bare.split(')').length;
}
