/** Express 4 and 5. A router does not keep the paths at which it is mounted, so they are noted as it is built. */
import type { Endpoint } from '@confidence-scorer/input-generation';
import type { Callable, Members } from '../../realm/kinds.js';
import { wrap } from '../../realm/patching.js';
import { onRelease } from '../../realm/reuse.js';
import { type Located, methodsOf, type Sought, templateOf } from '../../routes/host.js';
import { type Listener, nodeHost } from '../../routes/hosts.js';
import { afterInput } from '../../observe/scene.js';
import { type Adapter, firstTime } from '../adapter.js';

type App = Listener & Members & { use(...handlers: unknown[]): App };

interface Express extends Callable {
  readonly application: object;
  readonly Router: Callable & { readonly prototype: object };
  readonly Route: { readonly prototype: object };
  json(): unknown;
}

interface Mount {
  readonly parent: object;
  readonly path: string;
}

const VERBS = ['get', 'post', 'put', 'patch', 'delete', 'options', 'head', 'all'];

let library: Express | undefined;
const apps: App[] = [];
/** By route or router. */
const mounts = new Map<unknown, Mount[]>();
const routes: { readonly route: unknown; readonly method: string; readonly handlers: unknown[] }[] = [];

onRelease(() => {
  library = undefined;
  apps.length = routes.length = 0;
  mounts.clear();
});

function mount(child: unknown, parent: unknown, given: unknown): void {
  const [path] = [given].flat();
  if (typeof path === 'string') mounts.set(child, [...(mounts.get(child) ?? []), { parent: parent as object, path }]);
}

function observe(express: Express): void {
  library = express;
  const routers = 'use' in express.Router ? express.Router : express.Router.prototype;
  wrap(express.application, 'init', (proceed, args, app) => (apps.push(app as App), proceed(args)));
  wrap(routers, 'use', (proceed, args, router) => {
    const hasPath = typeof args.flat(Infinity)[0] !== 'function';
    for (const child of args.flat(Infinity))
      if (typeof child === 'function') mount(child, router, hasPath ? args[0] : '/');
    return proceed(args);
  });
  wrap(routers, 'route', (proceed, args, router) => {
    const route = proceed(args);
    mount(route, router, args[0]);
    return route;
  });
  for (const verb of VERBS) {
    wrap(express.Route.prototype, verb, (proceed, args, route) => {
      routes.push({ route, method: verb.toUpperCase(), handlers: args.flat(Infinity) });
      return proceed(args);
    });
  }
}

/** Express 4 throws where the other name is read. */
const routerOf = (app: App): unknown => ('lazyrouter' in app ? app._router : app.router);

/** Each way from it up to an application, or to a router that nothing mounts. */
function waysUp(
  child: unknown,
  below: readonly string[],
  seen: readonly unknown[],
): { top: unknown; paths: readonly string[] }[] {
  const app = apps.find((one) => routerOf(one) === child);
  const above = app?.parent
    ? [{ parent: routerOf(app.parent as App), path: String(app.mountpath) }]
    : mounts.get(child);
  if (!above || seen.includes(child)) return [{ top: app ?? child, paths: below }];
  return above.flatMap(({ parent, path }) => waysUp(parent, [path, ...below], [...seen, child]));
}

const topApps = (): App[] => apps.filter(({ parent }) => !parent);

function locate({ handlers, entries }: Sought): Located | undefined {
  const ways = handlers.flatMap(({ method, handler }) =>
    routes
      // An application's `all` adds each method by itself.
      .filter((one) => one.handlers.includes(handler) && (one.method === method || method === 'ALL'))
      .flatMap(({ route }) => waysUp(route, [], []).map((way) => ({ ...way, method }))),
  );
  const app = topApps().findLast((one) => ways.some(({ top }) => top === one));
  const top = app ?? (entries.length === 0 ? ways[0]?.top : undefined);
  const endpoints = new Map<string, Endpoint>();
  for (const way of ways.filter((one) => one.top === top)) {
    const path = templateOf(...way.paths);
    for (const method of methodsOf(way.method)) endpoints.set(`${method} ${path}`, { method, path });
  }
  // A router with no application gets the least one.
  const served = app ?? (top && library ? (library() as App).use(library.json(), top) : topApps().at(-1));
  return served && { host: nodeHost(served), endpoints: [...endpoints.values()], application: served };
}

export const express: Adapter = {
  router: { framework: 'Express', locate, hosts: () => topApps().map(nodeHost) },
  required(specifier, exports) {
    if (specifier === 'express' && 'application' in exports && firstTime(exports)) observe(exports as Express);
    // With the clock pinned, its window would never end.
    const store = specifier === 'express-rate-limit' && (exports as { MemoryStore?: Callable }).MemoryStore;
    if (store && firstTime(store)) {
      wrap(store.prototype as object, 'increment', (proceed, args, self) => {
        afterInput(() => void (self as { resetAll(): unknown }).resetAll());
        return proceed(args);
      });
    }
    return undefined;
  },
};
