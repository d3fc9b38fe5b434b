/** Finds things in what a component rendered. */
import { isObject, type Members } from '../../realm/kinds.js';
import { isElement, typeName } from './elements.js';

export type Element = Members & { props: Members };

const MAX_VALUES = 5000;

/** In the order of the source. Elements may also lie in props, and in the plain data that a render prop gives. */
function objectsIn(root: unknown): object[] {
  const seen = new Set<object>();
  const visit = (value: unknown): void => {
    if (!isObject(value) || seen.has(value) || seen.size >= MAX_VALUES) return;
    seen.add(value);
    const holder = isElement(value) ? value.props : value;
    if (!Array.isArray(holder) && Object.getPrototypeOf(holder) !== Object.prototype) return;
    const keys = Array.isArray(holder) ? Object.keys(holder) : Object.keys(holder).sort();
    for (const key of keys) visit(Object.getOwnPropertyDescriptor(holder, key)?.value);
  };
  visit(root);
  return [...seen];
}

export function elementsIn(root: unknown): Element[] {
  return objectsIn(root).filter(isElement);
}

/** Undefined where there is no such element, or a user could not get at it. */
export function findElement(root: unknown, tag: string, ordinal: number, prop: string): Element | undefined {
  const all = elementsIn(root);
  const element = all.filter(({ type, props }) => typeof props[prop] === 'function' && typeName(type) === tag)[
    ordinal - 1
  ];
  if (!element || (element.props.readOnly && prop === 'onChange')) return undefined;
  const hides = (outer: Element): boolean =>
    outer === element ? !/^on(Open|Toggle)/.test(prop) : elementsIn(outer.props).includes(element);
  return all.some((outer) => isShut(outer) && hides(outer)) ? undefined : element;
}

function isShut({ props: { disabled, isDisabled, hidden, open, isOpen, opened, visible, show } }: Element): boolean {
  return Boolean(disabled || isDisabled || hidden) || [open, isOpen, opened, visible, show].includes(false);
}

/** Whether a page might fill the ref: it is given to an element or to the hook's caller, or some element has a function for one. */
export function mayBeAttached(root: unknown, ref: object): boolean {
  // Reading `ref` as a property warns in newer versions of React.
  const refOf = (element: Element): unknown =>
    Object.getOwnPropertyDescriptor(element, 'ref')?.value ??
    Object.getOwnPropertyDescriptor(element.props, 'ref')?.value;
  const takes = (element: Element): boolean => refOf(element) === ref || typeof refOf(element) === 'function';
  return objectsIn(root).some((value) => value === ref || (isElement(value) && takes(value)));
}
