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

/** The lines of the mutated text that differ from the source. */
export function changedLines({ line, original, replacement }: Mutant): { first: number; last: number } {
  const shorter = Math.min(original.length, replacement.length);
  let [prefix, suffix] = [0, 0];
  while (prefix < shorter && original[prefix] === replacement[prefix]) prefix++;
  while (prefix + suffix < shorter && original.at(-1 - suffix) === replacement.at(-1 - suffix)) suffix++;
  const lineOf = (offset: number) => line + lineAt(replacement, offset) - 1;
  return { first: lineOf(prefix), last: lineOf(replacement.length - suffix) };
}
