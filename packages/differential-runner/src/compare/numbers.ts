const RELATIVE_TOLERANCE = 1e-9;
const ABSOLUTE_TOLERANCE = 1e-12;

/** Symmetric but not transitive, so never sort or deduplicate with it. */
export function closeFloats(base: number, head: number): boolean {
  // A tolerance scaled by infinity would accept any finite number.
  if (!Number.isFinite(base) || !Number.isFinite(head)) return Object.is(base, head);
  const scale = Math.max(Math.abs(base), Math.abs(head));
  return Math.abs(base - head) <= Math.max(ABSOLUTE_TOLERANCE, RELATIVE_TOLERANCE * scale);
}

export function sameNumber(base: number, head: number): boolean {
  // Integers count things: a tolerance would hide an off-by-one in a timestamp.
  if (Number.isSafeInteger(base) && Number.isSafeInteger(head)) return base === head;
  return closeFloats(base, head);
}
