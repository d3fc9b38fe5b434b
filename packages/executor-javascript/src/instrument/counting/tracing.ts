/** The operands that the search steers by. Nothing here runs the code under test. */
import type { Comparison, Operand } from '@confidence-scorer/input-generation';
import { isMap, isProxy, isRegExp, isSet } from '../../realm/kinds.js';
import { siteOf } from './counters.js';

const MAX_COMPARISONS = 256;
const MAX_PER_SITE = 4;
/** A loop over keys may stop at any of them, so keys that an object lacks have more room. */
const MAX_WITH_MISSING_KEYS = 12;
const MAX_MEMBERS = 32;
const MAX_TEXT = 512;

type Tail<T> = T extends readonly [number, ...infer Rest] ? Rest : never;

export const tracing = { on: false };
let comparisons: Comparison[] = [];
const perSite = new Map<number, number>();

export function startTracing(): void {
  tracing.on = true;
  comparisons = [];
  perSite.clear();
}

export function finishTracing(): Comparison[] {
  tracing.on = false;
  return comparisons;
}

const hasRoom = (slot: number, most = MAX_PER_SITE): boolean =>
  comparisons.length < MAX_COMPARISONS && (perSite.get(slot) ?? 0) < most;

function note(slot: number, ...comparison: Tail<Comparison>): void {
  perSite.set(slot, (perSite.get(slot) ?? 0) + 1);
  comparisons.push([siteOf(slot), ...comparison] as Comparison);
}

const isText = (value: unknown): value is string => typeof value === 'string' && value.length <= MAX_TEXT;

function operandOf(value: unknown): Operand | undefined {
  if (value === null || typeof value === 'boolean' || isText(value)) return value;
  const number = typeof value === 'bigint' ? Number(value) : value;
  return Number.isFinite(number) ? (number as number) : undefined;
}

export function traceOperands(slot: number, op: '==' | '<' | '<=' | '>' | '>=', a: unknown, b: unknown): void {
  const [left, right] = [operandOf(a), operandOf(b)];
  if (left !== undefined && right !== undefined && hasRoom(slot)) note(slot, op, left, right);
}

export function traceParse(slot: number, format: 'json' | 'url' | 'date' | 'integer' | 'float', text: unknown): void {
  if (isText(text) && hasRoom(slot)) note(slot, 'parses', text, format);
}

function membersOf(container: object, method: string): Iterable<unknown> {
  if (isMap(container)) return Map.prototype.keys.call(container);
  if (isSet(container)) return Set.prototype.values.call(container);
  if (Array.isArray(container) || ArrayBuffer.isView(container)) {
    return /ndexOf|includes/.test(method) ? Array.prototype.values.call(container) : [];
  }
  return method.startsWith('has') ? Object.keys(container) : [];
}

function isTable(container: object, method: string): boolean {
  return isMap(container) || (method.startsWith('has') && Object.getPrototypeOf(container) === Object.prototype);
}

function lacksKey(container: unknown, method: string, key: unknown): boolean {
  if (typeof key !== 'string' || typeof container !== 'object' || container === null) return false;
  if (isProxy(container) || !isTable(container, method)) return false;
  return isMap(container) ? !Map.prototype.has.call(container, key) : !Object.hasOwn(container, key);
}

function traceLookUp(slot: number, method: string, part: unknown, container: object): void {
  const key = operandOf(part);
  if (key === undefined || isProxy(container)) return;
  const among: Operand[] = [];
  let seen = 0;
  for (const member of membersOf(container, method)) {
    const operand = operandOf(member);
    if (operand !== undefined) among.push(operand);
    if (++seen === MAX_MEMBERS) break;
  }
  if (among.length > 0 || (seen === 0 && isTable(container, method))) note(slot, 'in', key, among);
}

/** `subject.method(part)`, where `has` also stands for `subject[part]` and `part in subject`. */
export function traceSearch(slot: number, method: string, part: unknown, subject: unknown): void {
  if (!hasRoom(slot) && !(hasRoom(slot, MAX_WITH_MISSING_KEYS) && lacksKey(subject, method, part))) return;
  if (isRegExp(subject)) {
    if (isText(part)) note(slot, 'matches', part, subject.source);
  } else if (typeof subject === 'object' && subject !== null) {
    traceLookUp(slot, method, part, subject);
  } else if (isText(subject) && isRegExp(part)) {
    note(slot, 'matches', subject, part.source);
  } else if (isText(subject) && isText(part) && method !== 'has') {
    const isOwnKind = method === 'startsWith' || method === 'endsWith' || method === 'split';
    note(slot, isOwnKind ? method : 'includes', subject, part);
  }
}
