import { ts, type TS } from '../compiler.js';
import type { Sources } from '../project/sources.js';
import { instanceMembers, ownerOf, staticMembers } from './members.js';
import { exportsOf, importOf, type Import } from './modules.js';
import {
  accessedKey,
  assignmentsIn,
  dottedName,
  isAccess,
  isAssignment,
  isFunction,
  keyText,
  returnedBy,
  unwrap,
} from './nodes.js';
import { valueDeclarationOf } from './scope.js';

/** Enough for any honest chain of aliases and re-exports; it ends circular ones. */
const MAX_HOPS = 24;

/**
 * Follows names, imports and properties to the syntax that makes a value: a function, a class, a literal, a module.
 * Nothing where that is not in the repository, or is only known when the code runs.
 */
export function valueOf(sources: Sources, start: TS.Node | undefined, hops = MAX_HOPS): TS.Node | undefined {
  if (!start || hops <= 0) return undefined;
  const node = unwrap(start);
  const follow = (next: TS.Node | undefined) => valueOf(sources, next, hops - 1);
  const imported = importOf(node);
  if (imported) return importedValue(sources, imported, node.getSourceFile(), hops - 1);
  if (ts.isIdentifier(node)) return follow(valueDeclarationOf(node.text, node));
  if (ts.isExportSpecifier(node)) return follow(node.propertyName ?? node.name);
  if (ts.isShorthandPropertyAssignment(node)) return follow(node.name);
  if (ts.isVariableDeclaration(node)) return follow(node.initializer ?? assignedTo(node));
  if (ts.isPropertyAssignment(node) || ts.isPropertyDeclaration(node) || ts.isEnumMember(node))
    return follow(node.initializer);
  if (isAssignment(node)) return follow(node.right);
  if (ts.isParameter(node)) return undefined;
  if (ts.isBindingElement(node)) {
    const owner = ts.isObjectBindingPattern(node.parent) ? follow(node.parent.parent) : undefined;
    return memberValue(sources, owner, keyText(node.propertyName ?? node.name), hops - 1);
  }
  if (isAccess(node)) return accessedValue(sources, node, hops - 1);
  if (ts.isCallExpression(node)) {
    if (dottedName(node.expression) === 'Object.freeze') return follow(node.arguments[0]);
    const invoked = unwrap(node.expression);
    if (isFunction(invoked)) return follow(returnedBy(invoked).at(-1));
  }
  return node;
}

function assignedTo(variable: TS.VariableDeclaration): TS.Node | undefined {
  return assignmentsIn(variable.getSourceFile()).find(
    ({ target, value }) => target === keyText(variable.name) && valueDeclarationOf(target, value) === variable,
  )?.value;
}

function importedValue(sources: Sources, { specifier, name }: Import, from: TS.SourceFile, hops: number) {
  const file = sources.implementation(specifier, from);
  if (!file) return undefined;
  if (name === '*') return exportsOf(file).assigned ? exportedValue(sources, file, 'default', hops) : file;
  return exportedValue(sources, file, name, hops) ?? (name === 'default' ? file : undefined);
}

function exportedValue(sources: Sources, file: TS.SourceFile, name: string, hops: number): TS.Node | undefined {
  const { named, assigned, stars } = exportsOf(file);
  if (named.has(name)) return valueOf(sources, named.get(name), hops);
  if (assigned) return memberValue(sources, valueOf(sources, named.get('default'), hops - 1), name, hops - 1);
  for (const specifier of name === 'default' || hops <= 0 ? [] : stars) {
    // Barrels that export each other would otherwise be searched an exponential number of times.
    const value = importedValue(sources, { specifier, name }, file, hops - 5);
    if (value) return value;
  }
  return undefined;
}

function accessedValue(sources: Sources, node: TS.AccessExpression, hops: number): TS.Node | undefined {
  const [holder, key] = [dottedName(node.expression), accessedKey(node)];
  if (holder === 'exports' || holder === 'module.exports') return memberValue(sources, node.getSourceFile(), key, hops);
  if (holder !== 'this') return memberValue(sources, valueOf(sources, node.expression, hops), key, hops);
  const owner = ownerOf(node);
  const member = owner && [...instanceMembers(owner), ...staticMembers(owner)].find(({ name }) => name === key);
  return valueOf(sources, member?.node, hops);
}

/** The value of a property of something that `valueOf` found. */
export function memberValue(
  sources: Sources,
  owner: TS.Node | undefined,
  key: string | undefined,
  hops = MAX_HOPS,
): TS.Node | undefined {
  if (!owner || key === undefined || hops <= 0) return undefined;
  if (ts.isSourceFile(owner)) return exportedValue(sources, owner, key, hops);
  const made = ts.isNewExpression(owner) ? valueOf(sources, owner.expression, hops) : undefined;
  const members = made ? instanceMembers(made) : staticMembers(owner);
  return valueOf(sources, members.findLast(({ name }) => name === key)?.node, hops - 1);
}

/** The function behind a value, looking through wrappers such as `memoize(fn)`, choices and factories. */
export function functionOf(
  sources: Sources,
  node: TS.Node | undefined,
  wrappers = 4,
): TS.FunctionLikeDeclaration | undefined {
  const value = valueOf(sources, node);
  if (isFunction(value)) return value;
  if (!value || wrappers === 0) return undefined;
  const inner = partsOf(value).map((part) => functionOf(sources, part, wrappers - 1));
  const made = ts.isCallExpression(value) ? valueOf(sources, value.expression) : undefined;
  const returned = isFunction(made) ? returnedBy(made).map(unwrap).find(isFunction) : undefined;
  return inner.find(Boolean) ?? returned;
}

/** What a call wraps, or what a choice is between. A bound function takes fewer arguments than it is written with. */
function partsOf(value: TS.Node): readonly TS.Node[] {
  if (ts.isConditionalExpression(value)) return [value.whenTrue, value.whenFalse];
  if (ts.isBinaryExpression(value)) return [value.left, value.right];
  if (!ts.isCallExpression(value)) return [];
  const callee = value.expression;
  if (!isAccess(callee) || accessedKey(callee) !== 'bind') return value.arguments;
  return value.arguments.length > 1 ? [] : [callee.expression];
}

/** A class and those of its ancestors that the repository holds, itself first. */
export function lineage(sources: Sources, owner: TS.Node): TS.Node[] {
  const line = [owner];
  for (const each of line) {
    const clauses = ts.isClassLike(each) ? each.heritageClauses : undefined;
    const parent = valueOf(
      sources,
      clauses?.find(({ token }) => token === ts.SyntaxKind.ExtendsKeyword)?.types[0]?.expression,
    );
    if (parent && !line.includes(parent)) line.push(parent);
  }
  return line;
}

/** The function that `new` runs. */
export function constructorOf(sources: Sources, owner: TS.Node): TS.FunctionLikeDeclaration | undefined {
  return lineage(sources, owner)
    .map((each) => (ts.isClassLike(each) ? each.members.findLast(ts.isConstructorDeclaration) : each))
    .find(isFunction);
}
