import type { Reference } from '../recipe.js';
import type { Signature } from '../spec.js';
import { capacitiesIn } from './capacities.js';
import { ts, type TS } from './compiler.js';
import { distinct } from './memo.js';
import type { Reading } from './reading.js';
import { sentinelsIn } from './sentinels.js';
import { isClass } from './syntax/members.js';
import { descendants, dottedName, isAccess, isFunction, keyText, walk } from './syntax/nodes.js';
import { declarationsOf, isReference } from './syntax/scope.js';
import { valueOf } from './syntax/values.js';
import { foldedValue } from './untyped/literals.js';

const HELPER_DEPTH = 3;
const MAX_VISITED = 80;
const MAX_NUMBERS = 48;
const MAX_STRINGS = 80;
const MAX_PATTERNS = 16;
const MAX_STRING_LENGTH = 120;

/** The literals that a function can reach, nearest first, the error classes that it catches, and its sentinels. */
export function readConstants(
  reading: Reading,
  code: readonly TS.Node[],
): Pick<Signature, 'constants' | 'caught' | 'sentinels' | 'capacities'> {
  const values: unknown[] = [];
  const patterns: { source: string; flags: string }[] = [];
  for (const root of code) {
    walk(root, (node) => {
      if (isProse(node)) return false;
      const pattern = patternOf(reading, node);
      if (pattern) patterns.push(pattern);
      else values.push(literalOf(reading, node));
      return !pattern && !(ts.isPrefixUnaryExpression(node) && ts.isNumericLiteral(node.operand));
    });
  }
  const unique = [...new Set([...values, ...code.flatMap(keysOfParsedJson)])];
  const constants = {
    numbers: unique.filter((value): value is number => Number.isFinite(value)).slice(0, MAX_NUMBERS),
    strings: unique
      .filter((value): value is string => typeof value === 'string' && value.length <= MAX_STRING_LENGTH)
      .slice(0, MAX_STRINGS),
    patterns: distinct(patterns).slice(0, MAX_PATTERNS),
  };
  const caught = distinct(code.flatMap((root) => caughtIn(reading, root)));
  const sentinels = sentinelsIn(reading.sources, code);
  const capacities = capacitiesIn(reading.sources, code);
  return { constants, caught, ...(capacities && { capacities }), ...(sentinels.length > 0 && { sentinels }) };
}

/** The function, then the constants and helpers that it uses by distance, then its class. */
export function reachableCode({ sources, target }: Reading): TS.Node[] {
  const starts = [target.implementation ?? [], target.declarations].flat();
  const depths = new Map(starts.map((node) => [node, 0]));
  for (const [root, depth] of depths) {
    walk(root, (node) => {
      if (isProse(node) || depths.size >= MAX_VISITED) return false;
      const value = isReference(node) || isAccess(node) ? valueOf(sources, node) : undefined;
      if (!value || ts.isSourceFile(value) || ts.findAncestor(value, (each) => depths.has(each))) return true;
      const next = isFunction(value) || ts.isClassLike(value) ? depth + 1 : depth;
      if (next <= HELPER_DEPTH) depths.set(value, next);
      return true;
    });
  }
  return [...depths.keys(), ...(target.owner ? [target.owner] : [])];
}

/** Where code parses JSON, the properties that it reads may be keys in the text. */
function keysOfParsedJson(root: TS.Node): string[] {
  const accesses = descendants(root, ts.isPropertyAccessExpression);
  if (!accesses.some((access) => /^JSON\.parse$/.test(dottedName(access) ?? '') || access.name.text === 'json'))
    return [];
  const read = accesses.filter(
    (access) => !(ts.isCallExpression(access.parent) && access.parent.expression === access),
  );
  const destructured = descendants(root, ts.isBindingElement).map((element) => element.propertyName ?? element.name);
  return [...read.map(({ name }) => name), ...destructured].flatMap((name) =>
    ts.isIdentifier(name) ? [name.text] : [],
  );
}

/** Types, messages and module names: nothing that an input is compared with. */
function isProse(node: TS.Node): boolean {
  if (ts.isTypeNode(node)) return true;
  if (ts.isNewExpression(node)) return /(Error|Exception)$/.test(dottedName(node.expression) ?? '');
  if (ts.isCallExpression(node)) return /^(console\.\w+|require)$/.test(dottedName(node.expression) ?? '');
  if (!ts.isStringLiteral(node)) return false;
  return node.text === 'use strict' || (ts.isBinaryExpression(node.parent) && ts.isTypeOfExpression(node.parent.left));
}

function literalOf({ sources }: Reading, node: TS.Node): unknown {
  if (ts.isTemplateLiteralToken(node)) return node.text || undefined;
  if (ts.isBigIntLiteral(node)) return Number(node.text.slice(0, -1));
  // The keys of a table that lives outside functions are what inputs are looked up by.
  if (ts.isPropertyAssignment(node))
    return ts.findAncestor(node, isFunction) && !ts.isVariableDeclaration(node.parent.parent)
      ? undefined
      : keyText(node.name);
  return ts.isLiteralExpression(node) || ts.isBinaryExpression(node) || ts.isPrefixUnaryExpression(node)
    ? foldedValue(sources, node)
    : undefined;
}

function patternOf({ sources }: Reading, node: TS.Node): { source: string; flags: string } | undefined {
  if (ts.isRegularExpressionLiteral(node)) {
    const end = node.text.lastIndexOf('/');
    return { source: node.text.slice(1, end), flags: node.text.slice(end + 1) };
  }
  if (!ts.isCallOrNewExpression(node) || dottedName(node.expression) !== 'RegExp') return undefined;
  const [source, flags] = (node.arguments ?? []).map((argument) => foldedValue(sources, argument));
  return typeof source === 'string' ? { source, flags: typeof flags === 'string' ? flags : '' } : undefined;
}

function caughtIn(reading: Reading, root: TS.Node): Reference[] {
  const handlers = [
    ...descendants(root, ts.isCatchClause),
    ...descendants(root, ts.isCallExpression).flatMap((call) =>
      ts.isPropertyAccessExpression(call.expression) && call.expression.name.text === 'catch' ? call.arguments : [],
    ),
  ];
  return handlers
    .flatMap((handler) => descendants(handler, ts.isBinaryExpression))
    .flatMap(({ operatorToken, right }) => {
      if (operatorToken.kind !== ts.SyntaxKind.InstanceOfKeyword) return [];
      const value = valueOf(reading.sources, right);
      if (isClass(value)) return reading.referenceTo(value) ?? [];
      const name = dottedName(right) ?? '';
      return name.endsWith('Error') && name in globalThis && declarationsOf(name, right).length === 0
        ? [{ module: '', name }]
        : [];
    });
}
