import type { Node } from '@babel/types';
import type { Handover } from '../../core/summary.js';
import type { Draft } from './draft.js';
import { calleeName, forEachChild, isFunction, splitMembers, unwrap } from './nodes.js';

/** What a module's top-level code gives to a call, or puts into a slot such as `self.onmessage`. */
export function findHandovers(draft: Draft, statements: readonly Node[]): Handover[] {
  const handovers: Handover[] = [];
  function hand(values: readonly Node[], taker: string, named: boolean): void {
    const links = values.flatMap(namesIn).flatMap((node) => draft.linkOf(node) ?? []);
    handovers.push(...links.map((link) => ({ link, taker, named })));
  }
  function visit(node: Node, isStatement: boolean): void {
    if (isFunction(node) || node.type === 'ClassBody') return;
    if (node.type === 'CallExpression' || node.type === 'NewExpression') {
      const { root, names } = splitMembers(node.callee);
      const isNamed = isStatement && names.length > 0 && node.arguments[0]?.type === 'StringLiteral';
      hand(node.arguments, names.at(-1) ?? (root.type === 'Identifier' ? root.name : ''), isNamed);
    } else if (node.type === 'AssignmentExpression') {
      const slot = splitMembers(node.left).names.at(-1);
      if (slot?.startsWith('on')) hand([node.right], slot, false);
    }
    const goesOn = node.type === 'ExpressionStatement' || (isStatement && node.type === 'AwaitExpression');
    forEachChild(node, (child, field) => visit(child, goesOn || (isStatement && /^(callee|object)$/.test(field))));
  }
  for (const statement of statements) visit(statement, false);
  return handovers;
}

/** An argument, or what it wraps or lists: `guard(handler)`, `handler.bind(null)`, `[a, b]`, `{ handler }`. */
function namesIn(argument: Node): Node[] {
  const node = unwrap(argument);
  switch (node.type) {
    case 'CallExpression': {
      const isBound = node.callee.type === 'MemberExpression' && calleeName(node).endsWith('.bind');
      return isBound && 'object' in node.callee ? [node.callee.object] : node.arguments.flatMap(namesIn);
    }
    case 'ArrayExpression':
      return node.elements.flatMap((element) => (element ? namesIn(element) : []));
    case 'ObjectExpression':
      return node.properties.flatMap((each) => (each.type === 'ObjectProperty' ? namesIn(each.value) : []));
    default:
      return [node];
  }
}
