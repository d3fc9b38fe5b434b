import type { Member } from '../spec.js';
import { classMembers, typeMembers, writtenMembers } from './classes/members.js';
import { ts, type TS } from './compiler.js';
import { isFromPlatform } from './declared/builtins.js';
import { decoratorCalls } from './declared/class-values.js';
import { isOpaque } from './declared/factories.js';
import { declaredLists, parameterListsOf } from './parameters.js';
import type { Reading } from './reading.js';
import { isClass, isPublic, staticMembers } from './syntax/members.js';
import { descendants, dottedName, isFunction, returnedBy, type FunctionNode } from './syntax/nodes.js';
import { valueOf } from './syntax/values.js';

/** What can be done with the result of a declared signature. Plain data has no members: it is compared as it is. */
export function declaredResultMembers(reading: Reading, signature: TS.Signature): Member[] {
  const returned = signature.getReturnType();
  const type = (reading.checker.getAwaitedType(returned) ?? returned).getNonNullableType();
  const decorating = decoratorCalls(reading.checker, type);
  if (decorating.length > 0) return decorating;
  if (reading.checker.isTupleType(type)) return closuresIn(reading, type);
  if (!(type.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection)) || isFromPlatform(type.getSymbol())) return [];
  const calls = declaredLists(reading, type.getCallSignatures(), undefined).map((parameters): Member => ({
    name: '',
    access: 'call',
    parameters,
  }));
  const members = ifActive([...calls, ...typeMembers(reading, type)]);
  return members.length > 0 || !isOpaque(reading, type) ? members : heldMethods(reading, type);
}

/** As in `const [get, set] = createCache()`. */
function closuresIn(reading: Reading, tuple: TS.Type): Member[] {
  const positions = tuple.getProperties().filter(({ name }) => /^\d+$/.test(name));
  const calls = positions.map(({ name }) => callsAt(reading, tuple, [name]));
  return calls.every(({ length }) => length > 0) ? calls.flat() : [];
}

/**
 * An object with no methods may hold its behaviour a level down, as in `schema['~standard'].validate`. Where none of
 * that is public, the closures that the function itself puts there are all that it gives.
 */
function heldMethods(reading: Reading, type: TS.Type): Member[] {
  const open = type.getProperties().flatMap((holder) => {
    if (!isPublic(holder.name, holder.valueDeclaration)) return [];
    const inner = reading.checker.getTypeOfSymbol(holder).getProperties();
    const names = inner.filter((one) => !isFromPlatform(one) && isPublic(one.name, undefined)).map(({ name }) => name);
    return names.flatMap((name) => callsAt(reading, type, [holder.name, name]));
  });
  return open.length > 0 ? open : assignedPaths(reading).flatMap((path) => callsAt(reading, type, path));
}

/** The `b.c` of each `a.b.c = …` or `a.b.c ??= …` in the function. */
function assignedPaths({ target: { implementation } }: Reading): string[][] {
  const names = (implementation ? descendants(implementation, ts.isBinaryExpression) : []).flatMap(
    ({ left, operatorToken }) => (/^(\?\?|\|\|)?=$/.test(operatorToken.getText()) ? (dottedName(left) ?? []) : []),
  );
  return [...new Set(names)].map((name) => name.split('.').slice(1)).filter(({ length }) => length > 1);
}

function callsAt(reading: Reading, type: TS.Type, path: readonly string[]): Member[] {
  const typeAt = (owner: TS.Type | undefined, name: string) => {
    const property = owner?.getProperty(name);
    return property && reading.checker.getTypeOfSymbol(property).getNonNullableType();
  };
  const signatures = path.reduce(typeAt, type)?.getCallSignatures() ?? [];
  return declaredLists(reading, signatures, undefined).map((parameters) => ({
    name: path.join('.'),
    access: 'call',
    parameters,
  }));
}

/** What can be done with the function, instance or object that a script's function is seen to return. */
export function writtenResultMembers(reading: Reading, implementation: FunctionNode): Member[] {
  const { sources } = reading;
  const lists = returnedBy(implementation).map((expression): Member[] => {
    const value = valueOf(sources, expression);
    if (!value) return [];
    if (ts.isNewExpression(value)) {
      const made = valueOf(sources, value.expression);
      return isClass(made) ? classMembers(reading, made) : [];
    }
    if (ts.isArrayLiteralExpression(value)) return writtenClosuresIn(reading, value);
    if (isClass(value) || !(isFunction(value) || ts.isObjectLiteralExpression(value))) return [];
    const calls = (isFunction(value) ? parameterListsOf(reading, value) : []).map((parameters): Member => ({
      name: '',
      access: 'call',
      parameters,
    }));
    return [...calls, ...writtenMembers(reading, staticMembers(value))];
  });
  return lists.map(ifActive).find((members) => members.length > 0) ?? [];
}

function writtenClosuresIn(reading: Reading, { elements }: TS.ArrayLiteralExpression): Member[] {
  const closures = elements.map((element) => valueOf(reading.sources, element));
  if (!closures.every(isFunction)) return [];
  return closures.flatMap((closure, index) =>
    parameterListsOf(reading, closure).map((parameters): Member => ({
      name: String(index),
      access: 'call',
      parameters,
    })),
  );
}

function ifActive(members: Member[]): Member[] {
  return members.some(({ access }) => access !== 'get') ? members : [];
}
