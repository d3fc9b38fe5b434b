import { ts, type TS } from '../compiler.js';
import { isAccess, isAssignment, isFunction } from '../syntax/nodes.js';

/** Methods of text and lists, whose results are followed as what they are. */
const isBuiltIn = (name: string): boolean => name in String.prototype || name in Array.prototype;

/**
 * Whether the call is a step in `query = query.where(…).limit(…)`, where that may or may not run. The variable then
 * holds the same kind of object either way. A `while` loop walks on instead, as in `node = node.next()`.
 */
export function mayReplaceReceiver(call: TS.CallExpression): boolean {
  let whole: TS.Node = call;
  while (
    isAccess(whole.parent) &&
    ts.isCallExpression(whole.parent.parent) &&
    whole.parent.parent.expression === whole.parent
  ) {
    whole = whole.parent.parent;
  }
  const assignment = whole.parent;
  if (!isAssignment(assignment) || !ts.isIdentifier(assignment.left)) return false;
  let root: TS.Node = whole;
  while (ts.isCallExpression(root) && ts.isPropertyAccessExpression(root.expression)) {
    if (isBuiltIn(root.expression.name.text)) return false;
    root = root.expression.expression;
  }
  if (!ts.isIdentifier(root) || root.text !== assignment.left.text) return false;
  const around = (test: (node: TS.Node) => boolean) =>
    ts.findAncestor(assignment, (node) => (isFunction(node) ? 'quit' : test(node))) !== undefined;
  return (
    around((node) => ts.isIfStatement(node) || ts.isForOfStatement(node)) &&
    !around((node) => ts.isWhileStatement(node) || ts.isDoStatement(node) || ts.isForStatement(node))
  );
}
