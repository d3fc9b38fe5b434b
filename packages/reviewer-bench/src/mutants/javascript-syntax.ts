import type { Node } from '@babel/types';
import { parseJavaScript as parse } from '@confidence-scorer/diff-extraction';

/** The syntax tree, or undefined where the text does not parse. */
export function parseJavaScript(file: string, source: string): Node | undefined {
  try {
    return parse(file, source);
  } catch {
    return undefined;
  }
}

export function childrenOf(node: Node): Node[] {
  return Object.values(node)
    .flat()
    .filter((value): value is Node => typeof value?.type === 'string');
}

export function spanOf(node: Node): { start: number; end: number } {
  return { start: node.start ?? 0, end: node.end ?? 0 };
}

/** Whether some node of the tree has exactly this span. */
export function hasNode(node: Node, start: number, end: number): boolean {
  const span = spanOf(node);
  if (span.start === start && span.end === end) return true;
  return span.start <= start && end <= span.end && childrenOf(node).some((child) => hasNode(child, start, end));
}
