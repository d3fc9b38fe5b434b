import type { Node } from '@babel/types';
import type { Draft } from './draft.js';
import { calleeName, dottedPath, forEachChild, unwrap } from './nodes.js';

/**
 * Makes each top-level statement that may fill or alter a constant part of that constant, so that a change to the loop
 * behind a table affects the table's users.
 */
export function attachMutations(draft: Draft): void {
  for (const statement of draft.loose.splice(0)) {
    const called =
      statement.type === 'ExpressionStatement' ? draft.bindings.get(calleeName(statement.expression)) : undefined;
    const constants = [...alteredNames(statement, called && alteredNames(called))].filter((name) =>
      draft.isConstant(name),
    );
    for (const name of constants) draft.add({ name, kind: 'constant', shown: statement, code: [statement] });
    if (constants.length === 0 || called) draft.loose.push(statement);
  }
}

const ALTERING_METHOD =
  /^(push|unshift|splice|fill|sort|reverse|pop|shift|clear|(set|add|delete|register|remove)([A-Z]\w*)?)$/;

function alteredNames(node: Node, names = new Set<string>()): Set<string> {
  if (node.type === 'AssignmentExpression') names.add(rootOf(node.left));
  if (node.type === 'UpdateExpression' || (node.type === 'UnaryExpression' && node.operator === 'delete')) {
    names.add(rootOf(node.argument));
  }
  if (node.type === 'CallExpression') {
    const path = dottedPath(node.callee) ?? [];
    const [first] = node.arguments;
    if (path.length > 1 && ALTERING_METHOD.test(path.at(-1) ?? '')) names.add(rootOf(node.callee));
    if (first && /^Object\.(assign|definePropert|freeze)/.test(path.join('.'))) names.add(rootOf(first));
  }
  forEachChild(node, (child) => alteredNames(child, names));
  return names;
}

function rootOf(expression: Node): string {
  const node = unwrap(expression);
  if (node.type === 'MemberExpression') return rootOf(node.object);
  return node.type === 'Identifier' ? node.name : '';
}
