/** From one position to another, counted as in `Position`. */
export type Span = readonly [line: number, column: number, endLine: number, endColumn: number];

/** Text to put in place of a stretch of a file, by its offsets in UTF-16 units. */
export interface Patch {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

/** The smallest part of a change that can be told from the others: a statement, a condition, an entry of a table. */
export interface Edit {
  /** The id of the function, constant, import or file that it belongs to. */
  readonly cause: string;
  /** Covers its old and new syntax, and all that the change added for it to use. It holds no line number. */
  readonly digest: string;
  /** In the head. For a deletion, the line that follows it. */
  readonly file: string;
  readonly line: number;
  readonly endLine: number;
  /** The code of each version that runs whenever it matters. Absent where it may matter without: a constant's does. */
  readonly runs?: Readonly<Record<'base' | 'head', { readonly file: string; readonly spans: readonly Span[] }>>;
  /** The head's `return` and `throw` statements inside it. */
  readonly exits: readonly Span[];
  /** The digests of the edits that it cannot be made without, such as one that declares its variable. */
  readonly requires: readonly string[];
  /** How to take it out of the head's file, whose text is `source`. Absent where that cannot be done. */
  readonly undo?: { readonly source: string; readonly patches: readonly Patch[] };
  /** The names and literals in it, and those of them that only one version has. */
  readonly words: { readonly all: readonly string[]; readonly changed: readonly string[] };
}
