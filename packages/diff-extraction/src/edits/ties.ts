/** Which pieces of a definition are one edit, and which cannot be made without another. */
import type { SyntaxNode } from '../core/summary.js';
import { SIDES, type Side } from '../git/revisions.js';
import type { Piece } from './split.js';
import { nodesIn, shapeOf, variableOf } from './trees.js';

type Trees = Readonly<Record<Side, SyntaxNode>>;

const boundIn = (piece: Piece, side: Side): string[] =>
  nodesIn(piece[side], piece.holes).flatMap(({ binds = [] }) => binds);

/** How often the whole definition binds each name. */
function countBindings(tree: SyntaxNode): Map<string, number> {
  const counts = new Map<string, number>();
  for (const name of nodesIn([tree]).flatMap(({ binds = [] }) => binds)) counts.set(name, (counts.get(name) ?? 0) + 1);
  return counts;
}

/** Joins the deletion and the insertion of what was moved, wrapped or unwrapped. */
export function joinMoved(pieces: readonly Piece[], trees: Trees): Piece[] {
  const counts = { base: countBindings(trees.base), head: countBindings(trees.head) };
  const stepsIn = (nodes: readonly SyntaxNode[]): string[] =>
    nodesIn(nodes).flatMap((node) => (node.role === 'step' && !node.form ? [shapeOf(node)] : []));
  const holds = (outer: readonly SyntaxNode[], inner: readonly SyntaxNode[]): boolean =>
    inner.some((node) => outer.map(shapeOf).includes(shapeOf(node)) || stepsIn(outer).includes(shapeOf(node)));
  const isDeclaredOnce = (name: string): boolean => SIDES.every((side) => counts[side].get(name) === 1);
  const wentTo = (from: Piece, to: Piece): boolean =>
    (from.head.length === 0 && holds(to.head, from.base)) ||
    (to.base.length === 0 && holds(from.base, to.head)) ||
    boundIn(from, 'base').some((name) => isDeclaredOnce(name) && boundIn(to, 'head').includes(name));

  let groups: Piece[][] = [];
  for (const piece of pieces) {
    const tied = groups.filter((group) => group.some((other) => wentTo(piece, other) || wentTo(other, piece)));
    groups = [...groups.filter((group) => !tied.includes(group)), [...tied.flat(), piece]];
  }
  return groups.map(join);
}

export function join(pieces: readonly Piece[]): Piece {
  if (pieces.length === 1 && pieces[0]) return pieces[0];
  const runs = (side: Side) => pieces.flatMap((piece) => piece.runs?.[side] ?? []);
  return {
    base: pieces.flatMap(({ base }) => base),
    head: pieces.flatMap(({ head }) => head),
    holes: new Set(pieces.flatMap(({ holes }) => [...holes])),
    runs: pieces.every((piece) => piece.runs) ? { base: runs('base'), head: runs('head') } : undefined,
    within: pieces.find(({ base }) => base.length === 0)?.within,
    ahead: pieces.flatMap(({ ahead = [] }) => ahead),
    patches: pieces.every(({ patches }) => patches) ? pieces.flatMap(({ patches = [] }) => patches) : undefined,
  };
}

/** A piece needs the one that brings in a variable that it reads. One that drops a variable needs all that read it. */
export function findRequired(pieces: readonly Piece[], trees: Trees): Map<Piece, Set<Piece>> {
  const required = new Map(pieces.map((piece) => [piece, new Set<Piece>()]));
  for (const side of SIDES) {
    const inOther = countBindings(trees[side === 'base' ? 'head' : 'base']);
    const bound = new Map(pieces.map((piece) => [piece, boundIn(piece, side)]));
    for (const reader of pieces) {
      for (const name of new Set(nodesIn(reader[side], reader.holes).flatMap((node) => variableOf(node) ?? []))) {
        if (inOther.has(name) || bound.get(reader)?.includes(name)) continue;
        const binder = pieces.find((piece) => bound.get(piece)?.includes(name));
        if (binder) required.get(side === 'head' ? reader : binder)?.add(side === 'head' ? binder : reader);
      }
    }
  }
  return required;
}
