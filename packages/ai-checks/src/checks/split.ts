import type { FilePatch } from './change.js';
import { readPatch, type PatchLine } from './patch.js';

/** Lines of one file's diff that stay together. */
export interface Piece {
  readonly path: string;
  /** Its place among the file's lines, `to` excluded. */
  readonly from: number;
  readonly to: number;
  readonly text: string;
}

export interface Split {
  /** One for each request. */
  readonly parts: readonly (readonly Piece[])[];
  /** Lines too long for any request, and what came after the last part. */
  readonly leftOut: readonly Piece[];
}

const size = (text: string) => Buffer.byteLength(text) + 1;

/** Cuts between files where it can, else between hunks, else between lines. Every line ends up in exactly one piece. */
export function splitDiff(files: readonly FilePatch[], maxBytes: number, maxParts: number): Split {
  const sourcesFirst = files.toSorted((one, other) => Number(one.excluded ?? false) - Number(other.excluded ?? false));
  const parts: { pieces: Piece[]; bytes: number }[] = [];
  const leftOut: Piece[] = [];
  for (const piece of sourcesFirst.flatMap((file) => piecesOf(file, maxBytes))) {
    const bytes = size(piece.text);
    const last = parts.at(-1);
    if (last && last.bytes + bytes <= maxBytes) {
      last.pieces.push(piece);
      last.bytes += bytes;
    } else if (bytes <= maxBytes && parts.length < maxParts) parts.push({ pieces: [piece], bytes });
    else leftOut.push(piece);
  }
  return { parts: parts.map(({ pieces }) => pieces), leftOut };
}

function piecesOf({ path, patch }: FilePatch, maxBytes: number): Piece[] {
  const lines = readPatch(patch);
  const heading = `File: ${path}`;
  const pieces: Piece[] = [];
  for (let from = 0; from < lines.length;) {
    const to = endOfPiece(lines, from, maxBytes - size(heading));
    pieces.push({ path, from, to, text: [heading, ...lines.slice(from, to).map(({ text }) => text)].join('\n') });
    from = to;
  }
  return pieces;
}

function endOfPiece(lines: readonly PatchLine[], from: number, room: number): number {
  let lastHunk: number | undefined;
  for (let at = from, line; (line = lines[at]); at++) {
    if (line.startsHunk && at > from) lastHunk = at;
    room -= size(line.text);
    if (room < 0) return lastHunk ?? Math.max(at, from + 1);
  }
  return lines.length;
}
