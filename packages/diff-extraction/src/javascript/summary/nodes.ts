import type { Function as FunctionNode, Node } from '@babel/types';
import type { Position } from '../../affected-function.js';

const TYPE_WRAPPER = /^(TS(As|Satisfies|NonNull|Instantiation)Expression|TSTypeAssertion|TypeCastExpression)$/;
const FUNCTION = /^(Function(Declaration|Expression)|ArrowFunctionExpression|(Object|Class|ClassPrivate)Method)$/;
const TYPE_DECLARATION =
  /^(TS(Interface|TypeAlias|NamespaceExport)Declaration|TSDeclare\w+|TSIndexSignature|TypeAlias|OpaqueType|Declare\w+|InterfaceDeclaration|EmptyStatement)$/;

/** The fields of a node that hold only types. */
export const TYPE_FIELDS: ReadonlySet<string> = new Set([
  ...['typeAnnotation', 'returnType', 'typeParameters', 'typeArguments', 'superTypeParameters', 'superTypeArguments'],
  ...['implements', 'variance', 'predicate'],
]);

export function isNode(value: unknown): value is Node {
  return typeof value === 'object' && value !== null && 'type' in value;
}

export function isFunction(node: Node | null | undefined): node is FunctionNode {
  return FUNCTION.test(node?.type ?? '');
}

/** Whether it leaves nothing to run. */
export function isErased(node: Node): boolean {
  if (TYPE_DECLARATION.test(node.type) || ('declare' in node && node.declare)) return true;
  if (node.type === 'ClassProperty' || node.type === 'ClassPrivateProperty')
    return !node.value && !node.decorators?.length;
  return node.type === 'Identifier' && node.name === 'this';
}

/** An expression without its casts. */
export function unwrap(node: Node): Node {
  return TYPE_WRAPPER.test(node.type) && 'expression' in node && isNode(node.expression)
    ? unwrap(node.expression)
    : node;
}

export function forEachChild(node: Node, visit: (child: Node, field: string) => void): void {
  for (const field of Object.keys(node)) {
    const value: unknown = node[field as keyof Node];
    if (isNode(value)) visit(value, field);
    else if (Array.isArray(value)) for (const item of value) if (isNode(item)) visit(item, field);
  }
}

export function positionOf({ loc }: Node): Position {
  return { line: loc?.start.line ?? 1, column: loc?.start.column ?? 0 };
}

/** The name that a key or a property spells, if it can be told without a run. */
export function keyName(key: Node, computed?: boolean | null): string | undefined {
  if (key.type === 'StringLiteral' || key.type === 'NumericLiteral') {
    return /^[^.[\]]+$/.test(String(key.value)) ? String(key.value) : undefined;
  }
  if (key.type === 'PrivateName') return `#${key.id.name}`;
  if (!computed) return key.type === 'Identifier' || key.type === 'JSXIdentifier' ? key.name : undefined;
  const path = dottedPath(key);
  return path?.length === 2 && path[0] === 'Symbol' ? `[${path.join('.')}]` : undefined;
}

/** `a.b.c` as the node `a` and the names that follow it. */
export function splitMembers(expression: Node): { root: Node; names: string[] } {
  const names: string[] = [];
  let root = unwrap(expression);
  while (
    root.type === 'MemberExpression' ||
    root.type === 'OptionalMemberExpression' ||
    root.type === 'JSXMemberExpression'
  ) {
    const name = keyName(root.property, 'computed' in root && root.computed);
    if (name === undefined) break;
    names.unshift(name);
    root = unwrap(root.object);
  }
  return { root, names };
}

export function dottedPath(expression: Node): string[] | undefined {
  const { root, names } = splitMembers(expression);
  return root.type === 'Identifier' ? [root.name, ...names] : undefined;
}

/** The dotted name of what a call calls; empty for anything else. */
export function calleeName(node: Node): string {
  if (node.type !== 'CallExpression') return '';
  // Compilers write `(0, a.b)()`.
  const callee = node.callee.type === 'SequenceExpression' ? node.callee.expressions.at(-1) : node.callee;
  return (callee && dottedPath(callee)?.join('.')) ?? '';
}

/** The names that a pattern or a declaration binds. */
export function boundNames(node: Node | null | undefined): string[] {
  switch (node?.type) {
    case 'Identifier':
      return [node.name];
    case 'ObjectPattern':
      return node.properties.flatMap(boundNames);
    case 'ArrayPattern':
      return node.elements.flatMap(boundNames);
    case 'ObjectProperty':
      return boundNames(node.value);
    case 'AssignmentPattern':
      return boundNames(node.left);
    case 'RestElement':
      return boundNames(node.argument);
    case 'TSParameterProperty':
      return boundNames(node.parameter);
    case 'VariableDeclaration':
      return node.declarations.flatMap(({ id }) => boundNames(id));
    case 'ImportDeclaration':
      return node.specifiers.map(({ local }) => local.name);
    case 'ExportNamedDeclaration':
    case 'ExportDefaultDeclaration':
      return node.declaration?.type.endsWith('Declaration') ? boundNames(node.declaration) : [];
    case 'FunctionDeclaration':
    case 'ClassDeclaration':
    case 'TSEnumDeclaration':
    case 'TSModuleDeclaration':
    case 'TSImportEqualsDeclaration':
      return boundNames(node.id);
    default:
      return [];
  }
}
