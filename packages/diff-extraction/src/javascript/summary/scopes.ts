import type { Node } from '@babel/types';
import { boundNames, forEachChild, isFunction, unwrap } from './nodes.js';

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

/** The functions that a scope's statements declare, by name. */
export function functionsIn(statements: readonly Node[]): Map<string, Node> {
  const functions = new Map<string, Node>();
  for (const statement of statements) {
    const node = ('declaration' in statement && statement.declaration) || statement;
    if (node.type === 'FunctionDeclaration' && node.id) functions.set(node.id.name, node);
    for (const { id, init } of node.type === 'VariableDeclaration' ? node.declarations : []) {
      if (id.type === 'Identifier' && init && isFunction(unwrap(init))) functions.set(id.name, unwrap(init));
    }
  }
  return functions;
}
