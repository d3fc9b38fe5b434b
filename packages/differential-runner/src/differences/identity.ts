import { createHash } from 'node:crypto';
import { wayOf } from '../compare/way.js';
import type { Finding, Origin } from '../confirm/finding.js';
import type { Edit } from '../contract.js';
import type { Comparable } from '../sessions/comparable.js';

const ID_DIGITS = 12;

/** Names a set of edits. */
export function keyOf(edits: Iterable<Edit>): string {
  return [...edits]
    .map(({ digest }) => digest)
    .sort()
    .join();
}

/** It holds neither a line number nor an input. */
export function idOf({ edits, way, exit, needsClock = false, isCutShort = false }: Origin): string {
  return createHash('sha256')
    .update(`${keyOf(edits)} ${way.key} ${exit?.key ?? ''} ${needsClock} ${isCutShort}`)
    .digest('hex')
    .slice(0, ID_DIGITS);
}

/** One that was not told apart may come of any edit behind its function. */
export function originOf({ origin, difference, isCutShort }: Finding, target: Comparable): Origin {
  return origin ?? { edits: editsOf(target), way: wayOf(difference), isCutShort };
}

/** At least one. */
export function editsOf({ id, edits = [], causes = [], head: { file, line, endLine } }: Comparable): readonly Edit[] {
  if (edits.length > 0) return edits;
  return (causes.length > 0 ? causes : [id]).map((cause) => {
    return { cause, digest: `${id} ${cause}`, file, line, endLine, exits: [], requires: [] };
  });
}
