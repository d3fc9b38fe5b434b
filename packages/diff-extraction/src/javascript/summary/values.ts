import type { Class, Node, ObjectExpression } from '@babel/types';
import type { Link, Use } from '../../core/summary.js';
import type { Draft, Slot } from './draft.js';
import { calleeName, isErased, isFunction, keyName, positionOf, unwrap } from './nodes.js';
import { givesClass, givesFunction } from './wrappers.js';

const COMPUTED = /^(Call|Conditional|Logical|Member|Await|TaggedTemplate)Expression$/;

/** A value without the casts and the freezing that leave it what it is. */
export function bareValue(expression: Node): Node {
  const node = unwrap(expression);
  const inner = node.type === 'CallExpression' && /^Object\.(freeze|seal)$/.test(calleeName(node)) && node.arguments[0];
  return inner ? bareValue(inner) : node;
}

/** Records what a name is given: a function, a class, an object with methods, another name, or any other constant. */
export function defineValue(draft: Draft, slot: Slot, expression: Node): void {
  const value = bareValue(expression);
  const link = draft.linkOf(value);
  if (isFunction(value)) {
    const isAccessor = 'kind' in value && /^[gs]et$/.test(value.kind);
    draft.add({ ...slot, kind: isAccessor ? 'accessor' : slot.kind, code: [value] });
  } else if (value.type === 'ClassDeclaration' || value.type === 'ClassExpression') {
    defineClass(draft, slot, value);
  } else if (value.type === 'ObjectExpression') {
    defineObject(draft, slot, value);
  } else if (link && !slot.partOfOwner && !draft.links.has(slot.name) && !draft.isConstant(slot.name)) {
    if (link.from !== undefined || link.path.join('.') !== slot.name) draft.links.set(slot.name, link);
  } else {
    defineComputed(draft, slot, expression);
  }
}

function defineComputed(draft: Draft, slot: Slot, expression: Node): void {
  const value = bareValue(expression);
  const certainty = givesFunction(value, draft.bindings);
  const instanceOf = value.type === 'NewExpression' ? draft.linkOf(value.callee) : undefined;
  // A name that was an alias until now may still hold what it was first given.
  const earlier = draft.links.get(slot.name);
  const kind = slot.kind === 'function' && givesClass(value) ? 'constructor' : slot.kind;

  draft.add({
    ...slot,
    kind: certainty === 'surely' ? kind : 'constant',
    kindIfExported: certainty && kind,
    computed: COMPUTED.test(value.type) || undefined,
    code: [expression],
    uses: earlier && [{ ...earlier, ...positionOf(expression) }],
    bases: instanceOf && [instanceOf],
  });
}

export function propertyOf(node: Node): { key: string; value: Node } | undefined {
  if (node.type !== 'ObjectMethod' && node.type !== 'ObjectProperty') return undefined;
  const key = keyName(node.key, node.computed);
  return key === undefined ? undefined : { key, value: node.type === 'ObjectMethod' ? node : node.value };
}

function holdsFunction(node: Node): boolean {
  const property = propertyOf(node);
  const value = property && bareValue(property.value);
  return isFunction(value) || (value?.type === 'ObjectExpression' && value.properties.some(holdsFunction));
}

/** Lets `api.parse` lead straight to `parse` in `const api = { parse }`. */
function linkProperties(draft: Draft, owner: string, object: ObjectExpression): void {
  for (const { key, value } of object.properties.flatMap((each) => propertyOf(each) ?? [])) {
    const link = draft.linkOf(value);
    if (link) draft.links.set(`${owner}.${key}`, link);
  }
}

function defineObject(draft: Draft, slot: Slot, object: ObjectExpression): void {
  const receiver = { link: { path: slot.name.split('.') } };
  const nested: Use[] = [];
  for (const shown of object.properties.filter(holdsFunction)) {
    const { key, value } = propertyOf(shown) ?? { key: '', value: shown };
    defineValue(draft, { name: `${slot.name}.${key}`, kind: 'static', partOfOwner: true, shown, receiver }, value);
    if (!isFunction(bareValue(value))) nested.push({ path: [...receiver.link.path, key], ...positionOf(shown) });
  }
  linkProperties(draft, slot.name, object);
  draft.add({
    ...slot,
    kind: 'constant',
    code: object.properties.filter((each) => !holdsFunction(each)),
    uses: nested,
  });
}

function defineClass(draft: Draft, slot: Slot, node: Class): void {
  const base = node.superClass ? draft.linkOf(node.superClass) : undefined;
  const bases: Link[] = base ? [base] : [];
  const receiver = { link: { path: slot.name.split('.') }, memberOnly: true, bases };
  const code: Node[] = [...(node.decorators ?? []), ...(node.superClass ? [node.superClass] : [])];
  const fields: string[] = [];
  for (const member of node.body.body.filter((each) => !isErased(each))) {
    const key = 'key' in member ? keyName(member.key, 'computed' in member && member.computed) : undefined;
    const value = isFunction(member) ? member : 'value' in member ? member.value : undefined;
    if (key === undefined || !value) {
      code.push(member);
      continue;
    }
    const isStatic = 'static' in member && member.static;
    const isField = !isStatic && !isFunction(unwrap(value));
    const access = 'accessibility' in member ? member.accessibility : undefined;
    if (isField) fields.push(key);
    if (value !== member && 'decorators' in member) code.push(...(member.decorators ?? []));
    defineValue(
      draft,
      {
        name: `${slot.name}.${key}`,
        kind: isStatic ? 'static' : key === 'constructor' ? 'constructor' : 'method',
        hidden: key.startsWith('#') || access === 'private' || access === 'protected',
        isStatic: Boolean(isStatic),
        partOfOwner: isField || key === 'constructor',
        shown: member,
        receiver,
      },
      value,
    );
  }
  const constructor = node.body.body.find((member) => member.type === 'ClassMethod' && member.kind === 'constructor');
  if (constructor) {
    const uses = fields.map((field) => ({ path: [...receiver.link.path, field], ...positionOf(constructor) }));
    draft.add({ name: `${slot.name}.constructor`, kind: 'constructor', shown: constructor, code: [], uses });
  }
  const traits = { extends: node.superClass ? draft.spell(node.superClass) : '' };
  draft.add({ ...slot, kind: 'constant', code, bases, receiver, traits, typed: node.body.body.filter(isErased) });
}
