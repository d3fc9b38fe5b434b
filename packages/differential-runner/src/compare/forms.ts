/** The shape of a value, apart from what it holds. */
import { hasTag, isTagged, type Snapshot, type Tagged } from '@confidence-scorer/executor-api';
import type { Mismatch } from './mismatch.js';

/** All numbers have one form: a whole one for a fraction is a slip more often than a design. */
export function formOf(value: Snapshot): string {
  if (!isTagged(value)) return value === null ? 'null' : Array.isArray(value) ? 'list' : typeof value;
  switch (value.$) {
    case 'float':
      return 'number';
    case 'long-text':
      return 'string';
    case 'instance':
      return `instance of ${value.class}`;
    case 'scalar':
      return value.type;
    default:
      return value.$;
  }
}

/** The fields that nothing outside the class reads, and that the head has dropped or given another type. */
export function retypedFields(
  base: Tagged<'instance'>,
  head: Tagged<'instance'>,
  mismatchesOf: (base: Snapshot, head: Snapshot) => readonly Mismatch[],
): string[] {
  return (base.internal ?? []).filter((name) => {
    const [old, now] = [base, head].map(({ entries }) => entries.find(([key]) => key === name)?.[1]);
    return old !== undefined && (now === undefined || mismatchesOf(old, now).some(isRetyped));
  });
}

export const isNothing = (value: Snapshot): boolean => value === null || hasTag(value, 'undefined');

/** Whether two values differ in their type. A missing key or item is data that was lost. */
function isRetyped({ base, head }: Mismatch): boolean {
  if (base === undefined || head === undefined || formOf(base) === formOf(head)) return false;
  // A value where there was none is another state, unless that value is only an empty container.
  const [something, other] = [base, head].filter((value) => !isNothing(value));
  return something === undefined || other !== undefined || isEmpty(something);
}

function isEmpty(value: Snapshot): boolean {
  if (!isTagged(value)) return Array.isArray(value) && value.length === 0;
  if (value.$ === 'set' || value.$ === 'tuple') return value.items.length === 0;
  return (value.$ === 'object' || value.$ === 'map') && value.entries.length === 0;
}
