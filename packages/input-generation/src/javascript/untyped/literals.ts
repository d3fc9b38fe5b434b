import type { Recipe, TaggedRecipe } from '../../recipe.js';
import { ts, type TS } from '../compiler.js';
import type { Sources } from '../project/sources.js';
import { dottedName, isFunction, keyText, returnedBy, unwrap } from '../syntax/nodes.js';
import { valueOf } from '../syntax/values.js';

const { SyntaxKind } = ts;
const MAX_DEPTH = 8;
const MAX_ITEMS = 40;
const MAX_TEXT_LENGTH = 2000;

/** Marks a part of an example that only running the code would tell. */
export const OPAQUE: Recipe = { $: 'hole' };

const ARITHMETIC: Partial<Record<TS.SyntaxKind, (left: number, right: number) => number>> = {
  [SyntaxKind.PlusToken]: (left, right) => left + right,
  [SyntaxKind.MinusToken]: (left, right) => left - right,
  [SyntaxKind.AsteriskToken]: (left, right) => left * right,
  [SyntaxKind.SlashToken]: (left, right) => left / right,
  [SyntaxKind.AsteriskAsteriskToken]: (left, right) => left ** right,
  [SyntaxKind.LessThanLessThanToken]: (left, right) => left << right,
  [SyntaxKind.BarToken]: (left, right) => left | right,
};

/** The number or string that an expression of literals and constants comes to. */
export function foldedValue(sources: Sources, expression: TS.Node, depth = MAX_DEPTH): number | string | undefined {
  const node = depth > 0 ? valueOf(sources, expression) : undefined;
  if (!node) return undefined;
  const fold = (part: TS.Node) => foldedValue(sources, part, depth - 1);
  if (ts.isNumericLiteral(node)) return Number(node.text);
  if (ts.isStringLiteralLike(node)) return node.text;
  if (ts.isPrefixUnaryExpression(node) && node.operator === SyntaxKind.MinusToken) {
    const operand = fold(node.operand);
    return typeof operand === 'number' ? 0 - operand : undefined;
  }
  if (ts.isTemplateExpression(node)) {
    const parts = node.templateSpans.flatMap((span) => [fold(span.expression), span.literal.text]);
    return parts.includes(undefined) ? undefined : node.head.text + parts.join('');
  }
  const operate = ts.isBinaryExpression(node) && ARITHMETIC[node.operatorToken.kind];
  if (!operate) return undefined;
  const [left, right] = [fold(node.left), fold(node.right)];
  if (typeof left === 'number' && typeof right === 'number') return operate(left, right);
  return left !== undefined && right !== undefined && node.operatorToken.kind === SyntaxKind.PlusToken
    ? `${left}${right}`
    : undefined;
}

/** The recipe that an expression spells out, with `OPAQUE` for the parts that it does not. */
export function literalRecipe(sources: Sources, expression: TS.Node, depth = MAX_DEPTH): Recipe {
  if (dottedName(expression) === 'undefined') return { $: 'undefined' };
  const node = depth > 0 ? valueOf(sources, expression) : undefined;
  if (!node) return OPAQUE;
  const inner = (part: TS.Node) => literalRecipe(sources, part, depth - 1);
  const folded = foldedValue(sources, node);
  if (typeof folded === 'string') return folded.slice(0, MAX_TEXT_LENGTH);
  if (folded !== undefined) return Number.isFinite(folded) ? folded : OPAQUE;
  if (node.kind === SyntaxKind.NullKeyword) return null;
  if (node.kind === SyntaxKind.TrueKeyword || node.kind === SyntaxKind.FalseKeyword)
    return node.kind === SyntaxKind.TrueKeyword;
  if (ts.isBigIntLiteral(node)) return { $: 'bigint', value: BigInt(node.text.slice(0, -1)).toString() };
  if (ts.isRegularExpressionLiteral(node)) return { $: 'scalar', type: 'regexp', value: node.text };
  if (ts.isArrayLiteralExpression(node)) return node.elements.slice(0, MAX_ITEMS).map(inner);
  if (ts.isObjectLiteralExpression(node)) return objectRecipe(node, inner);
  if (isFunction(node)) {
    const answers = returnedBy(node).map((returned) => ({ returns: inner(returned) }));
    return {
      $: 'callback',
      name: '',
      role: 'read',
      answers,
      async: (ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Async) !== 0,
    };
  }
  return ts.isCallOrNewExpression(node)
    ? madeRecipe(dottedName(unwrap(node.expression)), (node.arguments ?? []).map(inner))
    : OPAQUE;
}

function objectRecipe({ properties }: TS.ObjectLiteralExpression, inner: (part: TS.Node) => Recipe): Recipe {
  const entries = new Map<string, Recipe>();
  for (const property of properties.slice(0, MAX_ITEMS)) {
    const key = keyText(property.name);
    const spread = ts.isSpreadAssignment(property) ? inner(property.expression) : null;
    if (isTagged(spread, 'object')) for (const [name, value] of spread.entries) entries.set(name, value);
    else if (key === undefined || key === '__proto__') return OPAQUE;
    else
      entries.set(
        key,
        ts.isAccessor(property) ? OPAQUE : inner(ts.isPropertyAssignment(property) ? property.initializer : property),
      );
  }
  return { $: 'object', entries: [...entries] };
}

function madeRecipe(maker: string | undefined, [first, ...others]: readonly Recipe[]): Recipe {
  const items = first === undefined ? [] : isList(first) ? first : undefined;
  if (maker === 'Date') {
    const date = new Date(
      others.length === 0 && (typeof first === 'number' || (typeof first === 'string' && /^[\d-]+(T.*Z)?$/.test(first)))
        ? first
        : 0,
    );
    return Number.isNaN(date.getTime()) ? OPAQUE : { $: 'scalar', type: 'datetime', value: date.toISOString() };
  }
  if (maker === 'Set' && items) return { $: 'set', items };
  if (maker === 'Map' && items?.every(isList))
    return { $: 'map', entries: items.map(([key = OPAQUE, value = OPAQUE]) => [key, value]) };
  if (maker === 'Promise.resolve' && first !== undefined) return { $: 'promise', value: first };
  if (typeof first !== 'string') return OPAQUE;
  if (maker === 'URL' && URL.canParse(first)) return { $: 'scalar', type: 'url', value: first };
  if (maker === 'Buffer.from' && others.length === 0)
    return { $: 'binary', as: 'Buffer', values: [...Buffer.from(first)] };
  return maker !== undefined && /^(Type|Range)?Error$/.test(maker)
    ? { $: 'error', class: { module: '', name: maker }, message: first }
    : OPAQUE;
}

export function isList(recipe: Recipe): recipe is readonly Recipe[] {
  return Array.isArray(recipe);
}

export function isTagged<Tag extends TaggedRecipe['$']>(
  recipe: Recipe,
  tag: Tag,
): recipe is Extract<TaggedRecipe, { $: Tag }> {
  return typeof recipe === 'object' && recipe !== null && !isList(recipe) && recipe.$ === tag;
}

/** Whether an example can be built as it stands. A function in one only shows that a function goes there. */
export function isComplete(recipe: Recipe): boolean {
  return !/\{"\$":"(hole|callback)"/.test(JSON.stringify(recipe));
}
