/** Which mutable parts a result has in common with the arguments, and with earlier results. */
import type { Outcome, Share } from '@confidence-scorer/executor-api';
import { isMap, isProxy, isSet } from '../realm/kinds.js';
import { layoutOf } from './classes.js';
import { standIns } from './given.js';

const MAX_PARTS = 400;
const MAX_SHARES = 64;

interface Part {
  readonly value: object;
  readonly parent?: Part;
  readonly key?: string | number;
}

const isLookable = (value: unknown): value is object =>
  typeof value === 'object' && value !== null && !isProxy(value) && !standIns.has(value);

function isContainer(value: object): boolean {
  return Array.isArray(value) || isMap(value) || isSet(value) || !layoutOf(value).hasMethods;
}

/** An object with methods may be immutable by design, as a date or an amount of money mostly is. */
const isMutable = (value: object): boolean => isContainer(value) && !Object.isFrozen(value);

/** Runs none of the value's own code. */
function* insideOf(value: object): Generator<[string | number, unknown]> {
  if (isMap(value) || isSet(value)) {
    let place = 0;
    const items = isMap(value) ? Map.prototype.values.call(value) : Set.prototype.values.call(value);
    for (const item of items) yield [place++, item];
  } else if (Array.isArray(value)) {
    for (let index = 0; index < value.length; index++) yield [index, value[index]];
  } else {
    const layout = layoutOf(value);
    if (layout.hasMethods && !layout.own) return;
    for (const key of Object.keys(value)) {
      if (!layout.own || layout.isPublic(key)) yield [key, Object.getOwnPropertyDescriptor(value, key)?.value];
    }
  }
}

/** The outermost first. It does not go inside a part that `stop` picks. */
function partsOf(root: unknown, stop?: (part: Part) => boolean): Part[] {
  if (!isLookable(root)) return [];
  const parts: Part[] = [{ value: root }];
  const seen = new Set([root]);
  let room = MAX_PARTS;
  for (const parent of parts) {
    if (stop?.(parent)) continue;
    for (const [key, value] of insideOf(parent.value)) {
      if (--room < 0) break;
      if (!isLookable(value) || seen.has(value)) continue;
      seen.add(value);
      parts.push({ value, parent, key });
    }
  }
  return parts;
}

function pathOf({ parent, key }: Part): string {
  if (!parent) return '';
  return pathOf(parent) + (/^[A-Za-z_$][\w$]*$/.test(String(key)) ? `.${key}` : `[${JSON.stringify(key)}]`);
}

export function sharingOf(...given: Parameters<typeof findSharing>): ReturnType<typeof findSharing> {
  try {
    return findSharing(...given);
  } catch {
    // A value that refuses to be looked into, as its snapshot says.
    return {};
  }
}

function findSharing(
  result: unknown,
  receiver: unknown,
  args: readonly unknown[],
  earlierResults: readonly unknown[],
): Pick<Outcome, 'shares' | 'reused'> {
  if (!isLookable(result) || result === receiver) return {};
  const owners = new Map<object, Omit<Share, 'path'>>();
  [receiver, ...args].forEach((root, place) => {
    const parts = partsOf(root);
    const holdsMutable = parts.some(({ value, parent }) => parent && isMutable(value));
    for (const { value, parent } of parts) {
      if (isMutable(value)) owners.set(value, { argument: place - 1, nested: parent !== undefined || holdsMutable });
    }
  });
  const handedOut = new Set(earlierResults.flatMap((earlier) => partsOf(earlier).map(({ value }) => value)));
  if (owners.size + handedOut.size === 0) return {};

  const parts = partsOf(result, ({ value }) => owners.has(value));
  const shares = parts
    .filter(({ value }) => owners.has(value))
    .slice(0, MAX_SHARES)
    .map((part) => ({ path: pathOf(part), ...owners.get(part.value) }) as Share);
  const reused = parts.some(({ value }) => handedOut.has(value) && isMutable(value));
  return { ...(shares.length > 0 && { shares }), ...(reused && { reused }) };
}
