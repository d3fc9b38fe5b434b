/** Notes what the code reads of a request that is a probe, and which schemas it checks an input against. */
import type { IncomingMessage } from 'node:http';
import type { JsonSchema, Want } from '@confidence-scorer/input-generation';
import { afterInput } from '../observe/scene.js';
import { isObject, type Members } from '../realm/kinds.js';
import { replace, wrap } from '../realm/patching.js';
import { onRelease } from '../realm/reuse.js';

/** A probe's query and body have this key, by which they are known again after being copied. */
export const MARK = '__probe';

const MAX_WANTS = 200;
const NO_FIELD = /^(_|\$|@@|(then|toJSON|constructor|prototype|nodeType|inspect|toPostgres)$)/;
/** Frameworks and common middleware read these of every request. */
const USUAL_HEADER =
  /^(host|origin|referr?er|cookie|connection|upgrade|expect|range|te|pragma|date|forwarded|user-agent|trpc-accept|(content|accept|if|cache|transfer|access-control|sec|x-forwarded|next|x-middleware)(-.*)?|x-(real-ip|request-id|requested-with|http-method-override)|request-id)$/;
const paths = new WeakMap<object, readonly string[]>();
const told = new Set<string>();
let wants: Want[] = [];
let probe: { readonly params: readonly string[] } | undefined;

/** The arguments of the call under test. */
export const called: { args: readonly unknown[] } = { args: [] };

onRelease(() => {
  told.clear();
  wants = [];
  called.args = [];
});

function want(at: readonly string[], describe?: () => JsonSchema | undefined): void {
  const key = `${Boolean(describe)} ${at.join('\0')}`;
  if (told.has(key) || told.size >= MAX_WANTS) return;
  told.add(key);
  const schema = describe?.();
  if (schema || !describe) wants.push({ at, ...(schema && { schema }) });
}

export function takeWants(): Want[] | undefined {
  return wants.length > 0 ? wants.splice(0) : undefined;
}

export function noteRead(part: 'query' | 'headers' | 'cookies', name: unknown): void {
  if (!probe || typeof name !== 'string' || NO_FIELD.test(name)) return;
  if (part !== 'headers') want([part, name]);
  else if (/^[\w-]+$/.test(name) && !USUAL_HEADER.test(name.toLowerCase())) want([part, name.toLowerCase()]);
}

/** A library looks at an object to tell what it is, which says nothing of the fields that it should have. */
function isReadByLibrary(trap: (...args: never[]) => unknown): boolean {
  const { prepareStackTrace, stackTraceLimit } = Error;
  const holder: { stack?: unknown } = {};
  Error.stackTraceLimit = 1;
  Error.prepareStackTrace = (_error, [frame]) => frame?.getFileName() ?? '';
  Error.captureStackTrace(holder, trap);
  const file = String(holder.stack);
  Object.assign(Error, { prepareStackTrace, stackTraceLimit });
  return file.includes('node_modules') || file.startsWith('node:');
}

export function watched<T>(value: T, at: readonly string[]): T {
  if (!probe || !isObject(value) || paths.has(value)) return value;
  const [part] = at;
  const get = (target: Members, key: string | symbol): unknown => {
    const inner = target[key];
    const name = key === Symbol.iterator ? 'Symbol.iterator' : key;
    if (typeof name !== 'string' || NO_FIELD.test(name) || name in Object.prototype) return inner;
    if (part === 'query' || part === 'headers' || part === 'cookies') {
      noteRead(part, name);
      return inner;
    }
    if (Array.isArray(target)) return /^\d+$/.test(name) ? watched(inner, [...at, '0']) : inner;
    if (!isReadByLibrary(get) || (at.length === 1 && /^[a-z]\w+$/.test(name) && name !== 'length')) want([...at, name]);
    return typeof inner === 'object' ? watched(inner, [...at, name]) : inner;
  };
  const proxy = new Proxy(value as Members, { get });
  paths.set(proxy, at);
  return proxy as T;
}

/** Until the input ends. */
function wrapForNow(owner: object, name: string, around: Parameters<typeof wrap>[2]): void {
  const original = (owner as Members)[name];
  wrap(owner, name, around);
  afterInput(() => replace(owner, { [name]: original }));
}

export function startProbe(params: readonly string[]): void {
  probe = { params };
  afterInput(() => (probe = undefined));
  // Whichever parser reads the body, it ends here.
  wrapForNow(JSON, 'parse', (proceed, args) => {
    const parsed = proceed(args);
    if (!isObject(parsed) || (parsed as Members)[MARK] !== 'body') return parsed;
    return watched(parsed, ['body']);
  });
  for (const name of ['get', 'getAll', 'has']) {
    wrapForNow(URLSearchParams.prototype, name, (proceed, args, self) => {
      if (String(self).includes(`${MARK}=query`)) noteRead('query', args[0]);
      return proceed(args);
    });
  }
}

/** What a framework adds to the request is watched as it is read. */
export function watchParts(request: object, parts: readonly string[]): void {
  for (const part of probe ? parts : []) {
    let value = Object.getOwnPropertyDescriptor(request, part)?.value as unknown;
    Object.defineProperty(request, part, {
      configurable: true,
      get: () => watched(value ?? Reflect.get(Object.getPrototypeOf(request) as object, part, request), [part]),
      set: (given: unknown) => (value = given),
    });
  }
}

export function watchNodeRequest(request: IncomingMessage): void {
  watchParts(request, ['headers', 'query', 'cookies']);
}

export function watchHeaders(headers: Pick<Headers, 'get'>, part: 'headers' | 'cookies' = 'headers'): void {
  if (probe) wrap(headers, 'get', (proceed, args) => (noteRead(part, args[0]), proceed(args)));
}

function placeOf(value: unknown): readonly string[] | undefined {
  if (!isObject(value)) return undefined;
  const mark = (value as Members)[MARK];
  if (typeof mark === 'string') return [mark];
  const keys = Object.keys(value);
  const isParams = keys.length > 0 && keys.join() === probe?.params.join();
  return paths.get(value) ?? (isParams ? ['params'] : undefined);
}

/** A schema is about to check the value. `describe` gives its JSON Schema. */
export function noteCheck(value: unknown, describe: () => JsonSchema | undefined): void {
  if (!probe) {
    const position = value === undefined ? -1 : called.args.indexOf(value);
    if (position >= 0 && isObject(value)) want(['args', String(position)], describe);
    return;
  }
  const at = placeOf(value);
  if (at) want(at, describe);
  // One schema may check several parts at once.
  for (const [key, part] of !at && isObject(value) ? Object.entries(value) : []) {
    const inner = placeOf(part);
    if (inner) want(inner, () => (describe()?.properties as Record<string, JsonSchema> | undefined)?.[key]);
  }
  // The mark must not be what a strict schema refuses.
  if (at && isObject(value)) Reflect.deleteProperty(value, MARK);
}
