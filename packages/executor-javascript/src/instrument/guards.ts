/** Tells the branches that declared types may rule out, and which therefore need not run for a pass. */
import type { Node, SwitchCase } from '@babel/types';
import { dottedName, forEachChild, isNullish, typeofOperand, unwrap } from './syntax.js';

export interface Guarded {
  readonly whenTrue: boolean;
  readonly whenFalse: boolean;
}

const NEITHER: Guarded = { whenTrue: false, whenFalse: false };
const BOTH: Guarded = { whenTrue: true, whenFalse: true };

/** Only arguments are held to their types by the search. A local that is null may simply be hard to reach. */
export function isArgument(node: Node | undefined, parameters: ReadonlySet<string>): boolean {
  const owner = node && dottedName(node)?.split('.')[0];
  return owner !== undefined && parameters.has(owner);
}

export function guardedBranches(condition: Node, parameters: ReadonlySet<string>): Guarded {
  const test = unwrap(condition);
  switch (test.type) {
    case 'UnaryExpression': {
      if (test.operator !== '!') return NEITHER;
      const { whenTrue, whenFalse } = guardedBranches(test.argument, parameters);
      return { whenTrue: whenFalse, whenFalse: whenTrue };
    }
    case 'LogicalExpression': {
      const left = guardedBranches(test.left, parameters);
      const right = guardedBranches(test.right, parameters);
      return { whenTrue: left.whenTrue && right.whenTrue, whenFalse: left.whenFalse && right.whenFalse };
    }
    case 'CallExpression':
      return dottedName(test.callee) === 'Array.isArray' && isArgument(test.arguments[0], parameters) ? BOTH : NEITHER;
    case 'BinaryExpression': {
      const sides = [test.left, test.right];
      if (test.operator === 'instanceof') return isArgument(test.left, parameters) ? BOTH : NEITHER;
      if (sides.some((side) => isArgument(typeofOperand(side), parameters))) return BOTH;
      if (!sides.some(isNullish) || !sides.some((side) => isArgument(side, parameters))) return NEITHER;
      return { whenTrue: test.operator.startsWith('=='), whenFalse: test.operator.startsWith('!=') };
    }
    case 'Identifier':
      return { whenTrue: false, whenFalse: parameters.has(test.name) };
    default:
      return NEITHER;
  }
}

function declaresUnreachable(node: Node): boolean {
  if (node.type === 'ThrowStatement' || node.type === 'TSNeverKeyword') return true;
  if (node.type === 'Identifier' && /never|unreachable|exhaustive/i.test(node.name)) return true;
  if (node.type === 'IfStatement') return false;
  let found = false;
  forEachChild(node, (child) => (found ||= declaresUnreachable(child)));
  return found;
}

export function isExhaustiveDefault(clause: SwitchCase): boolean {
  return !clause.test && clause.consequent.some(declaresUnreachable);
}

/** The `throw` that follows a switch or a type test in which every expected kind has returned. */
export function isFallThroughGuard(
  statement: Node,
  previous: Node | undefined,
  parameters: ReadonlySet<string>,
): boolean {
  if (statement.type !== 'ThrowStatement' && statement.type !== 'ReturnStatement') return false;
  const exhausts =
    previous?.type === 'SwitchStatement' ||
    (previous?.type === 'IfStatement' && guardedBranches(previous.test, parameters).whenFalse);
  return exhausts && declaresUnreachable(statement);
}
