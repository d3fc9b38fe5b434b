import type { Spec } from '../../spec.js';
import { classSpec, isService } from '../classes/instances.js';
import { ts, type TS } from '../compiler.js';
import type { Reading } from '../reading.js';
import { ANYTHING, constants, isNullish, OBJECTS, optionsOf, TEXT, UNKNOWN, withoutUndefined } from '../specs.js';
import { isClass } from '../syntax/members.js';
import { hasModifier, wordsIn } from '../syntax/nodes.js';
import { isFromPlatform, isKeptByReact } from './builtins.js';
import { callbackSpec, generalSignatures, needsProperties } from './callback-spec.js';
import { classValueSpec } from './class-values.js';
import { installedClassSpec } from './installed-classes.js';
import { isOpaque, opaqueSpec } from './factories.js';
import { isUnresolved, propertyName } from './symbols.js';

/** A type with more members than this keeps only those that the code mentions, and its required data. */
const WIDE = 12;
/** Past this, as for a DOM element, even required data must be mentioned. */
const VERY_WIDE = 60;
/** A member that exists only for the compiler. */
const BRAND = /^_\w*[bB]rand$/;

export function titleOf(type: TS.Type): string {
  const name = (type.aliasSymbol ?? type.getSymbol())?.name;
  return name === undefined || name.startsWith('__') ? 'Object' : name;
}

export function classDeclarationOf(type: TS.Type): TS.Node | undefined {
  return type.getSymbol()?.declarations?.find(isClass);
}

/** A function, a class's instance, a record or a collaborator. */
export function objectSpec(reading: Reading, type: TS.Type, injected: boolean): Spec {
  const declaration = classDeclarationOf(type);
  const reference = declaration && reading.referenceTo(declaration);
  const [construct] = type.getConstructSignatures();
  if (construct)
    return reference ? constants({ $: 'reference', to: reference }) : classValueSpec(reading, type, construct);

  const service = declaration !== undefined && isService(declaration, injected);
  const build = (): Spec => {
    const [signature, ...overloads] = generalSignatures(type);
    if (signature) return needsProperties(reading, type) ? UNKNOWN : callbackSpec(reading, signature, overloads);
    const instances = declaration && reference && !service ? classSpec(reading, declaration, type) : undefined;
    if (instances) return instances;
    const installed = declaration && installedClassSpec(reading, declaration, type);
    if (installed) return installed;
    const made = !declaration && isOpaque(reading, type) ? opaqueSpec(reading, type, titleOf(type)) : undefined;
    if (made) return made;
    const shape = shapeSpec(reading, type, service);
    return shape.kind === 'collaborators' && reference ? { ...shape, class: reference } : shape;
  };
  return reading.definitions.define(type, titleOf(type), build, String(service));
}

function isOptional(property: TS.Symbol): boolean {
  return (property.flags & ts.SymbolFlags.Optional) !== 0;
}

/** Whether a type extends one that could not be resolved, and so has members that nobody knows. */
function hasUnknownBase(checker: TS.TypeChecker, type: TS.Type): boolean {
  if (type.isIntersection()) return type.types.some((each) => hasUnknownBase(checker, each));
  if (type.aliasTypeArguments?.some((each) => isUnresolved(checker, each))) return true;
  const clauses =
    type
      .getSymbol()
      ?.declarations?.filter(ts.isInterfaceDeclaration)
      .flatMap((each) => each.heritageClauses ?? []) ?? [];
  return clauses.some(({ types }) => types.some((base) => isUnresolved(checker, checker.getTypeAtLocation(base))));
}

function shapeSpec(reading: Reading, type: TS.Type, service: boolean): Spec {
  const { checker } = reading;
  if (hasUnknownBase(checker, type)) return UNKNOWN;
  const list = type.getBaseTypes()?.find((base) => checker.isArrayType(base));
  if (list) return reading.typeSpec(list);
  // An instance of a generic interface has no base types of its own.
  const item = checker.isArrayLikeType(type) && type.getProperty('filter') ? type.getNumberIndexType() : undefined;
  const addsToList = (member: TS.Symbol) =>
    !isOptional(member) &&
    !isFromPlatform(member) &&
    (/^\d/.test(member.name) || wordsIn(reading.target.file).has(member.name));
  if (item && !type.getProperties().some(addsToList)) return { kind: 'lists', elements: reading.typeSpec(item) };

  const all = type
    .getProperties()
    .filter(
      ({ valueDeclaration: node }) => !node || !hasModifier(node, ts.ModifierFlags.NonPublicAccessibilityModifier),
    );
  const isMethod = (property: TS.Symbol) => (property.flags & ts.SymbolFlags.Method) !== 0;
  const isWanted = (property: TS.Symbol, name: string) => {
    if (BRAND.test(name) && !wordsIn(reading.target.file).has(name)) return false;
    if (all.length <= WIDE) return true;
    const requiredData = !isOptional(property) && !isMethod(property);
    if (all.length > VERY_WIDE && !requiredData) return name.startsWith('[') || wordsIn(reading.target.file).has(name);
    return (
      (requiredData && all.length <= VERY_WIDE) || reading.isMentioned(name, property.valueDeclaration?.getSourceFile())
    );
  };
  const entries = all.flatMap((property) => {
    const name = propertyName(property);
    if (name === undefined || name === '__proto__' || isKeptByReact(property) || !isWanted(property, name)) return [];
    return [{ name, optional: isOptional(property), spec: fieldSpec(reading, property, type) }];
  });
  // Such a member can be neither named nor left out.
  if (
    all.some(
      (property) =>
        !isOptional(property) &&
        property.name.startsWith('__@') &&
        propertyName(property) === undefined &&
        reading.isMentioned(property.name.split('@')[1] ?? ''),
    )
  ) {
    return UNKNOWN;
  }

  const fields = Object.fromEntries(entries.map(({ name, spec }) => [name, spec]));
  const optional = entries.filter((entry) => entry.optional).map(({ name }) => name);
  const required = entries.filter((entry) => !entry.optional);
  const title = titleOf(type);
  const onlyFunctions =
    required.length > 0 && entries.every(({ spec }) => spec.kind === 'callbacks') && title !== 'Object';
  const hasMethods = all.some((property) => isMethod(property) && !isOptional(property));
  if (service || ((onlyFunctions || hasMethods) && !title.endsWith('Props'))) {
    return { kind: 'collaborators', name: title, members: fields, optional };
  }
  const [index] = checker.getIndexInfosOfType(type).filter(({ keyType }) => !(keyType.flags & ts.TypeFlags.ESSymbol));
  if (all.length > 0) {
    const free = index && index.keyType.flags & ts.TypeFlags.String;
    return { kind: 'records', fields, optional, ...(free && { rest: reading.typeSpec(index.type) }) };
  }
  if (!index) return isGenericMapping(type) ? OBJECTS : { kind: 'records', fields: {} };
  return { kind: 'dictionaries', keys: keySpec(reading, index.keyType), values: reading.typeSpec(index.type) };
}

function isGenericMapping(type: TS.Type): boolean {
  return ((type as TS.ObjectType).objectFlags & ts.ObjectFlags.Mapped) !== 0;
}

function keySpec(reading: Reading, key: TS.Type): Spec {
  if (key.flags & ts.TypeFlags.Number) return { kind: 'text', pattern: '^(?:0|[1-9][0-9]{0,2})$' };
  const spec = reading.typeSpec(key);
  return spec.kind === 'text' ? spec : TEXT;
}

function fieldSpec(reading: Reading, property: TS.Symbol, owner: TS.Type): Spec {
  const type = reading.checker.getTypeOfSymbol(property);
  const present = isOptional(property) ? type.getNonNullableType() : type;
  const [signature, ...overloads] =
    present.isUnion() || needsProperties(reading, present) ? [] : generalSignatures(present);
  if (signature)
    return callbackSpec(reading, signature, overloads, property.flags & ts.SymbolFlags.Method ? owner : undefined);
  // A union with undefined has lost the alias by which React's nodes are known.
  const written =
    property.valueDeclaration && ts.isPropertySignature(property.valueDeclaration)
      ? property.valueDeclaration.type
      : undefined;
  const isNode = written !== undefined && /^(React\.)?ReactNode$/.test(written.getText());
  const spec = isNode
    ? { kind: 'one_of' as const, options: [TEXT, { kind: 'none' as const }] }
    : reading.typeSpec(type);
  if (!isOptional(property)) return spec;
  return optionsOf(spec).every(isNullish) || spec === ANYTHING ? spec : withoutUndefined(spec);
}
