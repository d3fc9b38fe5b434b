import { ts, type TS } from '../compiler.js';
import { onceEach } from '../memo.js';
import {
  assignmentsIn,
  bindingName,
  descendants,
  dottedName,
  hasModifier,
  isAccess,
  isAssignment,
  isFunction,
  keyText,
  unwrap,
} from './nodes.js';
import { valueDeclarationOf } from './scope.js';

export interface MemberNode {
  readonly name: string;
  /** A method, an accessor, a property, or the expression that is assigned. */
  readonly node: TS.Node;
}

function named(nodes: readonly TS.Node[]): MemberNode[] {
  return nodes.flatMap((node) => {
    const name = keyText((node as TS.NamedDeclaration).name);
    return name === undefined ? [] : [{ name, node }];
  });
}

function propertiesOf(expression: TS.Node | undefined): MemberNode[] {
  const node = expression && unwrap(expression);
  return node && ts.isObjectLiteralExpression(node) ? named(node.properties) : [];
}

/** What a file puts on the object at `path`, by assignment, `Object.assign` or `Object.defineProperty`. */
function attachedTo(path: string, file: TS.SourceFile): MemberNode[] {
  const assigned = assignmentsIn(file).flatMap(({ target, value }) => {
    if (target === path) return propertiesOf(value);
    const name = target.startsWith(`${path}.`) ? target.slice(path.length + 1) : '';
    return /^([^.]+|\[Symbol\.\w+\])$/.test(name) ? [{ name, node: value }] : [];
  });
  const defined = objectCallsIn(file).flatMap(({ expression, arguments: [object, second, third] }) => {
    if (!object || dottedName(object) !== path) return [];
    const helper = dottedName(expression);
    if (helper === 'Object.assign') return propertiesOf(second);
    if (helper === 'Object.defineProperty') return described(keyText(second), third);
    if (helper !== 'Object.defineProperties') return [];
    return propertiesOf(second).flatMap(({ name, node }) =>
      ts.isPropertyAssignment(node) ? described(name, node.initializer) : [],
    );
  });
  return [...assigned, ...defined];
}

const objectCallsIn = onceEach((file: TS.SourceFile) =>
  descendants(file, ts.isCallExpression).filter((call) => dottedName(call.expression)?.startsWith('Object.')),
);

const descriptorAccess = new WeakMap<TS.Node, 'get' | 'set'>();

function described(name: string | undefined, descriptor: TS.Node | undefined): MemberNode[] {
  return propertiesOf(descriptor).flatMap(({ name: role, node }) => {
    if (role === 'get' || role === 'set') descriptorAccess.set(node, role);
    return name !== undefined && ['get', 'set', 'value'].includes(role) ? [{ name, node }] : [];
  });
}

/** Whether a member is a getter or a setter, in either syntax. */
export function accessorKind(node: TS.Node): 'get' | 'set' | undefined {
  if (ts.isAccessor(node)) return ts.isGetAccessor(node) ? 'get' : 'set';
  return descriptorAccess.get(node);
}

const isStatic = (node: TS.Node) => hasModifier(node, ts.ModifierFlags.Static);

/** The members that a class, or a function with a prototype, itself gives its instances. */
export const instanceMembers = onceEach((owner: TS.Node): MemberNode[] => {
  const own = ts.isClassLike(owner) ? named(owner.members.filter((member) => !isStatic(member))) : [];
  const [file, prototype] = [owner.getSourceFile(), `${bindingName(owner)}.prototype`];
  const aliases = file.statements
    .flatMap((statement) => (ts.isVariableStatement(statement) ? statement.declarationList.declarations : []))
    .filter(({ initializer }) => initializer && dottedName(initializer) === prototype)
    .map(({ name }) => name.getText());
  const attached = [prototype, ...aliases].flatMap((path) => attachedTo(path, file));
  return [...own, ...attached].filter(({ name }) => name !== 'constructor');
});

/** The members of a class itself, a function, an object literal, an enum or a namespace. */
export const staticMembers = onceEach((owner: TS.Node): MemberNode[] => {
  const name = bindingName(owner);
  const attached = name === undefined ? [] : attachedTo(name, owner.getSourceFile());
  if (ts.isClassLike(owner)) return [...named(owner.members.filter(isStatic)), ...attached];
  if (ts.isEnumDeclaration(owner)) return named(owner.members);
  if (ts.isModuleDeclaration(owner) && owner.body && ts.isModuleBlock(owner.body)) {
    return named(
      owner.body.statements.flatMap((each): readonly TS.Node[] =>
        ts.isVariableStatement(each) ? each.declarationList.declarations : [each],
      ),
    );
  }
  return [...propertiesOf(owner), ...attached];
});

/** The class, constructor function or object literal that `this` stands for at a place. */
export function ownerOf(place: TS.Node): TS.Node | undefined {
  const holder = ts.findAncestor(
    place,
    (node) => ts.isClassLike(node) || (isFunction(node) && !ts.isArrowFunction(node)),
  );
  if (!holder || ts.isClassLike(holder)) return holder;
  const parent = ts.isPropertyAssignment(holder.parent) ? holder.parent.parent : holder.parent;
  if (ts.isClassLike(parent)) return parent;
  const assignment = ts.isObjectLiteralExpression(parent) ? parent.parent : parent;
  const name = isAssignment(assignment)
    ? /^([^.]+)\.prototype\b/.exec(dottedName(assignment.left) ?? '')?.[1]
    : undefined;
  if (name === undefined) return ts.isObjectLiteralExpression(parent) ? parent : holder;
  const declaration = valueDeclarationOf(name, assignment);
  return declaration && ts.isVariableDeclaration(declaration) ? declaration.initializer : declaration;
}

/** Every `this.key` in a class and its prototype's methods. */
export const fieldUsesOf = onceEach((owner: TS.Node): TS.AccessExpression[] => {
  const parts = new Set([owner, ...instanceMembers(owner).map(({ node }) => node)]);
  const accesses = new Set([...parts].flatMap((part) => descendants(part, isAccess)));
  return [...accesses].filter(({ expression }) => expression.kind === ts.SyntaxKind.ThisKeyword);
});

export function isClass(node: TS.Node | undefined): node is TS.Node {
  return node !== undefined && (ts.isClassLike(node) || (isFunction(node) && instanceMembers(node).length > 0));
}

/** An underscore marks a member as private by convention, and a sequence of calls must not reach into those. */
export function isPublic(name: string, declaration: TS.Node | undefined): boolean {
  if (/^[_#]/.test(name)) return false;
  if (!declaration) return true;
  const internal = ts.getJSDocTags(declaration).some(({ tagName }) => tagName.text === 'internal');
  return !internal && !hasModifier(declaration, ts.ModifierFlags.NonPublicAccessibilityModifier);
}
