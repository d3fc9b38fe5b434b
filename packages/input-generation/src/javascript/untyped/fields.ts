/** Where the fields of an object are used, whichever way the code spells them. */
import { symbolKey } from '../../model/symbol-keys.js';
import { ts, type TS } from '../compiler.js';
import { memo, onceEach } from '../memo.js';
import type { Sources } from '../project/sources.js';
import { instanceMembers } from '../syntax/members.js';
import {
  accessedKey,
  bindingName,
  descendants,
  dottedName,
  isAccess,
  isFunction,
  keyText,
  passedParameters,
} from '../syntax/nodes.js';
import { usesOf } from '../syntax/scope.js';
import { valueOf } from '../syntax/values.js';
import { calleeOf } from './callees.js';

const MAX_ALIASES = 2000;

export function isThis(node: TS.Node): node is TS.ThisExpression {
  return node.kind === ts.SyntaxKind.ThisKeyword;
}

/** The call that makes the symbol for which an expression stands. */
export function symbolBehind(sources: Sources, expression: TS.Node): TS.Node | undefined {
  const value = valueOf(sources, expression);
  const makesSymbol =
    value && ts.isCallExpression(value) && /^Symbol(\.for)?$/.test(dottedName(value.expression) ?? '');
  return makesSymbol ? value : undefined;
}

/** The key for a symbol that a module holds. One that a function makes cannot be had from outside. */
function ownSymbolKey(sources: Sources, expression: TS.Node): string | undefined {
  const made = symbolBehind(sources, expression);
  if (!made || ts.findAncestor(made, isFunction) || !sources.isOwn(made.getSourceFile())) return undefined;
  const { parent } = made;
  const path = ts.isPropertyAssignment(parent)
    ? [bindingName(parent.parent), keyText(parent.name)]
    : [bindingName(made)];
  if (!path.every((part) => /^[\w$.]+$/.test(part ?? ''))) return undefined;
  return symbolKey({ module: sources.relative(made.getSourceFile()), name: path.join('.') });
}

/** The key that an access names, be it a text or a symbol. */
export function fieldKey(sources: Sources, access: TS.AccessExpression): string | undefined {
  return (
    accessedKey(access) ??
    (ts.isElementAccessExpression(access) ? ownSymbolKey(sources, access.argumentExpression) : undefined)
  );
}

/** The key of the getter that a place is in, in a class or in a property descriptor. */
export function getterKey(sources: Sources, place: TS.Node): string | undefined {
  const getter = ts.findAncestor(place, isFunction);
  const keyOf = (name: TS.Node | undefined) =>
    keyText(name) ?? (name && ownSymbolKey(sources, ts.isComputedPropertyName(name) ? name.expression : name));
  if (!getter || ts.isGetAccessor(getter)) return keyOf(getter?.name);
  const member = ts.isPropertyAssignment(getter.parent) ? getter.parent : getter;
  if (keyText(member.name) !== 'get' || !ts.isObjectLiteralExpression(member.parent)) return undefined;
  const holder = member.parent.parent;
  if (ts.isPropertyAssignment(holder)) return keyOf(holder.name);
  return ts.isCallExpression(holder) ? keyOf(holder.arguments[1]) : undefined;
}

const knownUses = onceEach((_sources: Sources) => new Map<TS.Node, Map<string | undefined, TS.AccessExpression[]>>());

/** The uses of one field of a class's instances: in its members, and in the functions that they hand `this` to. */
export function usesOfField(sources: Sources, owner: TS.Node, key: string): TS.AccessExpression[] {
  const byKey = memo(knownUses(sources), owner, () => {
    const found = new Map<string | undefined, TS.AccessExpression[]>();
    for (const alias of aliasesOfThis(sources, owner)) {
      const { parent } = alias;
      if (isAccess(parent) && parent.expression === alias)
        memo(found, fieldKey(sources, parent), () => []).push(parent);
    }
    return found;
  });
  return byKey.get(key) ?? [];
}

function aliasesOfThis(sources: Sources, owner: TS.Node): Set<TS.Node> {
  const prototype = `${bindingName(owner)}.prototype`;
  const defining = descendants(owner.getSourceFile(), ts.isCallExpression).filter(
    ({ arguments: [first] }) => first && dottedName(first) === prototype,
  );
  const parts = [owner, ...instanceMembers(owner).map(({ node }) => node), ...defining];
  const aliases = new Set<TS.Node>(parts.flatMap((part) => descendants(part, isThis)));
  for (const alias of aliases) {
    const name = receivingName(sources, alias);
    if (name && ts.isIdentifier(name) && aliases.size < MAX_ALIASES) for (const use of usesOf(name)) aliases.add(use);
  }
  return aliases;
}

function receivingName(sources: Sources, value: TS.Node): TS.Node | undefined {
  const { parent } = value;
  if (ts.isVariableDeclaration(parent)) return parent.name;
  if (!ts.isCallExpression(parent)) return undefined;
  const callee = calleeOf(sources, parent.expression);
  return callee && passedParameters(callee)[(parent.arguments as readonly TS.Node[]).indexOf(value)]?.name;
}
