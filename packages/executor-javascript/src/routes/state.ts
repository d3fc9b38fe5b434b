/** Puts back what an application keeps in memory, so that each request finds it as it started, as it does the rows. */
import { layoutOf } from '../observe/classes.js';
import { isMap, isObject, isProxy, isSet, type Members } from '../realm/kinds.js';

const MAX_OBJECTS = 2000;
const MAX_KEYS = 500;

type Content = readonly (readonly [unknown, unknown])[];

/** A library's object, such as a pool, looks after its own state. */
export function isData(value: unknown): value is object {
  if (typeof value !== 'object' || value === null || isProxy(value)) return false;
  if (Array.isArray(value) || isMap(value) || isSet(value) || layoutOf(value).own) return true;
  // Schemas, routers and tables are plain objects too, with internal keys.
  return Object.getPrototypeOf(value) === Object.prototype && !Object.keys(value).some((key) => /^[_~$]/.test(key));
}

function contentOf(owner: object): Content {
  if (isMap(owner) || isSet(owner)) return [...owner.entries()];
  if (Array.isArray(owner)) return [...owner.entries()];
  return Object.keys(owner).flatMap((key) => {
    const property = Object.getOwnPropertyDescriptor(owner, key);
    return property?.writable ? [[key, property.value] as const] : [];
  });
}

function putBack(owner: object, content: Content): void {
  if (isMap(owner) || isSet(owner)) owner.clear();
  else if (Array.isArray(owner)) owner.length = 0;
  else for (const [key] of contentOf(owner)) Reflect.deleteProperty(owner, key as string);
  for (const [key, value] of content) {
    if (isMap(owner)) owner.set(key, value);
    else if (isSet(owner)) owner.add(value);
    else (owner as Members)[key as string] = value;
  }
}

/** Gives the function that restores all the data that these values hold. */
export function keepState(roots: readonly unknown[]): () => void {
  const kept = new Map<object, Content>();
  const pending = new Set(roots.filter(isData));
  for (const owner of pending) {
    const content = contentOf(owner);
    if (content.length > MAX_KEYS || kept.size >= MAX_OBJECTS) continue;
    kept.set(owner, content);
    for (const [, value] of content) if (isObject(value) && isData(value)) pending.add(value);
  }
  return () => {
    for (const [owner, content] of kept) {
      const now = contentOf(owner);
      const isSame =
        now.length === content.length &&
        now.every(([key, value], at) => key === content[at]?.[0] && Object.is(value, content[at]?.[1]));
      if (!isSame) putBack(owner, content);
    }
  };
}
