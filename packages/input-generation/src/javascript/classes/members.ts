import type { Member } from '../../spec.js';
import { ts, type TS } from '../compiler.js';
import { isFromPlatform } from '../declared/builtins.js';
import { propertyName } from '../declared/symbols.js';
import { declaredLists, parameterListsOf } from '../parameters.js';
import type { Reading } from '../reading.js';
import { declared } from '../specs.js';
import { accessorKind, instanceMembers, isPublic, type MemberNode } from '../syntax/members.js';
import { isFunction, isScript } from '../syntax/nodes.js';
import { functionOf, lineage, valueOf } from '../syntax/values.js';

const MAX_MEMBERS = 30;
const MAX_OVERLOADS = 2;

export function classMembers(reading: Reading, declaration: TS.Node, given?: TS.Type): Member[] {
  const type = given ?? reading.instanceTypeOf(declaration);
  if (type && !isScript(type.getSymbol()?.valueDeclaration ?? declaration)) return typeMembers(reading, type);
  const nodes: MemberNode[] = [];
  for (const each of lineage(reading.sources, declaration)) {
    nodes.push(...instanceMembers(each).filter(({ name }) => !nodes.some((override) => override.name === name)));
  }
  return writtenMembers(reading, nodes);
}

/** As many as a search can try, and first those that hold the change. */
function foremost<Named extends { readonly name: string }>({ target }: Reading, members: readonly Named[]): Named[] {
  const rank = ({ name }: Named) => (target.changedInside?.has(name) ? 0 : 1);
  return members.toSorted((left, right) => rank(left) - rank(right)).slice(0, MAX_MEMBERS);
}

/** The public members of a class or object as a script writes them. */
export function writtenMembers(reading: Reading, nodes: readonly MemberNode[]): Member[] {
  const usable = foremost(
    reading,
    nodes.filter(({ name, node }) => isPublic(name, node)),
  );
  return usable.flatMap(({ name, node }): Member[] => {
    const implementation = valueOf(reading.sources, node);
    const access = accessorKind(node) ?? 'call';
    if (access === 'get' || !isFunction(implementation)) return [{ name, access: 'get', parameters: [] }];
    const lists = reading.definitions.aside(() => parameterListsOf(reading, implementation));
    return lists.map((parameters) => ({ name, access, parameters }));
  });
}

/** The public members of a declared type. Plain fields are read but never set, which could break an invariant. */
export function typeMembers(reading: Reading, type: TS.Type): Member[] {
  const isUsable = (property: TS.Symbol) =>
    !isFromPlatform(property) && isPublic(propertyName(property) ?? '#', property.valueDeclaration);
  const usable = foremost(reading, type.getProperties().filter(isUsable));
  return reading.definitions.aside(() => usable.flatMap((property) => usesOf(reading, property)));
}

export function usesOf(reading: Reading, property: TS.Symbol): Member[] {
  const name = propertyName(property) ?? property.name;
  const type = reading.checker.getTypeOfSymbol(property);
  const signatures = property.flags & ts.SymbolFlags.Accessor ? [] : type.getCallSignatures().slice(0, MAX_OVERLOADS);
  if (signatures.length > 0) {
    const implementation = functionOf(reading.sources, property.declarations?.at(-1));
    const lists = declaredLists(reading, signatures, implementation?.body && implementation);
    return lists.map((parameters) => ({ name, access: 'call', parameters }));
  }
  const uses: Member[] = [];
  if (property.flags & (ts.SymbolFlags.Property | ts.SymbolFlags.GetAccessor))
    uses.push({ name, access: 'get', parameters: [] });
  if (property.flags & ts.SymbolFlags.SetAccessor)
    uses.push({ name, access: 'set', parameters: [declared('value', reading.typeSpec(type))] });
  return uses;
}
