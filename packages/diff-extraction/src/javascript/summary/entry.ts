import type { Node, ObjectExpression } from '@babel/types';
import type { Position } from '../../affected-function.js';
import { isFunction, keyName, positionOf, unwrap } from './nodes.js';

export function optionIn({ properties }: ObjectExpression, name: RegExp): Node | undefined {
  const found = properties.find((it) => it.type !== 'SpreadElement' && name.test(keyName(it.key, it.computed) ?? ''));
  return found?.type === 'ObjectProperty' ? found.value : found;
}

/** The function that a handler is, or that its wrappers or its options hold. */
export function handlerIn(expression: Node | undefined): Node | undefined {
  const node = expression && unwrap(expression);
  if (node?.type === 'ObjectExpression') return handlerIn(optionIn(node, /^handler$/));
  if (node?.type !== 'CallExpression') return node;
  const { callee } = node;
  const isBound =
    callee.type === 'MemberExpression' && callee.property.type === 'Identifier' && callee.property.name === 'bind';
  return handlerIn(isBound ? callee.object : node.arguments.at(-1));
}

export function entryOf(expression: Node | undefined): Position | undefined {
  const handler = handlerIn(expression);
  return isFunction(handler) ? positionOf(handler.body) : undefined;
}
