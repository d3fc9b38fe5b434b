/**
 * How often an effect runs follows from which values keep their identity, which memoising rightly changes. So what a
 * mounted component does twice counts once, unless one call of a handler does it twice.
 */
import { scene } from '../../observe/scene.js';

const repetitions = new WeakMap<object, number>();

export function countingRepeats<T>(handle: () => T): T {
  const [calls, effects] = [scene.calls.length, scene.effects.length];
  try {
    return handle();
  } finally {
    const counts = new Map<string, number>();
    for (const record of [...scene.calls.slice(calls), ...scene.effects.slice(effects)]) {
      const key = JSON.stringify(record);
      repetitions.set(record, counts.get(key) ?? 0);
      counts.set(key, (counts.get(key) ?? 0) + 1);
    }
  }
}

export function dropRepeats(): void {
  const once = <T extends object>(records: readonly T[]): T[] => [
    ...new Map(records.map((record) => [`${repetitions.get(record) ?? 0} ${JSON.stringify(record)}`, record])).values(),
  ];
  scene.calls = once(scene.calls);
  scene.effects = once(scene.effects);
}
