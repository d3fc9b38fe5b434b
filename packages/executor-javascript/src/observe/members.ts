import type { Access } from '@confidence-scorer/input-generation';
import type { Callable, Members } from '../realm/kinds.js';
import { readHashMember } from './classes.js';

const { apply } = Reflect;

/** `a.b.[Symbol.iterator]` and `a.b[Symbol.iterator]` both have three parts. */
export const splitName = (name: string): string[] => name.match(/\[[^\]]*\]|[^.[]+/g) ?? [];

export function keyOf(member: string): PropertyKey {
  if (!member.startsWith('[Symbol.')) return member;
  return (Symbol as unknown as Record<string, symbol | undefined>)[member.slice('[Symbol.'.length, -1)] ?? member;
}

export function readMember(owner: unknown, member: string): unknown {
  return member[0] === '#' ? readHashMember(owner, member) : (owner as Members)[keyOf(member)];
}

export function use(owner: unknown, member: string, access: Access, args: unknown[]): unknown {
  if (member === '') return apply(owner as Callable, undefined, args);
  const dot = member[0] === '[' ? -1 : member.indexOf('.');
  if (dot > 0 && !(member in Object(owner)))
    return use(readMember(owner, member.slice(0, dot)), member.slice(dot + 1), access, args);
  if (access === 'set') {
    (owner as Members)[keyOf(member)] = args[0];
    return undefined;
  }
  const value = readMember(owner, member);
  if (access === 'get') return value;
  if (typeof value !== 'function') throw new TypeError(`${member} is not a function`);
  return apply(value, owner, args);
}
