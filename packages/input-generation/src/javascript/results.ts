import type { Member } from '../spec.js';
import { classMembers, typeMembers, writtenMembers } from './classes/members.js';
import { ts, type TS } from './compiler.js';
import { isFromPlatform } from './declared/builtins.js';
import { declaredLists, parameterListsOf } from './parameters.js';
import type { Reading } from './reading.js';
import { isClass, staticMembers } from './syntax/members.js';
import { isFunction, returnedBy, type FunctionNode } from './syntax/nodes.js';
import { valueOf } from './syntax/values.js';

/** What can be done with the result of a declared signature. Plain data has no members: it is compared as it is. */
export function declaredResultMembers(reading: Reading, signature: TS.Signature): Member[] {
  const returned = signature.getReturnType();
  const type = (reading.checker.getAwaitedType(returned) ?? returned).getNonNullableType();
  if (!(type.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection)) || isFromPlatform(type.getSymbol())) return [];
  const calls = declaredLists(reading, type.getCallSignatures(), undefined).map((parameters): Member => ({
    name: '',
    access: 'call',
    parameters,
  }));
  return ifActive([...calls, ...typeMembers(reading, type)]);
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

function ifActive(members: Member[]): Member[] {
  return members.some(({ access }) => access !== 'get') ? members : [];
}
