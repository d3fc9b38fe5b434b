import type { SyntaxNode } from '../core/summary.js';
import { align } from '../core/syntax-diff.js';
import type { Span } from '../edit.js';

export type Unit = SyntaxNode & { readonly span: Span };
export type Hole = readonly [base: Unit, head: Unit];

export const isUnit = (node: SyntaxNode | undefined): node is Unit => node?.span !== undefined;

/** The parts of two versions of a statement that stand in the same place, in the order of the text. */
export function findHoles(base: SyntaxNode, head: SyntaxNode): Hole[] {
  const inOrder: Hole[] = [];
  for (const hole of holesBelow(base, head, true).sort(([, one], [, other]) => byStart(one, other))) {
    const last = inOrder.at(-1);
    if (!last || byStart(last[0], hole[0]) < 0) inOrder.push(hole);
  }
  return inOrder;
}

/** Once the trees have other shapes, only a block is surely what the other's is. */
function holesBelow(base: SyntaxNode, head: SyntaxNode, wereAlike: boolean): Hole[] {
  const isEven = base.children.length === head.children.length;
  const areAlike = wereAlike && isEven && kindOf(base) === kindOf(head);
  const pairs = isEven
    ? base.children.map((child, index) => [child, head.children[index] ?? child] as const)
    : align(base.children, head.children, ({ label }) => label).pairs;
  return pairs.flatMap(([old, now]): Hole[] => {
    if (old.form !== now.form) return [];
    const isBlock = old.role === 'block' && now.role === 'block';
    const fits = old.role === now.role && old.filler === now.filler && (isBlock || areAlike);
    if (isUnit(old) && isUnit(now) && fits) return [[old, now]];
    return holesBelow(old, now, isBlock || areAlike);
  });
}

const kindOf = ({ label }: SyntaxNode): string | undefined => label.split(' ', 1)[0];

function byStart({ span: one }: Unit, { span: other }: Unit): number {
  return one[0] - other[0] || one[1] - other[1];
}
