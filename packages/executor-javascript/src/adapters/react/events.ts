/** Makes a generated event into one that its element could send. */
import { isObject, type Members } from '../../realm/kinds.js';
import { type Element, elementsIn } from './tree.js';

type Event = Members & { target: Members };

/** What the language and the executor ask of any object. */
const PROBED = /^(then|toJSON|constructor|\$\$typeof)$/;

export function isEvent(value: unknown): value is Event {
  return isObject(value) && 'target' in value && isObject(value.target);
}

/** `onGap` hears of whatever a real event would have had more, or could not have had. */
export function eventFrom(given: Event, element: Element, prop: string, onGap: () => void): object {
  const { props } = element;
  const edits = prop === 'onChange' || prop === 'onInput';
  const isToggle = 'checked' in props || props.type === 'checkbox' || props.type === 'radio';
  const kept = ['name', 'id', 'type', ...(edits && !isToggle ? [] : ['value']), 'checked'];
  const own = Object.fromEntries(kept.flatMap((key) => (props[key] === undefined ? [] : [[key, props[key]]])));
  if (typeof own.value === 'number') own.value = String(own.value);
  if ('checked' in own && (edits || prop === 'onClick')) own.checked = props.type === 'radio' || !own.checked;

  const isImpossible = (key: string): boolean =>
    key === 'value' && !('value' in own) && (isToggle || !canHold(element, String(given.target.value)));
  const watched = (fields: Members): object =>
    new Proxy(fields, {
      get(_fields, key): unknown {
        if (typeof key === 'string' && (key in fields ? isImpossible(key) : !PROBED.test(key))) onGap();
        return fields[key];
      },
    });
  const target = watched({ ...given.target, ...own });
  return watched({ ...given, target, currentTarget: target });
}

function canHold({ props: { children, type } }: Element, text: string): boolean {
  const options = elementsIn(children).filter((child) => 'value' in child.props);
  if (options.length > 0) return options.some((option) => String(option.props.value) === text);
  if (type === 'number' || type === 'range') return /^-?\d+$/.test(text) || (text === '' && type === 'number');
  return !/^(date|time|month|week|color|file)/.test(String(type)) && !/[\r\n]/.test(text);
}
