import { ts, type TS } from '../compiler.js';
import type { Sources } from '../project/sources.js';
import { isClass } from '../syntax/members.js';
import { accessedKey, dottedName, isAccess, unwrap } from '../syntax/nodes.js';
import { usesOf } from '../syntax/scope.js';
import { valueOf } from '../syntax/values.js';
import { foldedValue, isList, isTagged, literalRecipe } from './literals.js';
import type { Kind, Usage } from './usage.js';

const KINDS: readonly Kind[] = ['string', 'number', 'boolean', 'bigint', 'symbol', 'object', 'function'];

/** What the platform's functions need of their arguments, by the function's name. */
const ARGUMENTS: readonly (readonly [RegExp, (usage: Usage, index: number) => unknown])[] = [
  [/^Array\.isArray$|^isArray$/, (usage) => usage.tested.add('array')],
  [/toString\.call$|^Object\.getPrototypeOf$/i, (usage) => (usage.open = true)],
  [/^Buffer\.isBuffer$/, (usage) => usage.classes.add('Buffer')],
  [/^Math\.|^(Number\.)?is(Finite|NaN|(Safe)?Integer)$/, (usage) => usage.needs.add('number')],
  [
    /^Object\.(keys|values|entries|getOwnProperty(Names|Symbols)|hasOwn)$|hasOwn\w*\.call$/,
    (usage, index) => (usage.keyed ||= index === 0),
  ],
  [
    /^((JSON|Date)\.parse|(Number\.)?parse(Int|Float)|(en|de)codeURI(Component)?|RegExp|URL|Date|Buffer\.byteLength|path\.\w+)$|\.(test|exec|startsWith|endsWith|localeCompare|split)$/,
    (usage, index) => index === 0 && usage.needs.add('string'),
  ],
  [/\.(slice|substring|substr|charAt|charCodeAt|repeat|toFixed|at)$|^Array$/, (usage) => noteWhole(usage)],
  [/\.(padStart|padEnd|splice)$/, (usage, index) => index === 0 && noteWhole(usage)],
  [
    /^set(Timeout|Interval|Immediate)$|\.nextTick$/,
    (usage, index) => (index === 0 ? usage.called() : usage.needs.add('number')),
  ],
  [
    /\.(map|flatMap|filter|some|every|findIndex|sort|reduce|then)$/,
    (usage, index) => index === 0 && (usage.called().used = true),
  ],
  [/\.forEach$/, (usage, index) => index === 0 && usage.called()],
];

function noteWhole(usage: Usage): void {
  usage.needs.add('number');
  usage.whole = true;
}

/** Notes what a call of something outside the repository says about its argument. */
export function noteArgument({ expression }: TS.CallExpression | TS.NewExpression, index: number, usage: Usage): void {
  const name = dottedName(expression) ?? (isAccess(expression) ? `.${accessedKey(expression)}` : '');
  ARGUMENTS.find(([pattern]) => pattern.test(name))?.[1](usage, index);
}

/** Whether a computed key looks like a position rather than a name. */
export function isIndex(sources: Sources, key: TS.Node): boolean {
  const node = unwrap(key);
  if (
    typeof foldedValue(sources, node) === 'number' ||
    ts.isPostfixUnaryExpression(node) ||
    ts.isPrefixUnaryExpression(node)
  )
    return true;
  if (ts.isBinaryExpression(node))
    return typeof foldedValue(sources, node.right) !== 'string' && typeof foldedValue(sources, node.left) !== 'string';
  return /^([ijn]|idx|\w*[iI]ndex|pos|left|right|mid|lo|hi)$/.test(dottedName(node) ?? '');
}

/** Notes what an operator or a statement says about its operand. */
export function noteOperand(sources: Sources, node: TS.Node, usage: Usage): void {
  const { parent } = node;
  if (ts.isBinaryExpression(parent)) noteBinary(sources, parent, node, usage);
  else if (ts.isTypeOfExpression(parent)) {
    const names = comparedWith(parent).map((other) => foldedValue(sources, other));
    for (const kind of KINDS) if (names.includes(kind)) usage.tested.add(kind);
    usage.optional ||= names.includes('undefined');
  } else if (ts.isSwitchStatement(parent))
    usage.values.push(...comparedWith(node).map((label) => literalRecipe(sources, label)));
  else if (ts.isPrefixUnaryExpression(parent) && parent.operator === ts.SyntaxKind.ExclamationToken)
    usage.condition = true;
  else if (ts.isPrefixUnaryExpression(parent) || ts.isPostfixUnaryExpression(parent)) usage.needs.add('number');
  else if (ts.isIfStatement(parent) || ts.isConditionalExpression(parent) || ts.isWhileStatement(parent))
    usage.condition = true;
  else if (ts.isPropertyAssignment(parent) || ts.isShorthandPropertyAssignment(parent) || ts.isTemplateSpan(parent))
    usage.escapes = true;
  else if (ts.isForInStatement(parent)) usage.keyed = true;
  else if (ts.isElementAccessExpression(parent)) {
    const table = literalRecipe(sources, parent.expression);
    if (isTagged(table, 'object') && table.entries.length > 0) usage.values.push(...table.entries.map(([key]) => key));
    else if (isList(table) || isIndex(sources, node)) noteWhole(usage);
  }
}

/** The other side of a comparison, or a switch's labels, also where the value is kept in a variable first. */
function comparedWith(node: TS.Node): TS.Node[] {
  const { parent } = node;
  if (ts.isParenthesizedExpression(parent)) return comparedWith(parent);
  if (ts.isBinaryExpression(parent)) return [parent.left === node ? parent.right : parent.left];
  if (ts.isSwitchStatement(parent))
    return parent.caseBlock.clauses.filter(ts.isCaseClause).map(({ expression }) => expression);
  return ts.isVariableDeclaration(parent) && ts.isIdentifier(parent.name)
    ? usesOf(parent.name)
        .filter((use) => !ts.isVariableDeclaration(use.parent))
        .flatMap(comparedWith)
    : [];
}

function noteBinary(sources: Sources, binary: TS.BinaryExpression, node: TS.Node, usage: Usage): void {
  const other = binary.left === node ? binary.right : binary.left;
  const operator = binary.operatorToken.getText();
  const constant = literalRecipe(sources, other);
  if (/^[=!]==?$/.test(operator)) {
    if (constant === null && operator.length === 3) usage.nullable = true;
    else if (constant === null || isTagged(constant, 'undefined')) usage.optional = true;
    else usage.values.push(constant);
  } else if (operator === 'instanceof') {
    const value = valueOf(sources, other);
    if (binary.left === node) usage.classes.add(isClass(value) ? value : (dottedName(other) ?? ''));
  } else if (operator === 'in') {
    if (binary.left === node) {
      usage.needs.add('string');
      if (isTagged(constant, 'object')) usage.values.push(...constant.entries.map(([key]) => key));
    } else if (typeof constant === 'string') usage.property(constant).optional = true;
    else usage.keyed = true;
  } else if (/^(<<|>>>?|[&|^])=?$/.test(operator)) noteWhole(usage);
  else if (/^([-*/%]|\*\*)=?$/.test(operator)) usage.needs.add('number');
  else if (/^([<>+]=?)$/.test(operator)) {
    if (typeof constant === 'string') usage.needs.add('string');
    else if (typeof constant === 'number' || !operator.startsWith('+')) usage.needs.add('number');
    usage.whole ||= ts.isForStatement(binary.parent) || /\.length$/.test(dottedName(other) ?? '');
  }
}
