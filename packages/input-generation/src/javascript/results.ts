import type { Member } from '../spec.js';
import { classMembers, typeMembers, usesOf, writtenMembers } from './classes/members.js';
import { ts, type TS } from './compiler.js';
import { isFromPlatform } from './declared/builtins.js';
import { decoratorCalls } from './declared/class-values.js';
import { isOpaque } from './declared/factories.js';
import { declaredLists, parameterListsOf } from './parameters.js';
import type { Reading } from './reading.js';
import { isClass, isPublic, staticMembers } from './syntax/members.js';
import { isFunction, returnedBy, type FunctionNode } from './syntax/nodes.js';
import { valueOf } from './syntax/values.js';

/** What can be done with the result of a declared signature. Plain data has no members: it is compared as it is. */
export function declaredResultMembers(reading: Reading, signature: TS.Signature): Member[] {
  const returned = signature.getReturnType();
  const type = (reading.checker.getAwaitedType(returned) ?? returned).getNonNullableType();
  const decorating = decoratorCalls(reading.checker, type);
  if (decorating.length > 0) return decorating;
  if (!(type.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection)) || isFromPlatform(type.getSymbol())) return [];
  const calls = declaredLists(reading, type.getCallSignatures(), undefined).map((parameters): Member => ({
    name: '',
    access: 'call',
    parameters,
  }));
  const members = ifActive([...calls, ...typeMembers(reading, type)]);
  return members.length > 0 || !isOpaque(reading, type) ? members : heldMethods(reading, type);
}

/**
 * An object with no methods may hold its behaviour a level down, as in `schema['~standard'].validate`. Where none of
 * that is public, the closures that the function itself puts there are all that it gives.
 */
function heldMethods(reading: Reading, type: TS.Type): Member[] {
  const held = (isWanted: (holder: TS.Symbol, name: string) => boolean) =>
    type.getProperties().flatMap((holder) => {
      const inner = reading.checker.getTypeOfSymbol(holder);
      return inner
        .getProperties()
        .filter((property) => !isFromPlatform(property) && isWanted(holder, property.name))
        .flatMap((property) => usesOf(reading, property))
        .flatMap((use) => (use.access === 'call' ? [{ ...use, name: `${holder.name}.${use.name}` }] : []));
    });
  const open = held((holder, name) => isPublic(holder.name, holder.valueDeclaration) && isPublic(name, undefined));
  const code = reading.target.implementation?.getText() ?? '';
  return open.length > 0 ? open : held((holder, name) => code.includes(`.${holder.name}.${name} `));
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
