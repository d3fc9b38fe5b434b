/** Finds a prop in what a component rendered, and calls it only as a user could bring about. */
import { isElement, typeName } from '../values/elements.js';
import { isObject, type Members } from '../values/kinds.js';

type Element = Members & { props: Members };

const MAX_VALUES = 5000;
/** What the language and the executor ask of any object. */
const PROBED = /^(then|toJSON|constructor|\$\$typeof)$/;

/** In the order of the source. Elements may also lie in props, and in the plain data that a render prop gives. */
export function elementsIn(root: unknown): Element[] {
  const seen = new Set<unknown>();
  const found: Element[] = [];
  const visit = (value: unknown): void => {
    if (!isObject(value) || seen.has(value) || seen.size >= MAX_VALUES) return;
    seen.add(value);
    if (isElement(value)) found.push(value);
    const holder = isElement(value) ? value.props : value;
    if (!Array.isArray(holder) && Object.getPrototypeOf(holder) !== Object.prototype) return;
    const keys = Array.isArray(holder) ? Object.keys(holder) : Object.keys(holder).sort();
    for (const key of keys) visit(Object.getOwnPropertyDescriptor(holder, key)?.value);
  };
  visit(root);
  return found;
}

/** Undefined where there is no such element, or it is disabled or closed. */
export function findElement(root: unknown, tag: string, ordinal: number, prop: string): Element | undefined {
  const has = ({ type, props }: Element): boolean => typeof props[prop] === 'function' && typeName(type) === tag;
  const element = elementsIn(root).filter(has)[ordinal - 1];
  const { disabled, isDisabled, readOnly, open, isOpen, opened, visible, show } = element?.props ?? {};
  const isShut = [open, isOpen, opened, visible, show].includes(false) && !/^on(Open|Toggle)/.test(prop);
  return isShut || disabled || isDisabled || (readOnly && prop === 'onChange') ? undefined : element;
}

/** Whether the ref is given to an element, so that in a page it would hold something. */
export function isAttached(root: unknown, ref: object): boolean {
  // Reading `ref` as a property warns in newer versions of React.
  const ownRef = (element: Element): unknown => Object.getOwnPropertyDescriptor(element, 'ref')?.value;
  return elementsIn(root).some((element) => ownRef(element) === ref || Object.values(element.props).includes(ref));
}

export function isEvent(value: unknown): value is Members & { target: Members } {
  return isObject(value) && 'target' in value && isObject(value.target);
}

/** The event as the element would send it. `onGap` hears of whatever a real one would have had more. */
export function eventFrom(given: Members & { target: Members }, element: Element, onGap: () => void): object {
  const watched = (fields: Members): object =>
    new Proxy(fields, {
      get(_fields, key): unknown {
        const isImpossible = key === 'value' && !canHold(element, String(fields.value));
        if (isImpossible || (typeof key === 'string' && !(key in fields) && !PROBED.test(key))) onGap();
        return fields[key];
      },
    });
  const named = Object.entries(element.props).filter(([key]) => /^(name|id|type)$/.test(key));
  const target = watched({ ...Object.fromEntries(named), ...given.target });
  return watched({ ...given, target, currentTarget: target });
}

function canHold({ props }: Element, text: string): boolean {
  const options = elementsIn(props.children).filter((child) => 'value' in child.props);
  if (options.length > 0) return options.some((option) => String(option.props.value) === text);
  if (props.type === 'number' || props.type === 'range')
    return /^-?\d+$/.test(text) || (text === '' && props.type === 'number');
  if (props.type === 'radio' || props.type === 'checkbox') return text === String(props.value ?? 'on');
  return !/^(date|time|month|week|color|file)/.test(String(props.type)) && !/[\r\n]/.test(text);
}
