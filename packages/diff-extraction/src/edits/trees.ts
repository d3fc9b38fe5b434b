import { createHash } from 'node:crypto';
import type { SyntaxNode } from '../core/summary.js';

/** Parts of a tree that are edits of their own. */
export type Holes = ReadonlySet<SyntaxNode>;

const NO_HOLES: Holes = new Set();
const shapes = new WeakMap<SyntaxNode, string>();

export function digestOf(...parts: readonly unknown[]): string {
  return createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, 24);
}

/** Equal for equal trees. */
export function shapeOf(node: SyntaxNode): string {
  const shape = shapes.get(node) ?? digestOf(spell(node));
  shapes.set(node, shape);
  return shape;
}

export function spell(node: SyntaxNode, holes = NO_HOLES): string {
  return holes.has(node)
    ? '_'
    : `${node.label.length}:${node.label}(${node.children.map((child) => spell(child, holes)).join()})`;
}

export function nodesIn(roots: readonly SyntaxNode[], holes = NO_HOLES): SyntaxNode[] {
  const nodes: SyntaxNode[] = [];
  const visit = (node: SyntaxNode): void => {
    if (holes.has(node)) return;
    nodes.push(node);
    node.children.forEach(visit);
  };
  roots.forEach(visit);
  return nodes;
}

export function variableOf({ label }: SyntaxNode): string | undefined {
  return /^\w+ (?:name|id)=([^ ]+)$/.exec(label)?.[1];
}

/** Those that a node declares, or names in what it assigns to. */
export function variablesSetBy({ label, children, binds = [] }: SyntaxNode): string[] {
  const assigns = /^(?:AssignmentExpression|UpdateExpression|(?:Aug|Ann)?Assign)\b/.test(label);
  return [...binds, ...nodesIn(assigns ? children.slice(0, 1) : []).flatMap((node) => variableOf(node) ?? [])];
}

/** The name or the literal that a node spells, if any. */
export function wordOf({ label, children }: SyntaxNode): string | undefined {
  const named = /^\w+ (?:\w+=\S* )*?(?:name|id|attr|arg|value|pattern)=(\S+)/.exec(label)?.[1];
  if (named !== undefined || children.length > 0) return named;
  if (/^0x[\da-f]+$/.test(label)) return BigInt(label).toString();
  return /^(?:(?:text|key) |b?['"]|(?=\d))(.*?)['"]?$/s.exec(label)?.[1];
}

export function wordsIn(roots: readonly SyntaxNode[], holes?: Holes): Set<string> {
  return new Set(nodesIn(roots, holes).flatMap((node) => wordOf(node) ?? []));
}

export const isText = ({ label, children }: SyntaxNode): boolean =>
  children.length === 0 && /^(?:text |['"])/.test(label);

export const isConditional = ({ label }: SyntaxNode): boolean => /^If(?:Statement)?$/.test(label);

export const isExit = ({ label }: SyntaxNode): boolean => /^(?:Return|Throw|Raise)(?:Statement)?$/.test(label);
