import type { Node } from '@babel/types';
import { mayBePath } from '../../core/path-match.js';
import { extend } from '../../core/names.js';
import { OWN_EXPORTS, type Link, type MemberUse, type PathText, type Use } from '../../core/summary.js';
import { destructure, exportedPath, importedLink } from './imports.js';
import { forEachChild, isErased, isFunction, positionOf, splitMembers, TYPE_FIELDS, unwrap } from './nodes.js';
import { namesBoundIn } from './scopes.js';

/** What `this` and `super` stand for in a definition. */
export interface Receiver {
  readonly link: Link;
  /** Set for an instance, which has state that no definition stands for. */
  readonly memberOnly?: boolean;
  readonly bases?: readonly Link[];
}

/** Gives a free name its full path, which inside a namespace is longer. */
export type Qualifier = (name: string) => string[];

interface Scope {
  readonly names: ReadonlySet<string>;
  readonly outer?: Scope;
  readonly receiver?: Receiver;
}

const NAME = /^(Identifier|ThisExpression|Super|(Optional|JSX)?MemberExpression|JSXIdentifier)$/;
/** The fields that hold a name which is no reference, unless the node is computed. */
const LABELS = new Set(['key', 'label', 'meta', 'property', 'closingElement']);

/** Collects what code takes from its module's scope. */
export class UseCollector {
  readonly uses: Use[] = [];
  readonly memberUses: MemberUse[] = [];
  readonly types: Link[] = [];
  readonly paths: PathText[] = [];

  constructor(private readonly qualify: Qualifier) {}

  add(part: Node, receiver?: Receiver): this {
    const node = unwrap(part);
    this.visitChildrenOrName(node, { names: new Set(namesBoundIn(node)), receiver });
    return this;
  }

  private visit(node: Node, outer: Scope): void {
    const names = namesBoundIn(node);
    const hasOwnThis = node.type === 'ClassBody' || (isFunction(node) && node.type !== 'ArrowFunctionExpression');
    const receiver = hasOwnThis ? undefined : outer.receiver;
    this.visitChildrenOrName(node, names.length > 0 || hasOwnThis ? { names: new Set(names), outer, receiver } : outer);
  }

  private visitChildrenOrName(node: Node, scope: Scope): void {
    if (this.visitImport(node) || (NAME.test(node.type) && this.visitName(node, scope))) return;
    const text = patternOf(node);
    if (mayBePath(text)) this.paths.push({ text, ...positionOf(node) });
    forEachChild(node, (child, field) => {
      if (TYPE_FIELDS.has(field)) return this.visitType(child);
      if (LABELS.has(field) && !('computed' in node && node.computed)) return;
      if (field === 'name' && node.type === 'JSXAttribute') return;
      if (field === 'id' && child.type === 'Identifier') return forEachChild(child, (type) => this.visitType(type));
      if (isErased(child)) return this.visitType(child);
      this.visit(child, scope);
    });
  }

  private visitImport(node: Node): boolean {
    const declarator = node.type === 'VariableDeclarator' ? node : undefined;
    const link = importedLink(declarator?.init ?? node);
    if (!link) return false;
    // `import('x').then(…)` still has its callback to be visited, by the call around it.
    const picked = (declarator && destructure(declarator.id, link)) ?? [['', link]];
    for (const [, each] of picked) this.uses.push({ ...each, ...positionOf(node) });
    return true;
  }

  /** False for a member expression that starts with no name, as `a[b]` does. */
  private visitName(node: Node, scope: Scope): boolean {
    const { root, names } = splitMembers(node);
    if (root === node && node.type.endsWith('MemberExpression')) return false;
    const at = positionOf(node);
    const path = names.filter((name) => name !== 'prototype');
    const { receiver } = scope;
    let unknown = names;
    if (root.type === 'Identifier' || root.type === 'JSXIdentifier') {
      forEachChild(root, (child, field) => (TYPE_FIELDS.has(field) ? this.visitType(child) : this.visit(child, scope)));
      const isTag = node.type === 'JSXIdentifier' && /^[a-z]/.test(root.name);
      if (!isTag && !isBound(root.name, scope)) {
        const exported = exportedPath([root.name, ...path]);
        const link = exported ? { from: OWN_EXPORTS, path: exported } : { path: [...this.qualify(root.name), ...path] };
        this.uses.push({ ...link, ...at });
        unknown = [];
      }
    } else if (root.type === 'ThisExpression') {
      const members = path[0] === 'constructor' && path.length > 1 && path[1] !== 'name' ? path.slice(1) : path;
      if (receiver && path.length > 0)
        this.uses.push({ ...extend(receiver.link, members), ...at, memberOnly: receiver.memberOnly });
      if (receiver) unknown = names.slice(1);
    } else if (root.type === 'Super') {
      // The class itself is named too, for what it extends may be what changed.
      const links = receiver
        ? [...(receiver.bases ?? []).map((base) => extend(base, path)), extend(receiver.link, ['super'])]
        : [];
      for (const link of links) this.uses.push({ ...link, ...at });
      unknown = [];
    } else {
      this.visit(root, scope);
    }
    for (const name of unknown)
      this.memberUses.push({ name, onField: root.type === 'ThisExpression' && !!receiver, ...at });
    return true;
  }

  private visitType(node: Node): void {
    const path = node.type === 'TSTypeReference' ? typePath(node.typeName) : [];
    if (path.length > 0) this.types.push({ path });
    forEachChild(node, (child) => this.visitType(child));
  }
}

function patternOf(node: Node): string {
  if (node.type === 'TemplateLiteral') return node.quasis.map(({ value }) => value.cooked).join('*');
  return node.type === 'StringLiteral' ? node.value : '';
}

function isBound(name: string, scope: Scope | undefined): boolean {
  return scope !== undefined && (scope.names.has(name) || isBound(name, scope.outer));
}

function typePath(name: Node): string[] {
  if (name.type === 'TSQualifiedName') return [...typePath(name.left), name.right.name];
  return name.type === 'Identifier' ? [name.name] : [];
}
