import { ts, type TS } from '../compiler.js';
import { accessedKey, dottedName, isAccess, unwrap } from '../syntax/nodes.js';
import { valueDeclarationOf } from '../syntax/scope.js';

const GIVES_WHOLE = /^(Math\.(floor|ceil|round|trunc)|(Number\.)?parseInt)$/;
const GIVES_INDEX = /^(map|flatMap|forEach|filter|some|every|find|findIndex)$/;
const MAX_HOPS = 4;

/** Whether an expression is a whole number whatever the input: a length, an index, a rounded number, or sums of those. */
export function isCount(expression: TS.Node, hops = MAX_HOPS): boolean {
  const node = unwrap(expression);
  if (ts.isNumericLiteral(node)) return Number.isInteger(Number(node.text));
  if (isAccess(node)) return accessedKey(node) === 'length';
  if (ts.isCallExpression(node)) return GIVES_WHOLE.test(dottedName(node.expression) ?? '');
  if (ts.isBinaryExpression(node))
    return /^[-+*%]$/.test(node.operatorToken.getText()) && isCount(node.left, hops) && isCount(node.right, hops);
  const declaration = ts.isIdentifier(node) && hops > 0 ? valueDeclarationOf(node.text, node) : undefined;
  if (declaration && ts.isParameter(declaration)) return isIndexOfCallback(declaration);
  if (!declaration || !ts.isVariableDeclaration(declaration) || !declaration.initializer) return false;
  const { flags, parent } = declaration.parent;
  const steps =
    ts.isForStatement(parent) && parent.incrementor !== undefined && /\+\+|--/.test(parent.incrementor.getText());
  return (steps || (flags & ts.NodeFlags.Const) !== 0) && isCount(declaration.initializer, hops - 1);
}

function isIndexOfCallback(parameter: TS.ParameterDeclaration): boolean {
  const { parameters, parent: call } = parameter.parent;
  if (parameters[1] !== parameter || !ts.isCallExpression(call) || !isAccess(call.expression)) return false;
  return GIVES_INDEX.test(accessedKey(call.expression) ?? '');
}
