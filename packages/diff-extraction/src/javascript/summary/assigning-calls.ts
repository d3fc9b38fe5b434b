import type { CallExpression, Node } from '@babel/types';
import { assign, assignAll, inherit, type Path } from './assignments.js';
import type { Draft } from './draft.js';
import { exportedPath, importedLink } from './imports.js';
import { calleeName, dottedPath, isFunction, keyName } from './nodes.js';
import { propertyOf } from './values.js';

/** Records the calls that stand for assignments. False for any other. */
export function assignByCall(draft: Draft, call: CallExpression, shown: Node): boolean {
  const [first, second, third] = call.arguments;
  const target = first && dottedPath(first);
  const name = calleeName(call);
  const star = first && /(^|\.)__export(Star)?$/.test(name) ? importedLink(first)?.from : undefined;
  if (star) return draft.stars.push(star) > 0;
  if (!target || !second) return false;
  if (/(^|\.)(inherits|setPrototypeOf)$/.test(name))
    inherit(
      draft,
      target.filter((each) => each !== 'prototype'),
      second,
      shown,
    );
  if (name === 'Object.defineProperty' && third) {
    const key = keyName(second, true);
    return key !== undefined && describeProperty(draft, [...target, key], third, shown);
  }
  if (second.type !== 'ObjectExpression' || third) return false;
  if (!exportedPath(target) && !draft.bindings.has(target[0] ?? '')) return false;
  const put = name === 'Object.assign' ? assign : name === 'Object.defineProperties' ? describeProperty : undefined;
  return !!put && assignAll(draft, second.properties, (key, value, node) => put(draft, [...target, key], value, node));
}

function describeProperty(draft: Draft, target: Path, descriptor: Node, shown: Node): boolean {
  const fields =
    descriptor.type === 'ObjectExpression' ? descriptor.properties.flatMap((each) => propertyOf(each) ?? []) : [];
  const value = fields.find(({ key }) => key === 'value')?.value;
  if (value) return assign(draft, target, value, shown);
  const accessors = fields
    .filter(({ key, value }) => /^[gs]et$/.test(key) && isFunction(value))
    .map(({ value }) => value);
  if (exportedPath(target)) {
    const result = returnedBy(accessors[0]);
    return !!result && assign(draft, target, result, shown);
  }
  const [root = '', ...rest] = target;
  const owner = draft.prototypes.get(root) ?? (rest.at(-2) === 'prototype' ? target.slice(0, -2).join('.') : undefined);
  if (owner === undefined || !draft.bindings.has(root) || accessors.length === 0) return false;
  const receiver = { link: { path: owner.split('.') }, memberOnly: true };
  draft.add({ name: `${owner}.${rest.at(-1)}`, kind: 'accessor', shown, receiver, code: accessors });
  return true;
}

function returnedBy(getter: Node | undefined): Node | null | undefined {
  if (!isFunction(getter)) return undefined;
  if (getter.body.type !== 'BlockStatement') return getter.body;
  const [only] = getter.body.body;
  return only?.type === 'ReturnStatement' ? only.argument : undefined;
}
