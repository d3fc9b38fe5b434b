import { diffArrays } from 'diff';
import type { Position } from '../affected-function.js';
import type { Side } from '../git/revisions.js';
import type { SyntaxNode } from './summary.js';

/** Past this many edits in one list, aligning it costs more than it tells, and the whole list counts as changed. */
const MAX_EDITS = 2000;

export function sameSyntax(base: SyntaxNode | undefined, head: SyntaxNode | undefined): boolean {
  if (!base || !head) return base === head;
  return (
    base.label === head.label &&
    base.children.length === head.children.length &&
    base.children.every((child, index) => sameSyntax(child, head.children[index]))
  );
}

/** Whether two versions of a table are the same to code that reads only one of its keys. */
export function sameEntry(base: SyntaxNode | undefined, head: SyntaxNode | undefined, key: string): boolean {
  if (!base || !head || !base.children.some((child) => child.key === key)) return false;
  const narrow = (table: SyntaxNode): SyntaxNode => ({
    ...table,
    children: table.children.filter((child) => (child.key ?? key) === key),
  });
  return sameSyntax(narrow(base), narrow(head));
}

/** From 0 to 1: how much two trees share of their names and values. */
export function similarity(base: SyntaxNode | undefined, head: SyntaxNode | undefined): number {
  const [left, right] = [leavesOf(base), leavesOf(head)];
  const shared = [...left].filter((label) => right.has(label)).length;
  return (2 * shared) / (left.size + right.size || 1);
}

function leavesOf(node: SyntaxNode | undefined, leaves = new Set<string>()): Set<string> {
  if (node?.children.length === 0) leaves.add(node.label);
  for (const child of node?.children ?? []) leavesOf(child, leaves);
  return leaves;
}

/** Where each tree has code that the other lacks: at least one position inside every changed step. */
export function diffSyntax(base: SyntaxNode, head: SyntaxNode): Record<Side, Position[]> {
  return new TreeDiff(base, head).changes;
}

class TreeDiff {
  readonly changes: Record<Side, Position[]> = { base: [], head: [] };
  /** Equal subtrees get equal numbers. */
  private readonly shapes = new Map<SyntaxNode, number>();
  private readonly numbers = new Map<string, number>();
  private readonly steps = { base: new Set<number>(), head: new Set<number>() };

  constructor(base: SyntaxNode, head: SyntaxNode) {
    this.number(base, 'base');
    this.number(head, 'head');
    this.compare(base, head);
  }

  private number(node: SyntaxNode, side: Side): number {
    const key = `${node.children.map((child) => this.number(child, side)).join()}:${node.label}`;
    const shape = this.numbers.get(key) ?? this.numbers.size;
    this.numbers.set(key, shape);
    this.shapes.set(node, shape);
    if (node.role === 'step') this.steps[side].add(shape);
    return shape;
  }

  private compare(base: SyntaxNode, head: SyntaxNode): void {
    if (base.label !== head.label) {
      this.markWhole(base, 'base');
      this.markWhole(head, 'head');
      return;
    }
    for (const gap of align(base.children, head.children, (node) => this.shapes.get(node)).gaps) {
      const { pairs, gaps } = align(gap.base, gap.head, (node) => node.label);
      for (const pair of pairs) this.compare(...pair);
      for (const rest of gaps) {
        for (const node of rest.base) this.markWhole(node, 'base');
        for (const node of rest.head) this.markWhole(node, 'head');
        // A dropped argument changes the statement on both sides; a dropped statement leaves nothing to run.
        if (rest.head.length === 0 && rest.base.some(({ role }) => !role)) this.mark(head, 'head');
        if (rest.base.length === 0 && rest.head.some(({ role }) => !role)) this.mark(base, 'base');
      }
    }
  }

  private markWhole(node: SyntaxNode, side: Side): void {
    this.mark(node, side);
    this.markNewSteps(node, side);
  }

  /** A step that the other side has too was only moved or wrapped. */
  private markNewSteps(node: SyntaxNode, side: Side): void {
    const others = this.steps[side === 'base' ? 'head' : 'base'];
    for (const child of node.children) {
      if (child.role !== 'step') this.markNewSteps(child, side);
      else if (!others.has(this.shapes.get(child) ?? -1)) this.markWhole(child, side);
    }
  }

  private mark({ line, column, role }: SyntaxNode, side: Side): void {
    if (role !== 'block') this.changes[side].push({ line, column });
  }
}

/** The longest common subsequence of two lists by a key, and the stretches between its members. */
export function align(
  base: readonly SyntaxNode[],
  head: readonly SyntaxNode[],
  keyOf: (node: SyntaxNode) => unknown,
): { pairs: [SyntaxNode, SyntaxNode][]; gaps: Record<Side, SyntaxNode[]>[] } {
  const runs = diffArrays(base.map(keyOf), head.map(keyOf), { maxEditLength: MAX_EDITS });
  if (!runs) return { pairs: [], gaps: [{ base: [...base], head: [...head] }] };
  const pairs: [SyntaxNode, SyntaxNode][] = [];
  let gap: Record<Side, SyntaxNode[]> = { base: [], head: [] };
  const gaps = [gap];
  const next = { base: 0, head: 0 };
  for (const { added, removed, count } of runs) {
    const left = added ? [] : base.slice(next.base, (next.base += count));
    const right = removed ? [] : head.slice(next.head, (next.head += count));
    if (added) gap.head = gap.head.concat(right);
    else if (removed) gap.base = gap.base.concat(left);
    else {
      left.forEach((node, index) => pairs.push([node, right[index] ?? node]));
      gaps.push((gap = { base: [], head: [] }));
    }
  }
  return { pairs, gaps: gaps.filter((each) => each.base.length + each.head.length > 0) };
}
