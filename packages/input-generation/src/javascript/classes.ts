import type { Reference } from '../recipe.js';
import type { InstanceSpec, Maker, Member, Parameter, Spec } from '../spec.js';
import { ts, type TS } from './compiler.js';
import { isFromPlatform } from './declared/builtins.js';
import { propertyName } from './declared/object-spec.js';
import { typeSpec } from './declared/type-spec.js';
import { declaredLists, parameterListsOf } from './parameters.js';
import type { Reading } from './reading.js';
import {
  accessorKind,
  fieldUsesOf,
  instanceMembers,
  isPublic,
  staticMembers,
  type MemberNode,
} from './syntax/members.js';
import {
  bindingName,
  descendants,
  dottedName,
  hasModifier,
  isAssignment,
  isFunction,
  isScript,
  returnedBy,
  unwrap,
} from './syntax/nodes.js';
import { constructorOf, functionOf, lineage, valueOf } from './syntax/values.js';

const MAX_MEMBERS = 30;
const MAX_MAKERS = 5;

const SERVICE_DECORATOR = /^@(Injectable|Service|Controller|Singleton)\b/i;
const SERVICE_NAME = /(Service|Repo|Repository|Client|Gateway|Provider|Logger|Mailer|Api|Dao|Connection|Database)$/;

/** Whether a class does work for others, and is better stood in for than built. */
export function isService(declaration: TS.Node, injected: boolean): boolean {
  if (!ts.isClassLike(declaration)) return false;
  if (ts.getDecorators(declaration)?.some((decorator) => SERVICE_DECORATOR.test(decorator.getText())))
    return injected || hasAsyncMethod(declaration);
  return injected && (SERVICE_NAME.test(bindingName(declaration) ?? '') || hasAsyncMethod(declaration));
}

function hasAsyncMethod({ members }: TS.ClassLikeDeclaration): boolean {
  return members.some((member) => hasModifier(member, ts.ModifierFlags.Async));
}

/** Fields that the type requires and nothing in the class sets, as in an entity or a DTO. */
function unsetFields(reading: Reading, declaration: TS.Node): string[] {
  const line = lineage(reading.sources, declaration).filter(
    (each) => !isScript(each) && !each.getSourceFile().isDeclarationFile,
  );
  const assigned = new Set(
    line
      .flatMap(fieldUsesOf)
      .filter((use) => isAssignment(use.parent) && use.parent.left === use)
      .map(({ name }) => name.text),
  );
  const copiesFields = line.some((each) => each.getText().includes('Object.assign(this'));
  const isUnset = (node: TS.Node) =>
    ts.isPropertyDeclaration(node) &&
    !node.initializer &&
    !node.questionToken &&
    !hasModifier(node, ts.ModifierFlags.Abstract | ts.ModifierFlags.Ambient);
  return line
    .flatMap(instanceMembers)
    .filter(({ name, node }) => !copiesFields && isUnset(node) && isPublic(name, node) && !assigned.has(name))
    .map(({ name }) => name);
}

/** Instances of a class as an argument. Nothing where only a record or a stand-in can be of its type. */
export function classSpec(reading: Reading, declaration: TS.Node, type?: TS.Type): Spec | undefined {
  if (hasModifier(declaration, ts.ModifierFlags.Abstract) && subclassesOf(reading, declaration).length === 0)
    return undefined;
  if (unsetFields(reading, declaration).length > 0) return undefined;
  const spec = instanceSpec(reading, declaration, type);
  return spec.makers.length > 0 ? spec : undefined;
}

/** How to make and use an instance. A script's class has a `type` only where a declaration file gives it one. */
export function instanceSpec(
  reading: Reading,
  declaration: TS.Node,
  type?: TS.Type,
  overridable?: string,
): InstanceSpec {
  const concrete = hasModifier(declaration, ts.ModifierFlags.Abstract)
    ? subclassesOf(reading, declaration, overridable)
    : [declaration];
  const makers = concrete
    .flatMap((each) => makersOf(reading, each, each === declaration ? type : undefined))
    .slice(0, MAX_MAKERS);
  return { kind: 'instances', makers, members: classMembers(reading, declaration, type) };
}

export function classMembers(reading: Reading, declaration: TS.Node, type?: TS.Type): Member[] {
  const declared = type ?? instanceTypeOf(reading, declaration);
  if (declared && !isScript(declared.getSymbol()?.valueDeclaration ?? declaration))
    return typeMembers(reading, declared);
  const nodes = lineage(reading.sources, declaration).map(instanceMembers);
  return writtenMembers(
    reading,
    nodes.flatMap((own, depth) =>
      own.filter(
        ({ name }) =>
          !nodes
            .slice(0, depth)
            .flat()
            .some((each) => each.name === name),
      ),
    ),
  );
}

function instanceTypeOf(reading: Reading, declaration: TS.Node): TS.Type | undefined {
  if (isScript(declaration) || !reading.program.getSourceFile(declaration.getSourceFile().fileName)) return undefined;
  const symbol = reading.checker.getTypeAtLocation(declaration).getSymbol();
  return symbol && reading.checker.getDeclaredTypeOfSymbol(symbol);
}

/** The concrete classes in reach that extend an abstract one and leave the member under test as it is. */
export function subclassesOf(reading: Reading, parent: TS.Node, member?: string): TS.Node[] {
  const files = new Set([parent.getSourceFile(), ...reading.callSites.sourceFiles]);
  return [...files]
    .flatMap((file) => descendants(file, ts.isClassDeclaration))
    .filter((candidate) => {
      if (hasModifier(candidate, ts.ModifierFlags.Abstract) || !reading.referenceTo(candidate)) return false;
      const line = lineage(reading.sources, candidate);
      return (
        line.includes(parent) &&
        !line
          .slice(0, line.indexOf(parent))
          .flatMap(instanceMembers)
          .some(({ name }) => name === member)
      );
    });
}

export function constructorLists(reading: Reading, declaration: TS.Node, type?: TS.Type): Parameter[][] {
  const implementation = constructorOf(reading.sources, declaration);
  const instance = type ?? instanceTypeOf(reading, declaration);
  const symbol = instance?.getSymbol();
  const signatures =
    symbol?.valueDeclaration && !isScript(symbol.valueDeclaration)
      ? reading.checker.getTypeOfSymbol(symbol).getConstructSignatures()
      : [];
  if (signatures.length > 0) return declaredLists(reading, signatures, implementation?.body && implementation);
  return implementation ? parameterListsOf(reading, implementation) : [[]];
}

function makersOf(reading: Reading, declaration: TS.Node, type?: TS.Type): Maker[] {
  const maker = reading.referenceTo(declaration);
  if (!maker) return [];
  const constructor = constructorOf(reading.sources, declaration);
  const factories = factoriesOf(reading, declaration, maker);
  // A private constructor trusts its arguments, so it is used only where nothing else makes an instance.
  if (constructor && !isPublic('', constructor) && factories.length > 0) return factories;
  return [...constructorLists(reading, declaration, type).map((parameters) => ({ maker, parameters })), ...factories];
}

function factoriesOf(reading: Reading, declaration: TS.Node, owner: Reference): Maker[] {
  const makesOne = (expression: TS.Node) => {
    const value = valueOf(reading.sources, expression);
    return (
      value !== undefined &&
      ts.isNewExpression(value) &&
      (dottedName(value.expression) === 'this' || valueOf(reading.sources, value.expression) === declaration)
    );
  };
  return staticMembers(declaration).flatMap(({ name, node }) => {
    const factory = functionOf(reading.sources, node);
    if (!factory || accessorKind(node) || !isPublic(name, node) || hasModifier(factory, ts.ModifierFlags.Async))
      return [];
    const returned = returnedBy(factory);
    const declared =
      factory.type &&
      ts.isTypeReferenceNode(factory.type) &&
      factory.type.typeName.getText() === bindingName(declaration);
    if (!declared && !(returned.length > 0 && returned.every(makesOne))) return [];
    return parameterListsOf(reading, factory)
      .slice(0, 1)
      .map((parameters) => ({ maker: { ...owner, name: `${owner.name}.${name}` }, factory: true, parameters }));
  });
}

/** The public members of a class or object as a script writes them. */
export function writtenMembers(reading: Reading, nodes: readonly MemberNode[]): Member[] {
  const usable = nodes.filter(({ name, node }) => isPublic(name, node)).slice(0, MAX_MEMBERS);
  return usable.flatMap(({ name, node }): Member[] => {
    const implementation = valueOf(reading.sources, unwrap(node));
    const access = accessorKind(node) ?? (isFunction(implementation) ? 'call' : 'get');
    if (access === 'get' || !isFunction(implementation)) return [{ name, access: 'get', parameters: [] }];
    return parameterListsOf(reading, implementation).map((parameters) => ({ name, access, parameters }));
  });
}

/** The public members of a declared type. Plain fields are read but never set, which could break an invariant. */
export function typeMembers(reading: Reading, type: TS.Type): Member[] {
  const { checker, sources } = reading;
  const usable = type
    .getProperties()
    .filter(
      (property) => !isFromPlatform(property) && isPublic(propertyName(property) ?? '#', property.valueDeclaration),
    );
  return usable.slice(0, MAX_MEMBERS).flatMap((property): Member[] => {
    const name = propertyName(property) ?? property.name;
    const declared = checker.getTypeOfSymbol(property);
    const signatures = property.flags & ts.SymbolFlags.Accessor ? [] : declared.getCallSignatures();
    if (signatures.length > 0) {
      const implementation = functionOf(sources, property.declarations?.at(-1));
      return declaredLists(reading, signatures.slice(0, 2), implementation?.body && implementation).map(
        (parameters) => ({ name, access: 'call', parameters }),
      );
    }
    const get: Member[] =
      property.flags & (ts.SymbolFlags.Property | ts.SymbolFlags.GetAccessor)
        ? [{ name, access: 'get', parameters: [] }]
        : [];
    if (!(property.flags & ts.SymbolFlags.SetAccessor)) return get;
    return [
      ...get,
      {
        name,
        access: 'set',
        parameters: [{ name: 'value', spec: typeSpec(reading, declared), passing: 'position', origin: 'declared' }],
      },
    ];
  });
}

/** Fields that must be set from outside before an entity's methods may be called. */
export function outsideFields(reading: Reading, declaration: TS.Node): Member[] {
  const names = unsetFields(reading, declaration);
  const type = names.length > 0 ? instanceTypeOf(reading, declaration) : undefined;
  return (type?.getProperties() ?? [])
    .filter(({ name }) => names.includes(name))
    .map((property) => {
      const spec = typeSpec(reading, reading.checker.getTypeOfSymbol(property));
      return {
        name: property.name,
        access: 'set',
        parameters: [{ name: 'value', spec, passing: 'position', origin: 'declared' }],
      };
    });
}
