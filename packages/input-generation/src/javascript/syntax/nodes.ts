import { ts, type TS } from '../compiler.js';
import { onceEach } from '../memo.js';

export type FunctionNode = TS.FunctionLikeDeclaration;

export function isFunction(node: TS.Node | undefined): node is FunctionNode {
  return (
    node !== undefined &&
    (ts.isFunctionDeclaration(node) ||
      ts.isFunctionExpression(node) ||
      ts.isArrowFunction(node) ||
      ts.isMethodDeclaration(node) ||
      ts.isConstructorDeclaration(node) ||
      ts.isAccessor(node))
  );
}

export function isScript(node: TS.Node): boolean {
  return /\.[cm]?jsx?$/.test(node.getSourceFile().fileName);
}

/** Visits a tree in source order; `false` from the visitor skips a node's children. No nesting overflows the stack. */
export function walk(root: TS.Node, visit: (node: TS.Node) => unknown): void {
  const pending = [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (visit(node) === false) continue;
    const children: TS.Node[] = [];
    ts.forEachChild(node, (child) => void children.push(child));
    for (const child of children.reverse()) pending.push(child);
  }
}

export function descendants<T extends TS.Node>(root: TS.Node, matches: (node: TS.Node) => node is T): T[] {
  const found: T[] = [];
  walk(root, (node) => void (matches(node) && found.push(node)));
  return found;
}

/** Parentheses and type assertions, which leave a value as it is. */
export function isTransparent(node: TS.Node): node is TS.Node & { readonly expression: TS.Expression } {
  return (
    ts.isParenthesizedExpression(node) ||
    ts.isAssertionExpression(node) ||
    ts.isSatisfiesExpression(node) ||
    ts.isNonNullExpression(node)
  );
}

export function unwrap(node: TS.Node): TS.Node {
  return isTransparent(node) ? unwrap(node.expression) : node;
}

export function isAssignment(node: TS.Node): node is TS.BinaryExpression {
  return ts.isBinaryExpression(node) && node.operatorToken.kind === ts.SyntaxKind.EqualsToken;
}

export function hasModifier(node: TS.Node, flags: TS.ModifierFlags): boolean {
  return (ts.getCombinedModifierFlags(node as TS.Declaration) & flags) !== 0;
}

/** A property's name, where the source fixes it. A well-known symbol is written `[Symbol.iterator]`. */
export function keyText(name: TS.Node | undefined): string | undefined {
  if (name === undefined) return undefined;
  if (ts.isComputedPropertyName(name)) return computedKey(name.expression);
  return ts.isMemberName(name) || ts.isStringLiteralLike(name) || ts.isNumericLiteral(name) ? name.text : undefined;
}

function computedKey(key: TS.Expression): string | undefined {
  if (ts.isStringLiteralLike(key)) return key.text;
  const path = dottedName(key);
  return path?.startsWith('Symbol.') ? `[${path}]` : undefined;
}

export function isAccess(node: TS.Node): node is TS.AccessExpression {
  return ts.isPropertyAccessExpression(node) || ts.isElementAccessExpression(node);
}

export function accessedKey(node: TS.AccessExpression): string | undefined {
  return ts.isPropertyAccessExpression(node) ? node.name.text : computedKey(node.argumentExpression);
}

/** `a.b.c` for a chain of names. */
export function dottedName(expression: TS.Node): string | undefined {
  const node = unwrap(expression);
  if (ts.isIdentifier(node)) return node.text;
  if (node.kind === ts.SyntaxKind.ThisKeyword) return 'this';
  if (!isAccess(node)) return undefined;
  const [owner, key] = [dottedName(node.expression), accessedKey(node)];
  return owner === undefined || key === undefined ? undefined : `${owner}.${key}`;
}

/** Every assignment in a file to a name or a chain of names. */
export const assignmentsIn = onceEach((file: TS.SourceFile) =>
  descendants(file, isAssignment).flatMap(({ left, right }) => {
    const target = dottedName(left);
    return target === undefined ? [] : [{ target, value: right }];
  }),
);

/** Every identifier and short string in a tree. */
export const wordsIn = onceEach((root: TS.Node): ReadonlySet<string> => {
  const words = new Set<string>();
  walk(root, (node) => void ((ts.isIdentifier(node) || ts.isStringLiteralLike(node)) && words.add(node.text)));
  return words;
});

/** The expressions that a function itself returns. */
export function returnedBy({ body }: FunctionNode): TS.Expression[] {
  if (!body || !ts.isBlock(body)) return body ? [body] : [];
  const returned: TS.Expression[] = [];
  walk(body, (node) => {
    if (ts.isReturnStatement(node) && node.expression) returned.push(node.expression);
    return !isFunction(node);
  });
  return returned;
}

/** The parameters that a caller passes: all but TypeScript's `this`. */
export function passedParameters(node: TS.SignatureDeclaration): TS.ParameterDeclaration[] {
  return node.parameters.filter(({ name }) => keyText(name) !== 'this');
}

/** The name under which a function, class or object is declared or assigned. */
export function bindingName(node: TS.Node): string | undefined {
  const { parent } = node;
  if (ts.isSourceFile(node)) return undefined;
  if (isTransparent(parent)) return bindingName(parent);
  if (ts.isVariableDeclaration(parent)) return keyText(parent.name);
  const own = keyText((node as TS.NamedDeclaration).name);
  if (!isAssignment(parent)) return own;
  return (
    bindingName(parent) ??
    dottedName(parent.left)
      ?.replace(/^(module\.)?exports(\.|$)/, '')
      .replace(/^$/, own ?? 'default')
  );
}
