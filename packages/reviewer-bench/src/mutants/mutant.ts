/** One edit of a source text. Offsets count UTF-16 units, and the end is exclusive. */
export interface Mutant {
  /** The kind of edit, such as `EqualityOperator`. */
  readonly operator: string;
  readonly start: number;
  readonly end: number;
  /** The line of `start`, counted from 1. */
  readonly line: number;
  readonly original: string;
  readonly replacement: string;
}

export function mutantAt(source: string, edit: Omit<Mutant, 'line' | 'original'>): Mutant {
  const { operator, start, end, replacement } = edit;
  return { operator, start, end, line: lineAt(source, start), original: source.slice(start, end), replacement };
}

export function applyMutant(source: string, { start, end, replacement }: Mutant): string {
  return source.slice(0, start) + replacement + source.slice(end);
}

/** Counts lines as git does: only a line feed ends one. */
export function lineAt(source: string, offset: number): number {
  let line = 1;
  for (let at = source.indexOf('\n'); at !== -1 && at < offset; at = source.indexOf('\n', at + 1)) line++;
  return line;
}
