/**
 * Makes one stand-in suit `res.status(404).json(body)` and the same in two statements: the method returns its receiver,
 * which takes on the members of what it returned. A chain that both versions write alike keeps an object for each step,
 * since their answers can then follow from all the arguments on the way.
 */
import { isUnknown } from '../model/anything.js';
import type { CallbackSpec, CollaboratorSpec, Spec } from '../spec.js';

type Members = CollaboratorSpec['members'];
type Pair<Part> = readonly [Part, Part];

/** Stand-ins inside more answers than this are not built. */
const MAX_NESTED_OBJECTS = 2;

/** Both versions' guesses at one value. */
export function withChainsJoined(base: Spec, head: Spec, nesting = 0): Pair<Spec> {
  if (base.kind === 'one_of') return within(base, (option) => withChainsJoined(option, head, nesting), head);
  if (head.kind === 'one_of') {
    const joined = (option: Spec) => swapped(withChainsJoined(base, option, nesting));
    return swapped(within(head, joined, base));
  }
  if (base.kind === 'callbacks' && head.kind === 'callbacks') {
    if (typeof base.returns !== 'object') return [base, head];
    const theirs = typeof head.returns === 'object' ? head.returns : undefined;
    const [old, present] = withChainsJoined(base.returns, theirs ?? base.returns, nesting + 1);
    return [{ ...base, returns: old }, theirs ? { ...head, returns: present } : head];
  }
  if (base.kind === 'lists' && head.kind === 'lists') {
    const [old, present] = withChainsJoined(base.elements, head.elements, nesting);
    return [
      { ...base, elements: old },
      { ...head, elements: present },
    ];
  }
  if (base.kind === 'records' && head.kind === 'records') {
    const [old, present] = fieldByField([base.fields, head.fields], nesting);
    return [
      { ...base, fields: old },
      { ...head, fields: present },
    ];
  }
  if (base.kind !== 'collaborators') return [base, head];
  // The head may hand the object to code that its guess does not follow.
  const members = linked([base.members, head.kind === 'collaborators' ? head.members : {}], nesting);
  const [old, present] = fieldByField(members, nesting);
  return [{ ...base, members: old }, head.kind === 'collaborators' ? { ...head, members: present } : head];
}

function swapped<Part>([one, other]: Pair<Part>): Pair<Part> {
  return [other, one];
}

/** Of a union, only its object is chained on. */
function within(union: Spec & { kind: 'one_of' }, join: (option: Spec) => Pair<Spec>, other: Spec): Pair<Spec> {
  const object = objectIn(union);
  if (!object) return [union, other];
  const [own, theirs] = join(object);
  return [{ ...union, options: union.options.map((option) => (option === object ? own : option)) }, theirs];
}

function fieldByField([base, head]: Pair<Members>, nesting: number): Pair<Members> {
  const [old, present] = [new Map(Object.entries(base)), new Map(Object.entries(head))];
  for (const [name, field] of old) {
    const [own, theirs] = withChainsJoined(field, present.get(name) ?? field, nesting);
    old.set(name, own);
    if (present.has(name)) present.set(name, theirs);
  }
  return [Object.fromEntries(old), Object.fromEntries(present)];
}

function linked(pair: Pair<Members>, nesting: number): Pair<Members> {
  for (const [own, other] of [pair, swapped(pair)]) {
    const link = Object.keys(own).find((name) => returnsReceiver(name, own, other, nesting));
    if (link !== undefined) return linked([withLink(pair[0], link), withLink(pair[1], link)], nesting);
  }
  return pair;
}

function returnsReceiver(name: string, own: Members, other: Members, nesting: number): boolean {
  const [method, theirs] = [methodOf(own, name), methodOf(other, name)];
  if (!method || method.returns === 'self' || method.async) return false;
  if (method.role === 'link' || theirs?.returns === 'self') return true;
  const length = chainLength(method);
  if (nesting > 0 && length > 0 && nesting + length > MAX_NESTED_OBJECTS) return true;
  const [next, theirNext] = [chainedOn(method), chainedOn(theirs)];
  const isCalledApart = (member: string) => methodOf(other, member) && !methodOf(theirNext, member);
  return Object.keys(next).some((member) => methodOf(next, member) && isCalledApart(member));
}

function withLink(members: Members, name: string): Members {
  const method = methodOf(members, name);
  if (!method || method.returns === 'self') return members;
  const own = new Map(Object.entries(members));
  // What is chained on a second call of it belongs to the receiver too.
  for (const [member, spec] of Object.entries(withLink(chainedOn(method), name))) {
    own.set(member, fullest(own.get(member), spec));
  }
  return Object.fromEntries(own.set(name, { ...method, returns: 'self', role: 'link' }));
}

/** One spec for a member that was used in two places. */
function fullest(one: Spec | undefined, other: Spec): Spec {
  if (!one || isUnknown(one)) return other;
  if (one.kind === 'collaborators' && other.kind === 'collaborators') {
    const members = new Map(Object.entries(one.members));
    for (const [name, spec] of Object.entries(other.members)) members.set(name, fullest(members.get(name), spec));
    return { ...one, members: Object.fromEntries(members) };
  }
  if (one.kind !== 'callbacks' || other.kind !== 'callbacks' || other.returns === undefined) return one;
  if (one.returns === undefined) return other;
  // The answer that was set aside is taken apart in its turn.
  if (one.returns === 'self') return other.returns === 'self' ? one : { ...other, role: 'link' };
  if (other.returns === 'self') return { ...one, role: 'link' };
  return { ...other, ...one, returns: fullest(one.returns, other.returns) };
}

function methodOf(members: Members, name: string): CallbackSpec | undefined {
  const member = Object.hasOwn(members, name) ? members[name] : undefined;
  return member?.kind === 'callbacks' ? member : undefined;
}

function objectIn(spec: Spec): CollaboratorSpec | undefined {
  return (spec.kind === 'one_of' ? spec.options : [spec]).find((option) => option.kind === 'collaborators');
}

/** The members that are used on what the method returns. An answer that is awaited, or may be missing, is no receiver. */
function chainedOn(method: CallbackSpec | undefined): Members {
  const returns = method?.async ? undefined : method?.returns;
  return typeof returns === 'object' && returns.kind === 'collaborators' ? returns.members : {};
}

/** How many objects with methods it leads through. */
function chainLength(method: CallbackSpec | undefined): number {
  const next = chainedOn(method);
  return Math.max(0, ...Object.keys(next).map((name) => 1 + chainLength(methodOf(next, name))));
}
