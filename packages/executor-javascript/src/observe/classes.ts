/** What is known of the classes of the code under test, and which of an instance's members are public. */
import type { Callable } from '../realm/kinds.js';
import { onRelease } from '../realm/reuse.js';

type Reader = (owner: unknown) => unknown;

interface Declaration {
  /** TypeScript's `private` and `protected` members, which are plain properties at run time. */
  readonly restricted: readonly string[];
  readonly hashMembers: ReadonlyMap<string, Reader>;
}

export interface Layout {
  /** Its class and those above it, nearest first. */
  readonly names: readonly string[];
  /** The revision itself declares the class. */
  readonly own: boolean;
  /** Some of its code is the revision's, though perhaps not written as a `class`. */
  readonly hasOwnCode: boolean;
  /** Accessors count, and the constructor does not. */
  readonly hasMethods: boolean;
  readonly hasHashMembers: boolean;
  /** Public getters: those that the revision wrote, and those of installed or built-in classes. */
  readonly getters: readonly string[];
  readonly foreignGetters: readonly string[];
  /** The revision's public methods that take nothing, and whose names say that they give what the object holds. */
  readonly readers: readonly string[];
  isPublic(key: string): boolean;
}

const READER = /^(?:(?:to|as|get)[A-Z]\w*|size|count|total|isEmpty|peek|result)$/;
/** These may use the object up, so they are asked last. */
const LAST_READERS = ['build', 'flush'];

const declarations = new WeakMap<object, Declaration>();
let layouts = new WeakMap<object, Layout>();

// A built-in class may have been patched.
onRelease(() => (layouts = new WeakMap()));

export function declareClass(made: Callable, restricted: string[], readers: [string, Reader][]): void {
  const declaration = { restricted, hashMembers: new Map(readers) };
  declarations.set(made, declaration).set(made.prototype as object, declaration);
}

export const isDeclaredClass = (value: object): boolean => declarations.has(value);

function chainOf(start: object | null): object[] {
  return start && start !== Object.prototype ? [start, ...chainOf(Object.getPrototypeOf(start) as object | null)] : [];
}

export function readHashMember(owner: unknown, name: string): unknown {
  for (const link of chainOf(Object(owner) as object)) {
    const read = declarations.get(link)?.hashMembers.get(name);
    if (read) return read(owner);
  }
  throw new TypeError(`${name} is not a member`);
}

const isInstrumented = (getter: () => unknown): boolean => Function.prototype.toString.call(getter).includes('__cs.');

const takesNothing = (method: unknown): boolean =>
  typeof method === 'function' && method.length === 0 && method.constructor.name !== 'AsyncFunction';

function describe(prototype: object): Layout {
  const chain = chainOf(prototype);
  const declared = chain.flatMap((link) => declarations.get(link) ?? []);
  const restricted = new Set(declared.flatMap((declaration) => declaration.restricted));
  const isPublic = (key: string): boolean => !key.startsWith('_') && !restricted.has(key);
  const getters = chain.flatMap((link) =>
    Object.entries(Object.getOwnPropertyDescriptors(link)).flatMap(([key, { get }]) =>
      get && isPublic(key) ? [{ key, own: declarations.has(link) || isInstrumented(get) }] : [],
    ),
  );
  const keys = (own: boolean): string[] => [...new Set(getters.filter((it) => it.own === own).map(({ key }) => key))];
  const names = chain.flatMap((link) => {
    const name: unknown = (Object.getOwnPropertyDescriptor(link, 'constructor')?.value as Callable | undefined)?.name;
    return typeof name === 'string' && name !== '' ? [name] : [];
  });
  const plainMethods = chain
    .filter((link) => declarations.has(link))
    .flatMap((link) => Object.entries(Object.getOwnPropertyDescriptors(link)))
    .flatMap(([key, { value }]) => (isPublic(key) && takesNothing(value) ? [key] : []));
  const readers = [...new Set(plainMethods.filter((key) => READER.test(key)))].sort();
  const members = chain.flatMap((link) =>
    Reflect.ownKeys(link).flatMap((key) => {
      const { value, get, set } = Object.getOwnPropertyDescriptor(link, key) ?? {};
      const code: unknown = value ?? get ?? set;
      return typeof code === 'function' ? [{ key, code: code as () => unknown }] : [];
    }),
  );
  return {
    names,
    hasOwnCode: declared.length > 0 || members.some(({ code }) => isInstrumented(code)),
    hasMethods: members.some(({ key }) => key !== 'constructor') || declared.some((it) => it.hashMembers.size > 0),
    readers: [...readers, ...LAST_READERS.filter((key) => plainMethods.includes(key))],
    own: declared.length > 0,
    hasHashMembers: declared.some(({ hashMembers }) => hashMembers.size > 0),
    getters: keys(true),
    foreignGetters: keys(false),
    isPublic,
  };
}

export function layoutOf(instance: object): Layout {
  const prototype = (Object.getPrototypeOf(instance) as object | null) ?? Object.prototype;
  let layout = layouts.get(prototype);
  if (!layout) layouts.set(prototype, (layout = describe(prototype)));
  return layout;
}
