import type { Server } from 'node:http';
import type { Endpoint, JsonSchema } from '@confidence-scorer/input-generation';
import { isObject, type Members } from '../../realm/kinds.js';
import { onRelease } from '../../realm/reuse.js';
import { type Host, type Located, type Sought, templateOf } from '../../routes/host.js';
import { nodeHost } from '../../routes/hosts.js';
import { watchParts } from '../../routes/watch.js';
import { type Adapter, describeSchema } from '../adapter.js';

interface Instance {
  readonly server: Server;
  addHook(name: string, hook: (...args: never[]) => void): void;
  register(plugin: unknown): void;
  ready(): PromiseLike<unknown>;
  getSchemas(): Record<string, JsonSchema>;
}

interface Options {
  readonly method: string | readonly string[];
  readonly url: string;
  readonly handler: unknown;
  readonly schema?: Members;
}

const PARTS = { params: 'params', querystring: 'query', query: 'query', headers: 'headers', body: 'body' };

const instances: Instance[] = [];
const routes: { readonly root: Instance; readonly scope: Instance; readonly options: Options }[] = [];

onRelease(() => (instances.length = routes.length = 0));

function observe(root: Instance): Instance {
  instances.push(root);
  root.addHook('onRoute', function (this: Instance, options: Options) {
    routes.push({ root, scope: this, options: { ...options } });
  });
  root.addHook('onRequest', (request: object, _reply: unknown, done: () => void) => {
    watchParts(request, ['query', 'cookies']);
    done();
  });
  return root;
}

/** A schema's `$ref` names a shared one by its id. */
function partOf(given: unknown, scope: Instance): JsonSchema | undefined {
  if (!isObject(given)) return undefined;
  const made = describeSchema(given);
  if (made) return made;
  const local = (key: string, value: unknown): unknown =>
    key === '$ref' && typeof value === 'string' && !value.startsWith('#') ? `#/$defs/${value.replace('#', '')}` : value;
  const isWhole = ['type', 'properties', '$ref', 'anyOf', 'oneOf', 'allOf'].some((keyword) => keyword in given);
  return JSON.parse(
    JSON.stringify({ $defs: scope.getSchemas(), ...(isWhole ? given : { properties: given }) }, local),
  ) as JsonSchema;
}

const hostOf = ({ server }: Instance): Host =>
  nodeHost((request, response) => server.emit('request', request, response));

async function locate({ handlers, entries, file, exportsOf, require }: Sought): Promise<Located | undefined> {
  // A plugin with no application gets the least one.
  const exports = entries.length === 0 && handlers.length === 0 && instances.length === 0 ? exportsOf(file) : undefined;
  const plugin =
    typeof exports === 'function' ? exports : Object.values(exports ?? {}).find((it) => typeof it === 'function');
  if (/^[^{]*\(\s*(fastify|app|server|instance)\b/.test(String(plugin)))
    (require('fastify') as unknown as () => Instance)().register(plugin);
  for (const instance of instances) await instance.ready();
  const own = routes.filter(({ options }) => handlers.some(({ handler }) => handler === options.handler));
  const root = own.at(-1)?.root ?? instances.at(-1);
  const endpoints = own
    .filter((route) => route.root === root)
    .flatMap(({ scope, options: { method, url, schema = {} } }) => {
      const parts = Object.entries(PARTS).flatMap(([key, part]) =>
        schema[key] ? [[part, partOf(schema[key], scope)]] : [],
      );
      const methods = [method].flat().filter((one) => /^(GET|POST|PUT|PATCH|DELETE)$/.test(one));
      return methods.map((one): Endpoint => ({ method: one, path: templateOf(url), ...Object.fromEntries(parts) }));
    });
  return root && { host: hostOf(root), endpoints, application: root };
}

export const fastify: Adapter = {
  router: { framework: 'Fastify', locate, hosts: () => instances.map(hostOf) },
  required(specifier, exports) {
    if (specifier !== 'fastify' || typeof exports !== 'function') return undefined;
    const made = (...args: unknown[]): Instance => observe(Reflect.apply(exports, undefined, args) as Instance);
    return Object.assign(made, exports, { default: made, fastify: made });
  },
};
