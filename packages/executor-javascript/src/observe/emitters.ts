/** The event emitters that an input builds. What they emit is an effect, and what listens to them is their state. */
import type { EventEmitter } from 'node:events';
import { EMIT, type Snapshot } from '@confidence-scorer/executor-api';
import { asExecutor } from '../realm/intrinsics.js';
import { type Callable, isObject } from '../realm/kinds.js';
import { builtin } from '../realm/patching.js';
import { watchedEmitters } from './given.js';
import { recordCall } from './scene.js';
import { snapshot } from './snapshot.js';

/** A subclass may listen to itself as it likes, so only plain ones are kept. */
let plain: EventEmitter[] = [];

export function watchIfEmitter<T>(value: T): T {
  // A stream's events follow its buffers, and not only the code.
  if (!isObject(value) || !('_events' in value) || 'pipe' in value || watchedEmitters.has(value)) return value;
  const { EventEmitter } = builtin('events');
  if (!(value instanceof EventEmitter)) return value;
  watchedEmitters.add(value);
  if (Object.getPrototypeOf(value) === EventEmitter.prototype) plain.push(value);
  const proceed = value.emit as Callable;
  function emit(this: unknown, ...args: unknown[]): unknown {
    if (typeof args[0] === 'string' && !/^(new|remove)Listener$/.test(args[0])) {
      asExecutor(() => {
        const given = args.slice(0, args.findLastIndex((it) => it !== undefined) + 1);
        recordCall({ name: EMIT, role: 'effect', args: given.map((it) => snapshot(it)) });
      });
    }
    return Reflect.apply(proceed, this, args);
  }
  Reflect.defineProperty(value, 'emit', { value: emit, writable: true, configurable: true });
  return value;
}

/** Not how many listen to each event: two listeners may rightly become one. */
export function takeListeners(): Snapshot[] {
  if (plain.length === 0) return [];
  const events = plain.map((emitter): Snapshot => ({ $: 'set', items: emitter.eventNames().map(String).sort() }));
  plain = [];
  return events;
}
