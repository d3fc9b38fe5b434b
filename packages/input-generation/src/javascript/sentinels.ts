import type { Reference } from '../recipe.js';
import { ts, type TS } from './compiler.js';
import type { Sources } from './project/sources.js';
import { exportsOf } from './syntax/modules.js';
import { descendants, dottedName, isAccess } from './syntax/nodes.js';
import { isReference } from './syntax/scope.js';
import { valueOf } from './syntax/values.js';

const EQUALITIES = new Set(['===', '!==', '==', '!=']);

/**
 * The exported symbols and objects that the code compares with and never supplies itself, so that they can only come
 * from its caller. One that it also supplies, as a default or a mark for "missing", is no input.
 */
export function sentinelsIn(sources: Sources, code: readonly TS.Node[]): Reference[] {
  const uses = code.flatMap((root) => descendants(root, isName));
  const compared = new Set(uses.filter(isCompared).flatMap((use) => valueOf(sources, use) ?? []));
  return [...compared].filter(hasIdentity).flatMap((value) => {
    const file = value.getSourceFile();
    const [name] = [...exportsOf(file).named].find(([, node]) => valueOf(sources, node) === value) ?? [];
    if (name === undefined || !sources.isOwn(file)) return [];
    const supplied = uses.some((use) => !isCompared(use) && valueOf(sources, use) === value);
    return supplied ? [] : [{ module: sources.relative(file), name }];
  });
}

function isName(node: TS.Node): node is TS.Identifier | TS.AccessExpression {
  return (isReference(node) || isAccess(node)) && !ts.isTypeQueryNode(node.parent);
}

function isCompared({ parent }: TS.Node): boolean {
  return ts.isCaseClause(parent) || (ts.isBinaryExpression(parent) && EQUALITIES.has(parent.operatorToken.getText()));
}

function hasIdentity(value: TS.Node): boolean {
  if (!ts.isCallExpression(value)) return ts.isObjectLiteralExpression(value);
  return /^(Symbol(\.for)?|Object\.(freeze|create))$/.test(dottedName(value.expression) ?? '');
}
