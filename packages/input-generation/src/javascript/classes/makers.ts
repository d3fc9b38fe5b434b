import type { Reference } from '../../recipe.js';
import type { Maker, Parameter } from '../../spec.js';
import { ts, type TS } from '../compiler.js';
import { declaredLists, parameterListsOf } from '../parameters.js';
import type { Reading } from '../reading.js';
import { accessorKind, isPublic, staticMembers } from '../syntax/members.js';
import { bindingName, dottedName, hasModifier, isScript, returnedBy, type FunctionNode } from '../syntax/nodes.js';
import { constructorOf, functionOf, valueOf } from '../syntax/values.js';

export function constructorLists(reading: Reading, declaration: TS.Node, type?: TS.Type): Parameter[][] {
  const implementation = constructorOf(reading.sources, declaration);
  const symbol = (type ?? reading.instanceTypeOf(declaration))?.getSymbol();
  const isTyped = symbol?.valueDeclaration !== undefined && !isScript(symbol.valueDeclaration);
  const signatures = isTyped ? reading.checker.getTypeOfSymbol(symbol).getConstructSignatures() : [];
  if (signatures.length === 0) return implementation ? parameterListsOf(reading, implementation) : [[]];
  const describe = () => declaredLists(reading, signatures, implementation?.body && implementation);
  return making(reading, signatures[0]?.getReturnType(), type, describe);
}

/** A class's constructors, then its static factories. */
export function makersOf(reading: Reading, declaration: TS.Node, type?: TS.Type): Maker[] {
  const maker = reading.referenceTo(declaration);
  if (!maker) return [];
  const constructor = constructorOf(reading.sources, declaration);
  const factories = factoriesOf(reading, declaration, maker, type);
  // A private constructor trusts its arguments, so it is used only where nothing else makes an instance.
  if (constructor && !isPublic('', constructor) && factories.length > 0) return factories;
  return [...constructorLists(reading, declaration, type).map((parameters) => ({ maker, parameters })), ...factories];
}

function factoriesOf(reading: Reading, declaration: TS.Node, owner: Reference, type: TS.Type | undefined): Maker[] {
  const { sources } = reading;
  return staticMembers(declaration).flatMap(({ name, node }) => {
    const factory = functionOf(sources, node);
    if (!factory || accessorKind(node) || !isPublic(name, node) || !makes(reading, factory, declaration)) return [];
    const made =
      type && !isScript(factory) ? reading.checker.getSignatureFromDeclaration(factory)?.getReturnType() : undefined;
    const [parameters] = making(reading, made, type, () => parameterListsOf(reading, factory));
    return parameters ? [{ maker: { ...owner, name: `${owner.name}.${name}` }, factory: true, parameters }] : [];
  });
}

function makes({ sources }: Reading, factory: FunctionNode, declaration: TS.Node): boolean {
  if (hasModifier(factory, ts.ModifierFlags.Async)) return false;
  const { type } = factory;
  if (type && ts.isTypeReferenceNode(type) && type.typeName.getText() === bindingName(declaration)) return true;
  const isInstance = (expression: TS.Node) => {
    const value = valueOf(sources, expression);
    if (!value || !ts.isNewExpression(value)) return false;
    return dottedName(value.expression) === 'this' || valueOf(sources, value.expression) === declaration;
  };
  const returned = returnedBy(factory);
  return returned.length > 0 && returned.every(isInstance);
}

export function typeArgumentsOf({ checker }: Reading, type: TS.Type): readonly TS.Type[] {
  const { target } = type as Partial<TS.TypeReference>;
  // The last argument of a class's type is `this`.
  return target ? checker.getTypeArguments(type as TS.TypeReference).slice(0, target.typeParameters?.length ?? 0) : [];
}

/** The parameters with which a maker of `Box<T>` gives the `Box<number>` that is wanted; none if it gives another. */
export function making(
  reading: Reading,
  made: TS.Type | undefined,
  wanted: TS.Type | undefined,
  describe: () => Parameter[][],
): Parameter[][] {
  if (!made || !wanted || made.getSymbol() !== wanted.getSymbol()) return describe();
  const given = typeArgumentsOf(reading, wanted);
  const pairs = typeArgumentsOf(reading, made).map((own, index) => [own, given[index] ?? own] as const);
  const clashes = ([own, other]: readonly [TS.Type, TS.Type]) =>
    !((own.flags | other.flags) & ts.TypeFlags.TypeParameter) && !reading.checker.isTypeAssignableTo(own, other);
  if (pairs.some(clashes)) return [];
  const bound = pairs.filter(([own, other]) => own.isTypeParameter() && !(other.flags & ts.TypeFlags.Any));
  return reading.definitions.instantiated(bound, describe);
}
