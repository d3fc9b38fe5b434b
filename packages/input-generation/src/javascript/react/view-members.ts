/** What can happen to a component after its first render: its effects run, and what it rendered calls it back. */
import type { Member, Parameter, Spec } from '../../spec.js';
import { ts, type TS } from '../compiler.js';
import { parameterListsOf } from '../parameters.js';
import type { Reading } from '../reading.js';
import { BOOLEANS, constants, declared, TEXT } from '../specs.js';
import { descendants, dottedName, isFunction, wordsIn } from '../syntax/nodes.js';
import { type Handler, takesEvent } from './handlers.js';

const MAX_HANDLERS = 24;
const MAX_ALIKE = 6;
const EFFECT = /(^|\.)use\w*Effect$/;
const EFFECTS: Member = { name: '<effects>', access: 'call', parameters: [] };
const CALL: Spec = { kind: 'callbacks' };
const KEYS = constants(
  'Enter',
  'Escape',
  'Tab',
  ' ',
  'ArrowDown',
  'ArrowUp',
  'ArrowLeft',
  'ArrowRight',
  'Backspace',
  'a',
);

/** `<effects>`, and `<button 2>.onClick` for that prop of the second button that has it. */
export function viewMembers(reading: Reading): Member[] {
  const { implementation, owner, path } = reading.target;
  if (!implementation || owner || !/^([A-Z]|use[A-Z]|default$)/.test(path.at(-1) ?? '')) return [];
  const calls = descendants(implementation, ts.isCallExpression);
  const hasEffects = calls.some(({ expression }) => EFFECT.test(dottedName(expression) ?? ''));
  const groups = new Map<string, Handler[]>();
  for (const handler of reading.handlers) {
    const key = `${handler.tag} ${handler.prop}`;
    groups.set(key, [...(groups.get(key) ?? []), handler]);
  }
  const handlers = [...groups.values()].flatMap((alike) => membersFor(reading, alike));
  return [
    ...(hasEffects ? [EFFECTS] : []),
    ...handlers.sort((a, b) => Number(b.prepares ?? false) - Number(a.prepares ?? false)).slice(0, MAX_HANDLERS),
  ];
}

/** Which element is which shows only in a render, so one list of parameters has to suit them all. */
function membersFor(reading: Reading, alike: readonly Handler[]): Member[] {
  const lists = alike.map((handler) => parametersOf(reading, handler)).sort((a, b) => b.length - a.length);
  const [first] = alike;
  const [parameters = []] = lists;
  const specOf = (parameter: Parameter | undefined) => JSON.stringify(parameter?.spec);
  const suitsAll = lists.every((list) => list.every((one, index) => specOf(one) === specOf(parameters[index])));
  if (!first || !suitsAll) return [];
  const count = Math.min(MAX_ALIKE, first.siblings + Number(alike.some(({ repeats }) => repeats)));
  const prepares = alike.some(({ changed }) => changed);
  return Array.from({ length: count }, (_, index) => ({
    name: `<${first.tag} ${index + 1}>.${first.prop}`,
    access: 'call',
    parameters,
    ...(prepares && { prepares }),
  }));
}

function parametersOf(reading: Reading, handler: Handler): readonly Parameter[] {
  const { node } = handler;
  if (!isFunction(node)) {
    const { checker } = reading;
    const type = ts.isTypeNode(node)
      ? checker.getTypeFromTypeNode(node)
      : checker.getBaseTypeOfLiteralType(checker.getTypeAtLocation(node));
    return [
      declared(
        'value',
        reading.definitions.aside(() => reading.typeSpec(type)),
      ),
    ];
  }
  const event = takesEvent(handler) && declared('event', eventSpec(reading.target.file));
  if (event && node.parameters.length <= 1) return [event];
  const [own = []] = reading.definitions.aside(() => parameterListsOf(reading, node));
  return event ? [event, ...own.slice(1)] : own;
}

/** The executor drops an input on which the code asks the event for anything else. */
function eventSpec(file: TS.SourceFile): Spec {
  const mentioned = (fields: Record<string, Spec>) =>
    Object.fromEntries(Object.entries(fields).filter(([name]) => wordsIn(file).has(name)));
  const target: Spec = { kind: 'records', fields: mentioned({ value: TEXT, checked: BOOLEANS }) };
  const keys = { key: KEYS, shiftKey: BOOLEANS, ctrlKey: BOOLEANS, metaKey: BOOLEANS, altKey: BOOLEANS };
  return {
    kind: 'records',
    fields: { target, ...mentioned({ ...keys, preventDefault: CALL, stopPropagation: CALL }) },
  };
}
