import type { Node } from '@babel/types';
import { extend } from '../../core/names.js';
import type { Link } from '../../core/summary.js';
import { calleeName, keyName, splitMembers } from './nodes.js';

/** What compilers put around a `require`. */
const INTEROP = /(^|\.)_*(import(Default|Star)|interop(Require)?(Default|Wildcard|Namespace)\w*|toESM)$/;

/** What `require('x').y` or `(await import('x')).y` stands for. */
export function importedLink(expression: Node): Link | undefined {
  const { root, names } = splitMembers(expression);
  const call = root.type === 'AwaitExpression' ? root.argument : root;
  if (call.type !== 'CallExpression') return undefined;
  const [argument] = call.arguments;
  if (argument?.type === 'StringLiteral' && argument.value !== '') {
    const loads = call.callee.type === 'Import' || calleeName(call) === 'require';
    return loads
      ? { from: argument.value, path: call === root && call.callee.type === 'Import' ? [] : names }
      : undefined;
  }
  const inner = argument && INTEROP.test(calleeName(call)) ? importedLink(argument) : undefined;
  return inner && extend(inner, names);
}

/** The link of each name in a pattern that takes a link apart. Undefined if the pattern does more than pick names. */
export function destructure(pattern: Node, link: Link): [name: string, link: Link][] | undefined {
  if (pattern.type === 'Identifier') return [[pattern.name, link]];
  if (pattern.type !== 'ObjectPattern') return undefined;
  const picked = pattern.properties.map((property) => {
    if (property.type !== 'ObjectProperty') return undefined;
    const key = keyName(property.key, property.computed);
    return key === undefined ? undefined : destructure(property.value, extend(link, [key]));
  });
  return picked.every((each) => each !== undefined) ? picked.flat() : undefined;
}

/** What follows `exports` or `module.exports` in a dotted name. */
export function exportedPath(path: readonly string[]): string[] | undefined {
  if (path[0] === 'exports') return path.slice(1);
  return path[0] === 'module' && path[1] === 'exports' ? path.slice(2) : undefined;
}
