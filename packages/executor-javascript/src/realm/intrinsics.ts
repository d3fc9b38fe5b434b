/**
 * Code may patch the language's own objects. What its modules patch as they load is in force while it runs and lifted
 * while the executor does; what one input patches is undone before the next.
 */
import { onRelease } from './reuse.js';

type Table = Map<PropertyKey, PropertyDescriptor>;

interface Patch {
  readonly owner: object;
  readonly key: PropertyKey;
  readonly original: PropertyDescriptor | undefined;
  readonly patched: PropertyDescriptor | undefined;
}

const { apply, defineProperty, deleteProperty, getOwnPropertyDescriptor, ownKeys } = Reflect;
const { get: lookUp } = Map.prototype;
const { is } = Object;
const GLOBALS =
  'Object Array String Number Boolean Function Symbol BigInt Map Set WeakMap WeakSet Date RegExp Promise Error JSON Math Reflect'.split(
    ' ',
  );

let tables: { readonly owner: object; readonly keys: PropertyKey[]; readonly table: Table }[] = [];
let patches: Patch[] = [];
let loadPatches: Patch[] = [];
let patchesInForce = false;
let mayBePatched = false;

onRelease(() => {
  loadPatches = patches = [];
  mayBePatched = false;
});

export function rememberIntrinsics(): void {
  const named = GLOBALS.map((name) => Reflect.get(globalThis, name) as { prototype?: object });
  const owners = [globalThis, ...named, ...named.flatMap(({ prototype }) => (prototype ? [prototype] : []))];
  tables = owners.map((owner) => {
    const keys = owner === globalThis ? GLOBALS : ownKeys(owner).filter((key) => key !== 'stackTraceLimit');
    return { owner, keys, table: new Map(keys.map((key) => [key, getOwnPropertyDescriptor(owner, key) ?? {}])) };
  });
}

// What follows runs while anything may be patched, and so keeps to syntax and to the functions kept above.

function findPatches(): Patch[] {
  const found: Patch[] = [];
  for (let index = 0; index < tables.length; index++) {
    const { owner, keys, table } = tables[index] as (typeof tables)[number];
    const check = (key: PropertyKey, original: PropertyDescriptor | undefined): void => {
      const patched = getOwnPropertyDescriptor(owner, key);
      const same = original && patched && is(original.value, patched.value) && original.get === patched.get;
      if (!same && key !== 'stackTraceLimit') found[found.length] = { owner, key, original, patched };
    };
    const originalOf = (key: PropertyKey): PropertyDescriptor | undefined => apply(lookUp, table, [key]);
    for (let at = 0; at < keys.length; at++) check(keys[at] as PropertyKey, originalOf(keys[at] as PropertyKey));
    const present = owner === globalThis ? [] : ownKeys(owner);
    for (let at = 0; at < present.length; at++) {
      if (!originalOf(present[at] as PropertyKey)) check(present[at] as PropertyKey, undefined);
    }
  }
  return found;
}

function put(list: readonly Patch[], version: 'original' | 'patched'): void {
  for (let index = 0; index < list.length; index++) {
    const patch = list[index] as Patch;
    const descriptor = patch[version];
    if (descriptor) defineProperty(patch.owner, patch.key, descriptor);
    else deleteProperty(patch.owner, patch.key);
  }
}

/** Returns whether they were in force. */
export function usePatched(wanted: boolean): boolean {
  const before = patchesInForce;
  patchesInForce = wanted;
  if (wanted === before) return before;
  if (mayBePatched && !wanted) adoptPatches();
  else if (patches.length > 0) put(patches, wanted ? 'patched' : 'original');
  return before;
}

/** Takes note of everything that is patched now, and lifts it. */
function adoptPatches(): void {
  patches = findPatches();
  put(patches, 'original');
}

function using<T>(patched: boolean, action: () => T): T {
  const before = usePatched(patched);
  try {
    return action();
  } finally {
    usePatched(before);
  }
}

export const asCode = <T>(action: () => T): T => using(true, action);
export const asExecutor = <T>(action: () => T): T => using(false, action);

/** Looking for patches costs more than most calls, so the code says when it is about to make one. */
export function expectPatch(): void {
  mayBePatched = true;
}

/** What is patched by now stays so for every input. */
export function keepPatches(): void {
  // A method that was only added is in nobody's way, and swapping it for each call would slow the whole realm.
  const isHarmless = ({ original, key, owner }: Patch): boolean =>
    !original && key !== 'toJSON' && owner !== Object.prototype;
  put(patches.filter(isHarmless), 'patched');
  loadPatches = patches = patches.filter((patch) => !isHarmless(patch));
  mayBePatched = false;
  rememberIntrinsics();
}

const BLANK = {};

export function undoPatches(): void {
  // A key such as `__proto__` can pollute every object with no assignment that names a prototype.
  for (const key in BLANK) deleteProperty(Object.prototype, key);
  if (!mayBePatched) return;
  mayBePatched = false;
  patches = loadPatches;
}
