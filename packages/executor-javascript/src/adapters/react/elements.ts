/** JSX, by what it would render rather than by how one library stores it. */
import type { Snapshot } from '@confidence-scorer/executor-api';
import type { Walker } from '../../observe/walker.js';
import { type Callable, isObject, type Members } from '../../realm/kinds.js';

const made = new WeakSet<object>();

/** A JSX runtime that notes what it returns, since not every library brands its elements. */
export function markingRuntime(specifier: string, exports: object): object | undefined {
  if (!specifier.endsWith('/jsx-runtime')) return undefined;
  const { jsx, jsxs } = exports as Record<string, Callable>;
  const marking =
    (make?: Callable): Callable =>
    (...args) => {
      const element = make?.(...args);
      if (isObject(element)) made.add(element);
      return element;
    };
  return { ...exports, jsx: marking(jsx), jsxs: marking(jsxs) };
}

export function isElement(value: unknown): value is Members & { props: Members } {
  if (!isObject(value) || !('props' in value && 'type' in value) || !isObject(value.props)) return false;
  // React brands its elements with a symbol, and Preact with a constructor that is undefined.
  return made.has(value) || '$$typeof' in value || (Object.hasOwn(value, 'constructor') && !value.constructor);
}

export function typeName(type: unknown): string {
  if (typeof type === 'symbol') return /fragment/i.test(String(type)) ? 'Fragment' : (type.description ?? '');
  if (!isObject(type)) return String(type);
  const { displayName, name, render, type: inner } = type as Members;
  return String(displayName ?? name ?? ((render ?? inner) ? typeName(render ?? inner) : 'Component'));
}

function flatten(child: unknown, children: unknown[]): unknown[] {
  if (Array.isArray(child)) {
    for (const item of child) flatten(item, children);
  } else if (isElement(child) && typeName(child.type) === 'Fragment') {
    flatten(child.props.children, children);
  } else if (typeof child === 'string' || typeof child === 'number' || typeof child === 'bigint') {
    const text = (typeof children.at(-1) === 'string' ? (children.pop() as string) : '') + String(child);
    if (text !== '') children.push(text);
  } else if (child !== null && child !== undefined && typeof child !== 'boolean') {
    children.push(child);
  }
  return children;
}

export function elementSnapshot(value: Members, walk: Walker): Snapshot | undefined {
  if (!isElement(value)) return undefined;
  const { type, props } = value;
  const name = typeName(type);
  const children = flatten(props.children, []);
  if (name === 'Fragment' && children.length === 1) return walk.value(children[0]);
  const keys = Object.keys(props).filter((key) => key !== 'children' && props[key] !== undefined);
  return { $: 'element', type: name, entries: walk.fields(props, keys.sort()), children: walk.list(children) };
}
