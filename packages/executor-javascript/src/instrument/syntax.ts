import { createRequire } from 'node:module';
import type * as Parser from '@babel/parser';
import type { Function as FunctionNode, Node, Program } from '@babel/types';

const require = createRequire(import.meta.url);

export const isTypeScript = (file: string): boolean => /\.[cm]?tsx?$/.test(file);

/** Parentheses are kept as nodes, so that text put around a node never lands inside one of a pair. */
export function parseProgram(file: string, source: string): Program {
  const { parse } = require('@babel/parser') as typeof Parser;
  const plugins: Parser.ParserPlugin[] = ['decoratorAutoAccessors', 'deprecatedImportAssert'];
  if (isTypeScript(file)) plugins.push('typescript');
  if (!/\.[cm]?ts$/.test(file)) plugins.push('jsx');
  const parseWith = (decorators: Parser.ParserPlugin): Program =>
    parse(source, {
      sourceType: 'unambiguous',
      allowReturnOutsideFunction: true,
      allowUndeclaredExports: true,
      createParenthesizedExpressions: true,
      attachComment: false,
      errorRecovery: true,
      plugins: [...plugins, decorators],
    }).program;
  try {
    return parseWith('decorators-legacy');
  } catch {
    return parseWith('decorators');
  }
}

export const startOf = (node: Node): number => node.start ?? 0;
export const endOf = (node: Node): number => node.end ?? 0;

const isNode = (value: unknown): value is Node => typeof (value as Node | null)?.type === 'string';

export function forEachChild(node: Node, visit: (child: Node) => void): void {
  for (const value of Object.values(node)) {
    if (isNode(value)) visit(value);
    else if (Array.isArray(value)) for (const item of value) if (isNode(item)) visit(item);
  }
}

/** The expression inside parentheses and type assertions. */
export function unwrap(node: Node): Node {
  switch (node.type) {
    case 'ParenthesizedExpression':
    case 'TSAsExpression':
    case 'TSSatisfiesExpression':
    case 'TSNonNullExpression':
    case 'TSTypeAssertion':
    case 'TSInstantiationExpression':
      return unwrap(node.expression);
    default:
      return node;
  }
}

const TYPESCRIPT_WITH_CODE = new Set([
  'TSParameterProperty',
  'TSModuleDeclaration',
  'TSModuleBlock',
  'TSExportAssignment',
]);

/** Types and ambient declarations, and enums, whose members must stay constant expressions. */
export function isOffLimits(node: Node): boolean {
  if ('declare' in node && node.declare) return true;
  return node.type.startsWith('TS') && !TYPESCRIPT_WITH_CODE.has(node.type) && unwrap(node) === node;
}

export function isFunction(node: Node): node is FunctionNode {
  return /^(Function(Declaration|Expression)|ArrowFunctionExpression|(Object|Class|ClassPrivate)Method)$/.test(
    node.type,
  );
}

/** Such a value takes its name from what it is assigned to, and would lose it inside another expression. */
export function takesName(node: Node): boolean {
  const value = unwrap(node);
  return isFunction(value) || value.type === 'ClassExpression';
}

/** `a.b.c`, for a chain of plain names. */
export function dottedName(wrapped: Node): string | undefined {
  const node = unwrap(wrapped);
  if (node.type === 'Identifier') return node.name;
  if (node.type === 'ThisExpression') return 'this';
  if (node.type === 'PrivateName') return `#${node.id.name}`;
  if ((node.type !== 'MemberExpression' && node.type !== 'OptionalMemberExpression') || node.computed) return undefined;
  const owner = dottedName(node.object);
  return owner && `${owner}.${dottedName(node.property)}`;
}

/** The names that a parameter or the left side of a declaration binds. */
export function boundNames(pattern: Node | null): string[] {
  switch (pattern?.type) {
    case 'Identifier':
      return [pattern.name];
    case 'AssignmentPattern':
      return boundNames(pattern.left);
    case 'RestElement':
      return boundNames(pattern.argument);
    case 'TSParameterProperty':
      return boundNames(pattern.parameter);
    case 'ArrayPattern':
      return pattern.elements.flatMap(boundNames);
    case 'ObjectPattern':
      return pattern.properties.flatMap((item) => boundNames(item.type === 'RestElement' ? item : item.value));
    default:
      return [];
  }
}

export function isNullish(node: Node): boolean {
  const value = unwrap(node);
  if (value.type === 'UnaryExpression') return value.operator === 'void';
  return value.type === 'NullLiteral' || dottedName(value) === 'undefined';
}

export function typeofOperand(node: Node): Node | undefined {
  const value = unwrap(node);
  return value.type === 'UnaryExpression' && value.operator === 'typeof' ? value.argument : undefined;
}
