import type { Node } from '@babel/types';
import { boundNames, forEachChild, isFunction } from './nodes.js';

/** The names that a node binds for the code inside it. */
export function namesBoundIn(node: Node): string[] {
  if (isFunction(node)) {
    const own = node.type === 'FunctionExpression' ? boundNames(node.id) : [];
    return [...own, ...node.params.flatMap(boundNames), ...hoistedNames(node.body)];
  }
  switch (node.type) {
    case 'BlockStatement':
    case 'StaticBlock':
      return node.body.flatMap(boundNames);
    case 'SwitchStatement':
      return node.cases.flatMap(({ consequent }) => consequent.flatMap(boundNames));
    case 'ForStatement':
      return node.init?.type === 'VariableDeclaration' ? boundNames(node.init) : [];
    case 'ForInStatement':
    case 'ForOfStatement':
      return node.left.type === 'VariableDeclaration' ? boundNames(node.left) : [];
    case 'CatchClause':
      return boundNames(node.param);
    case 'ClassExpression':
      return boundNames(node.id);
    default:
      return [];
  }
}

function hoistedNames(node: Node, names: string[] = []): string[] {
  if (node.type === 'VariableDeclaration' && node.kind === 'var') names.push(...boundNames(node));
  if (/Statement$|^SwitchCase$|^CatchClause$/.test(node.type))
    forEachChild(node, (child) => hoistedNames(child, names));
  return names;
}
