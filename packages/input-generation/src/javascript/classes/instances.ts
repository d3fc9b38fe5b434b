import type { InstanceSpec, Maker, Spec } from '../../spec.js';
import { ts, type TS } from '../compiler.js';
import type { Reading } from '../reading.js';
import { declared, withoutUndefined } from '../specs.js';
import { fieldUsesOf, instanceMembers, isPublic } from '../syntax/members.js';
import { accessedKey, bindingName, descendants, hasModifier, isScript } from '../syntax/nodes.js';
import { lineage } from '../syntax/values.js';
import { makersOf, typeArgumentsOf } from './makers.js';
import { classMembers } from './members.js';

const MAX_MAKERS = 6;

const SERVICE_DECORATOR = /^@(Injectable|Service|Controller|Singleton)\b/i;
const SERVICE_NAME = /(Service|Repo|Repository|Client|Gateway|Provider|Logger|Mailer|Api|Dao|Connection|Database)$/;

/** Whether a class does work for others, and is better stood in for than built. */
export function isService(declaration: TS.Node, injected: boolean): boolean {
  if (!ts.isClassLike(declaration)) return false;
  const isAsync = declaration.members.some((member) => hasModifier(member, ts.ModifierFlags.Async));
  const isDecorated = ts.getDecorators(declaration)?.some((each) => SERVICE_DECORATOR.test(each.getText()));
  if (isDecorated) return injected || isAsync;
  return injected && (isAsync || SERVICE_NAME.test(bindingName(declaration) ?? ''));
}

export function isAbstract(declaration: TS.Node): boolean {
  return hasModifier(declaration, ts.ModifierFlags.Abstract);
}

/** Instances of a class as an argument. Nothing where only a record or a stand-in can be of its type. */
export function classSpec(reading: Reading, declaration: TS.Node, type?: TS.Type): Spec | undefined {
  const members = lineage(reading.sources, declaration).flatMap(instanceMembers);
  const isPlainData = members.every(({ node }) => ts.isPropertyDeclaration(node));
  if (isPlainData && outsideFields(reading, declaration).length > 0) return undefined;
  const spec = instanceSpec(reading, declaration, type);
  return spec.makers.length > 0 ? spec : undefined;
}

/**
 * How to make and use an instance whose member `kept` is this class's own. A script's class has a `type` only where a
 * declaration file gives it one.
 */
export function instanceSpec(reading: Reading, declaration: TS.Node, type?: TS.Type, kept?: string): InstanceSpec {
  const makersFor = (subclass: TS.Node) => {
    const made = reading.instanceTypeOf(subclass);
    const isNarrowed = type !== undefined && typeArgumentsOf(reading, type).some((each) => !isOpen(each));
    const suits = !isNarrowed || (made !== undefined && reading.checker.isTypeAssignableTo(made, type));
    // A class's last maker is its factory where it has one, which knows how to fill the constructor's arguments.
    return suits ? completed(reading, subclass, made, makersOf(reading, subclass).slice(-1)) : [];
  };
  const makers = isAbstract(declaration)
    ? subclassesOf(reading, declaration, kept)
        .slice(0, 2 * MAX_MAKERS)
        .flatMap(makersFor)
    : completed(reading, declaration, type, makersOf(reading, declaration, type));
  return { kind: 'instances', makers: makers.slice(0, MAX_MAKERS), members: classMembers(reading, declaration, type) };
}

function isOpen({ flags }: TS.Type): boolean {
  return (flags & (ts.TypeFlags.Any | ts.TypeFlags.Unknown | ts.TypeFlags.TypeParameter)) !== 0;
}

/** The concrete classes in reach that extend an abstract one and leave the member `kept` as it is. */
export function subclassesOf(reading: Reading, parent: TS.Node, kept?: string): TS.Node[] {
  const files = new Set([parent.getSourceFile(), ...reading.callSites.sourceFiles]);
  const classes = [...files].flatMap((file) => descendants(file, ts.isClassDeclaration));
  return classes.filter((candidate) => {
    if (isAbstract(candidate) || !reading.referenceTo(candidate)) return false;
    const line = lineage(reading.sources, candidate);
    const added = line.slice(0, line.indexOf(parent)).flatMap(instanceMembers);
    return line.includes(parent) && !added.some(({ name }) => name === kept);
  });
}

/** The fields that nothing in a class sets, because a mapper, an injector or its user does. */
function outsideFields({ sources }: Reading, declaration: TS.Node): string[] {
  const line = lineage(sources, declaration).filter(
    (each) => !isScript(each) && !each.getSourceFile().isDeclarationFile,
  );
  if (line.some((each) => each.getText().includes('Object.assign(this'))) return [];
  const assigned = new Set(line.flatMap(fieldUsesOf).filter(isWritten).map(accessedKey));
  const unset = line.flatMap(instanceMembers).filter(({ name, node }) => {
    if (!ts.isPropertyDeclaration(node) || node.initializer || assigned.has(name) || name.startsWith('#')) return false;
    if (hasModifier(node, ts.ModifierFlags.Abstract | ts.ModifierFlags.Ambient)) return false;
    return isPublic(name, node) || ts.getDecorators(node) !== undefined;
  });
  return unset.map(({ name }) => name);
}

function isWritten(use: TS.Node): boolean {
  const { parent } = use;
  if (!ts.isBinaryExpression(parent) || parent.left !== use) return false;
  return /^(\?\?|\|\|)?=$/.test(parent.operatorToken.getText());
}

/** An entity without its fields is not of its own type, so they are assigned as part of making it. */
function completed(reading: Reading, declaration: TS.Node, type: TS.Type | undefined, makers: Maker[]): Maker[] {
  const names = outsideFields(reading, declaration);
  const constructors = makers.filter(({ factory }) => !factory);
  if (names.length === 0 || constructors.length === 0) return makers;
  const all = (type ?? reading.instanceTypeOf(declaration))?.getProperties() ?? [];
  const properties = all.filter(({ name }) => names.includes(name));
  const optional = properties.filter(({ flags }) => flags & ts.SymbolFlags.Optional).map(({ name }) => name);
  const entries = properties.map((property) => {
    const spec = reading.typeSpec(reading.checker.getTypeOfSymbol(property), { injected: true });
    return [property.name, optional.includes(property.name) ? withoutUndefined(spec) : spec] as const;
  });
  const parameters = [
    declared('instance', { kind: 'instances', makers: constructors, members: [] }),
    declared('fields', { kind: 'records', fields: Object.fromEntries(entries), optional }),
  ];
  const complete = optional.length === names.length ? makers : makers.filter(({ factory }) => factory);
  return [{ maker: { module: '', name: 'Object.assign' }, factory: true, parameters }, ...complete];
}
