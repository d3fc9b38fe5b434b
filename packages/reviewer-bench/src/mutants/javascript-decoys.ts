import type { Node } from '@babel/types';
import { childrenOf, parseJavaScript, spanOf } from './javascript-syntax.js';
import { mutantAt, type Mutant } from './mutant.js';

const PLAIN_STRING = /^(['"])([^'"\\\r\n]*)\1$/;
const WRAPPED = new Set(['BinaryExpression', 'LogicalExpression', 'ConditionalExpression', 'CallExpression']);

/** Edits that cannot change behaviour: quote style, redundant parentheses, `const` to `let`. */
export function javascriptDecoys(file: string, source: string): Mutant[] {
  const tree = parseJavaScript(file, source);
  const nodes = tree ? descendants(tree) : [];
  // Assigning to a constant throws, and to a variable does not.
  const assigned = new Set(nodes.flatMap(assignmentTarget).flatMap(namesIn));

  return nodes.flatMap((node) => {
    const { start, end } = spanOf(node);
    if (node.type === 'StringLiteral') {
      const [, quote, text] = PLAIN_STRING.exec(source.slice(start, end)) ?? [];
      const other = quote === '"' ? "'" : '"';
      return quote ? mutantAt(source, { operator: 'QuoteStyle', start, end, replacement: other + text + other }) : [];
    }
    if (node.type === 'VariableDeclaration' && node.kind === 'const' && !node.declare) {
      const isAssigned = node.declarations.flatMap(({ id }) => namesIn(id)).some((name) => assigned.has(name));
      const keyword = { start, end: start + node.kind.length };
      return isAssigned ? [] : mutantAt(source, { operator: 'ConstToLet', ...keyword, replacement: 'let' });
    }
    const value = node.type === 'ReturnStatement' ? node.argument : node.type === 'VariableDeclarator' && node.init;
    if (!value || !WRAPPED.has(value.type) || value.loc?.start.line !== value.loc?.end.line) return [];
    const span = spanOf(value);
    const replacement = `(${source.slice(span.start, span.end)})`;
    return mutantAt(source, { operator: 'RedundantParentheses', ...span, replacement });
  });
}

function descendants(node: Node): Node[] {
  return [node, ...childrenOf(node).flatMap(descendants)];
}

function namesIn(node: Node): string[] {
  return descendants(node).flatMap((one) => (one.type === 'Identifier' ? one.name : []));
}

function assignmentTarget(node: Node): Node[] {
  if (node.type === 'UpdateExpression') return [node.argument];
  if (node.type === 'AssignmentExpression') return [node.left];
  const isLoop = node.type === 'ForInStatement' || node.type === 'ForOfStatement';
  return isLoop && node.left.type !== 'VariableDeclaration' ? [node.left] : [];
}
