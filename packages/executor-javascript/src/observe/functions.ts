/** How functions show, alone and as the methods of a plain object. */
import type { Snapshot } from '@confidence-scorer/executor-api';
import type { Callable } from '../realm/kinds.js';
import { isDeclaredClass } from './classes.js';
import { standIns } from './given.js';

/** An object with methods of its own is an instance by another spelling, and keeps its private state under symbols. */
export function publicKeys(value: object): (string | symbol)[] {
  const names = Object.keys(value);
  const allSymbols = Object.getOwnPropertySymbols(value);
  if (allSymbols.length === 0) return names;
  const symbols = allSymbols.filter((key) => Object.prototype.propertyIsEnumerable.call(value, key));
  const isMethod = (name: string): boolean => {
    const member: unknown = Object.getOwnPropertyDescriptor(value, name)?.value;
    return typeof member === 'function' && !standIns.has(member);
  };
  return names.some(isMethod) ? names : [...names, ...symbols];
}

export function functionSnapshot(value: Callable): Snapshot {
  const standIn = standIns.get(value);
  if (standIn) return { $: 'stand-in', name: standIn.name };
  const isClass = isDeclaredClass(value) || Object.getOwnPropertyDescriptor(value, 'prototype')?.writable === false;
  if (isClass && typeof value.name === 'string') return { $: 'named', name: value.name };
  return { $: 'function', arity: Number.isInteger(value.length) ? value.length : 0 };
}
