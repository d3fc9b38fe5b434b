/** What an application's exports show of the memory that a request may write to. */
import type { ModuleView } from '@confidence-scorer/executor-api';
import type { Modules } from '../load/modules.js';
import { isMap, isObject, isProxy, isSet, type Members } from '../realm/kinds.js';
import { isSame, look } from '../run/module-state.js';
import { isData } from './state.js';

const MAX_VIEWS = 12;
/** Private, or a constant by its spelling. */
const NO_STATE = /^_|^[A-Z\d_]+$/;

const isCollection = (value: unknown): boolean => Array.isArray(value) || isMap(value) || isSet(value);

function isStore(value: unknown): boolean {
  if (!isData(value) || Object.isFrozen(value)) return false;
  if (isCollection(value)) return true;
  const parts = Object.values(Object.getOwnPropertyDescriptors(value)).map((part): unknown => part.value);
  return Object.getPrototypeOf(value) === Object.prototype && (parts.length === 0 || parts.some(isCollection));
}

/** By name alone, so that a store can move to another file. A name that two values have is left out. */
function storesOf(modules: Modules): [string, unknown][] {
  const stores = new Map<string, unknown>();
  for (const path of modules.paths.filter((one) => !/\.json$|(^|\/)node_modules\//.test(one))) {
    const exports = modules.find(path)?.module.exports;
    if (!isObject(exports) || isProxy(exports)) continue;
    const members = (isCollection(exports) ? { default: exports } : exports) as Members;
    for (const key of typeof members === 'function' ? [] : Object.keys(members)) {
      const [name, value] = [key === 'default' ? `default of ${path}` : key, read(members, key)];
      if (NO_STATE.test(key) || !isStore(value)) continue;
      stores.set(name, stores.has(name) && stores.get(name) !== value ? undefined : value);
    }
  }
  return [...stores].filter(([, value]) => value !== undefined).sort(([one], [other]) => (one < other ? -1 : 1));
}

function read(members: Members, key: string): unknown {
  try {
    return members[key];
  } catch {
    // A binding that was never initialised.
    return undefined;
  }
}

/** Every input starts from the state as loaded, so that is looked at once. Gives the function that looks again. */
export function watchExports(modules: Modules): (() => ModuleView[]) | undefined {
  const views = storesOf(modules)
    .slice(0, MAX_VIEWS)
    .flatMap(([name, value]) => {
      const before = look({ read: () => value });
      return before === undefined ? [] : [{ name, before, read: () => value }];
    });
  if (views.length === 0) return undefined;
  return () =>
    views.map(({ name, before, read }) => {
      const after = look({ read });
      return after === undefined || isSame(before, after) ? { name, before } : { name, before, after };
    });
}
