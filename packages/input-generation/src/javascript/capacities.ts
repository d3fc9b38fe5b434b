import { ts, type TS } from './compiler.js';
import type { Sources } from './project/sources.js';
import { dottedName, isFunction, keyText, walk } from './syntax/nodes.js';
import { valueDeclarationOf } from './syntax/scope.js';
import { foldedValue } from './untyped/literals.js';

/** Chance reaches smaller ones, and most of those are positions. */
const LEAST_CAPACITY = 4;
const SIZE = /[.#_](size|length|count)$|[a-z](Size|Count)$/;
const CAPACITY_OPTION = /^(max|maxSize|maxEntries|maxKeys|capacity)$/;

/** The limits on what the code keeps from call to call: nothing if it has none, and empty if none is a constant. */
export function capacitiesIn(sources: Sources, code: readonly TS.Node[]): number[] | undefined {
  const limits: TS.Node[] = [];
  for (const root of code) walk(root, (node) => void limits.push(...limitsSetBy(node)));
  const values = limits
    .map((limit) => foldedValue(sources, limit))
    .filter((value) => typeof value !== 'number' || Math.abs(value) >= LEAST_CAPACITY);
  if (values.length === 0) return undefined;
  return [...new Set(values.filter((value): value is number => Number.isSafeInteger(value)).map(Math.abs))];
}

function limitsSetBy(node: TS.Node): TS.Node[] {
  if (ts.isBinaryExpression(node) && /^([<>]=?|[=!]==?|%)$/.test(ts.tokenToString(node.operatorToken.kind) ?? '')) {
    // The bound of a loop over a collection is no limit on it.
    if (ts.isForStatement(node.parent)) return [];
    return isKeptSize(node.left) ? [node.right] : isKeptSize(node.right) ? [node.left] : [];
  }
  if (ts.isCallExpression(node) && ts.isPropertyAccessExpression(node.expression)) {
    const { name, expression } = node.expression;
    const [first] = ts.isArrayLiteralExpression(expression) ? expression.elements.filter(ts.isSpreadElement) : [];
    return /^(slice|splice)$/.test(name.text) && isKept(first?.expression ?? expression) ? [...node.arguments] : [];
  }
  const isOption = ts.isPropertyAssignment(node) && CAPACITY_OPTION.test(keyText(node.name) ?? '');
  return isOption && ts.isNewExpression(node.parent.parent) ? [node.initializer] : [];
}

function isKeptSize(node: TS.Node): boolean {
  if (!ts.isPropertyAccessExpression(node) || !SIZE.test(`.${node.name.text}`)) return false;
  const { expression } = node;
  const listsKeys = ts.isCallExpression(expression) && dottedName(expression.expression) === 'Object.keys';
  return isKept((listsKeys && expression.arguments[0]) || expression);
}

/** A part of the receiver, or a variable of a module or a closure. */
function isKept(node: TS.Node): boolean {
  if (ts.isPropertyAccessExpression(node)) return isKept(node.expression);
  if (!ts.isIdentifier(node)) return node.kind === ts.SyntaxKind.ThisKeyword;
  const declaration = valueDeclarationOf(node.text, node);
  if (!declaration || !ts.isVariableDeclaration(declaration)) return false;
  return ts.findAncestor(declaration, isFunction) !== ts.findAncestor(node, isFunction);
}
