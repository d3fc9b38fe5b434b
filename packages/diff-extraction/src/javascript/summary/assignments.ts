/** CommonJS exports and prototype classes: definitions that are made by assignment. */
import type { Node } from '@babel/types';
import { OWN_EXPORTS } from '../../core/summary.js';
import type { Draft, Slot } from './draft.js';
import { exportedPath } from './imports.js';
import { dottedPath } from './nodes.js';
import { bareValue, defineValue, propertyOf } from './values.js';

export type Path = readonly string[];
export const MODULE_EXPORTS: Path = ['module', 'exports'];

/** Records `target = value`. False where the target is nothing of this module's. */
export function assign(draft: Draft, target: Path, value: Node, shown: Node): boolean {
  const exported = exportedPath(target);
  if (exported) return assignExport(draft, exported, value, shown);
  const [root = '', ...rest] = target;
  if (!draft.bindings.has(root)) return false;
  const constructor = draft.prototypes.get(root);
  const link = rest.length > 0 ? draft.links.get(root) : undefined;
  if (constructor !== undefined && rest.length > 0)
    return assignLocal(draft, [constructor, 'prototype', ...rest], value, shown);
  if (link?.from === OWN_EXPORTS) return assignExport(draft, [...link.path, ...rest], value, shown);
  if (link?.from !== undefined) return false;
  return assignLocal(draft, [...(link?.path ?? draft.qualify(root)), ...rest], value, shown);
}

function assignLocal(draft: Draft, path: Path, value: Node, shown: Node): boolean {
  const cut = path.indexOf('prototype');
  const owner = path.slice(0, cut < 0 ? -1 : cut);
  const name = path.filter((segment) => segment !== 'prototype').join('.');
  if (cut === path.length - 1) return assignPrototype(draft, owner, bareValue(value), shown);
  if (cut > 0 && path.at(-1) === 'constructor') return true;
  const slot: Slot = {
    name,
    kind: owner.length === 0 ? 'function' : cut < 0 ? 'static' : 'method',
    isStatic: owner.length === 0 ? undefined : cut < 0,
    partOfOwner: cut < 0 && draft.isConstant(owner.join('.')) && !draft.linkOf(value),
    shown,
    receiver: { link: { path: owner.length > 0 ? owner : path }, memberOnly: cut > 0 || owner.length === 0 },
  };
  defineValue(draft, slot, value);
  return true;
}

function assignPrototype(draft: Draft, owner: Path, value: Node, shown: Node): boolean {
  if (value.type === 'ObjectExpression') {
    return assignAll(draft, value.properties, (key, member, node) =>
      assignLocal(draft, [...owner, 'prototype', key], member, node),
    );
  }
  const parent = value.type === 'NewExpression' ? value.callee : value.type === 'CallExpression' && value.arguments[0];
  if (parent) inherit(draft, owner, parent, shown);
  return false;
}

export function inherit(draft: Draft, child: Path, parent: Node, shown: Node): void {
  const base = draft.linkOf(parent);
  if (base) draft.add({ name: child.join('.'), kind: 'constant', shown, code: [], bases: [base] });
}

export function assignAll(
  draft: Draft,
  properties: readonly Node[],
  put: (key: string, value: Node, shown: Node) => boolean,
): true {
  for (const node of properties) {
    const property = propertyOf(node);
    if (!property || !put(property.key, property.value, node)) draft.loose.push(node);
  }
  return true;
}

function assignExport(draft: Draft, path: Path, expression: Node, shown: Node): boolean {
  const value = bareValue(expression);
  const [key, ...rest] = path;
  if (key === undefined) {
    if (value.type === 'ObjectExpression') return exportProperties(draft, value.properties);
    if (exportedPath(dottedPath(value) ?? [])?.length === 0) return true;
    draft.main = 'default';
    const own = value.type === 'FunctionExpression' || value.type === 'ClassExpression' ? value.id?.name : undefined;
    if (own !== undefined && !draft.bindings.has(own)) {
      draft.bindings.set(own, undefined);
      draft.export('default', { path: [own] });
      return assignLocal(draft, [own], expression, shown);
    }
    return assignExport(draft, ['default'], expression, shown);
  }
  if (key === '__esModule') return true;
  if (rest.length > 0) {
    const owner = key === 'prototype' ? draft.exports.get('default') : draft.exports.get(key);
    if (!owner || owner.from !== undefined) return false;
    return assignLocal(draft, [...owner.path, ...(key === 'prototype' ? path : rest)], expression, shown);
  }
  const own = exportedPath(dottedPath(value) ?? []);
  const link = own ? { from: OWN_EXPORTS, path: own } : draft.linkOf(value);
  const name = draft.bindings.has(key) ? `exports.${key}` : key;
  draft.export(key, link ?? { path: name.split('.') });
  if (!link)
    defineValue(
      draft,
      { name, kind: 'function', shown, receiver: { link: { from: OWN_EXPORTS, path: [] } } },
      expression,
    );
  return true;
}

function exportProperties(draft: Draft, properties: readonly Node[]): true {
  const named = properties.filter((node) => {
    const link = node.type === 'SpreadElement' ? draft.linkOf(node.argument) : undefined;
    const from = link?.from ?? draft.links.get(link?.path.join('.') ?? '')?.from;
    if (from) draft.stars.push(from);
    return !from;
  });
  return assignAll(draft, named, (key, value, shown) => assignExport(draft, [key], value, shown));
}

/** In `a = b = value`, a local name gets the value if there is one, and the others stand for it. */
export function assignEach(draft: Draft, targets: readonly Path[], expression: Node, shown: Node): boolean {
  const known = targets.filter((target) => exportedPath(target) ?? draft.bindings.has(target[0] ?? ''));
  const primary = known.find((target) => !exportedPath(target)) ?? known[0];
  if (!primary || !assign(draft, primary, expression, shown)) return false;
  for (const target of known) if (target !== primary) assign(draft, target, expressionFor(primary), shown);
  return true;
}

function expressionFor([root = '', ...names]: Path): Node {
  const identifier = (name: string) => ({ type: 'Identifier', name }) as const;
  return names.reduce<Node>(
    (object, name) => ({ type: 'MemberExpression', object, property: identifier(name), computed: false }) as Node,
    identifier(root),
  );
}
