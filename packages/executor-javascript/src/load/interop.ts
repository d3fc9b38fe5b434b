/** What ES modules have and CommonJS lacks. */
import { isObject, type Members } from '../realm/kinds.js';
import { builtin } from '../realm/patching.js';
import { dualExports } from './packages.js';

/** The exports of the bundle's own ES modules. */
export const moduleExports = new WeakSet<object>();

export function forwardExports(from: unknown, to: object): void {
  for (const key of isObject(from) ? Object.getOwnPropertyNames(from) : []) {
    if (key === 'default' || Object.hasOwn(to, key)) continue;
    const enumerable = Object.prototype.propertyIsEnumerable.call(from, key);
    Reflect.defineProperty(to, key, { get: () => (from as Members)[key], enumerable });
  }
}

/** Node gives all of a CommonJS module as its default export, where bundlers heed `__esModule`. */
export function namespaceOf(exports: unknown, followsNode: boolean): unknown {
  if (!isObject(exports)) return { default: exports };
  if (moduleExports.has(exports) || builtin('util').types.isModuleNamespaceObject(exports)) return exports;
  if ((exports as Members).__esModule && (!followsNode || dualExports.has(exports))) return exports;
  const namespace = Object.create(exports, { default: { value: exports, enumerable: true } }) as object;
  forwardExports(exports, namespace);
  return namespace;
}

export function importMeta(filename: string, require: NodeJS.Require): object {
  const { pathToFileURL } = builtin('url');
  const url = pathToFileURL(filename).href;
  const resolve = (specifier: string): string => {
    if (builtin('module').isBuiltin(specifier)) return specifier.replace(/^(node:)?/, 'node:');
    return (/^(\.|\/|\w+:)/.test(specifier) ? new URL(specifier, url) : pathToFileURL(require.resolve(specifier))).href;
  };
  // Vite's and its followers' settings.
  const env = { MODE: 'test', DEV: false, PROD: false, SSR: false, BASE_URL: '/', ...process.env };
  return { url, filename, dirname: builtin('path').dirname(filename), resolve, env };
}

export async function collect(items: AsyncIterable<unknown>): Promise<unknown[]> {
  const collected: unknown[] = [];
  for await (const item of items) collected.push(item);
  return collected;
}
