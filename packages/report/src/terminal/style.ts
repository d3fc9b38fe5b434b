import { plainLine } from '../plain-text.js';
import type { Report } from '../schema.js';

const CODES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, cyan: 36 };

export type Tone = keyof typeof CODES;

/** Makes text safe and then colours it, so every escape in the output is one of ours. */
export type Paint = (text: string, ...tones: Tone[]) => string;

export function painter(color: boolean): Paint {
  return (text, ...tones) => {
    const safe = plainLine(text);
    return color && tones.length > 0 ? `\u001B[${tones.map((tone) => CODES[tone]).join(';')}m${safe}\u001B[0m` : safe;
  };
}

export const VERDICT_TONES: Readonly<Record<Report['verdict'], Tone>> = {
  pass: 'green',
  warn: 'yellow',
  manual: 'yellow',
  fail: 'red',
  hard_fail: 'red',
  unknown: 'cyan',
};

export function indent(lines: readonly string[], width = 2): string[] {
  return lines.map((line) => (line === '' ? line : `${' '.repeat(width)}${line}`));
}

/** Joins the parts that have lines, with an empty line between them. */
export function paragraphs(parts: readonly (readonly string[])[]): string[] {
  return parts.filter((part) => part.length > 0).flatMap((part, index) => (index > 0 ? ['', ...part] : part));
}

export function section(title: string, lines: readonly string[]): string[] {
  return lines.length > 0 ? [title, ...indent(lines)] : [];
}

/** Pads each cell but the last of its row. A very long cell sticks out rather than widen its column. */
export function align(rows: readonly (readonly string[])[], rightAligned: readonly number[] = []): string[][] {
  const safe = rows.map((row) => row.map(plainLine));
  const widths = (safe[0] ?? []).map((_, column) =>
    safe
      .map((row) => row[column]?.length ?? 0)
      .reduce((most, length) => (length > 60 ? most : Math.max(most, length)), 0),
  );
  const pad = (cell: string, column: number, row: readonly string[]): string => {
    if (rightAligned.includes(column)) return cell.padStart(widths[column] ?? 0);
    return column < row.length - 1 ? cell.padEnd(widths[column] ?? 0) : cell;
  };
  return safe.map((row) => row.map(pad));
}
