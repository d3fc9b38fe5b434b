/**
 * A slip is a small mistake that lies dormant in the instrumented head, and that a `run` request can switch on. While
 * none is on, the code behaves, counts and traces exactly as it would without them.
 */
export const SLIP_KINDS = [
  /** `<` for `<=`, and the like. */
  'boundary',
  'always-false',
  'always-true',
  /** A number that is one too large. */
  'number',
  /** `-` for `+`, a division for a product, and the reverse. */
  'arithmetic',
  /** A statement that does not run, or a value that is left undefined. */
  'dropped',
  /** A boolean, or a test of a type. */
  'negated',
  /** A text with one more character. */
  'text',
] as const;

export type SlipKind = (typeof SLIP_KINDS)[number];

/** The lines that get slips, by a file's path from the root. */
export type SlipLines = Readonly<Record<string, readonly number[]>>;
