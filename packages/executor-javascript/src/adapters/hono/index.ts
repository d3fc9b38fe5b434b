import type { Callable, Members } from '../../realm/kinds.js';
import { wrap } from '../../realm/patching.js';
import { onRelease } from '../../realm/reuse.js';
import { type Host, type Located, methodsOf, type Sought, templateOf } from '../../routes/host.js';
import { fetchHost } from '../../routes/hosts.js';
import { noteRead, watched } from '../../routes/watch.js';
import { type Adapter, firstTime } from '../adapter.js';

interface App {
  readonly routes: readonly { readonly method: string; readonly path: string; readonly handler: Members }[];
  fetch(request: Request, env: object): Response | Promise<Response>;
}

const apps: App[] = [];
/** The lists of routes that were copied into another application. */
const mounted = new Set<unknown>();
let isMounting = false;

onRelease(() => {
  apps.length = 0;
  mounted.clear();
});

function observe(prototype: object): void {
  wrap(prototype, 'route', (proceed, args) => {
    mounted.add((args[1] as App | undefined)?.routes);
    isMounting = true;
    try {
      return proceed(args);
    } finally {
      isMounting = false;
    }
  });
  wrap(prototype, 'basePath', (proceed, args) => {
    const app = proceed(args) as App;
    if (!isMounting) apps.push(app);
    return app;
  });
}

/** Mounting wraps the handlers of an application that has its own error handler. */
const innermost = (handler: Members): unknown =>
  handler.__COMPOSED_HANDLER ? innermost(handler.__COMPOSED_HANDLER as Members) : handler;

const topApps = (): App[] => apps.filter(({ routes }) => !mounted.has(routes));
const hostOf = (app: App): Host => fetchHost((request) => app.fetch(request, { ...process.env }));

function locate({ handlers, entries, file, values, exportsOf }: Sought): Located | undefined {
  const routesIn = ({ routes }: App) =>
    routes.filter(({ method, handler }) =>
      handlers.some((one) => one.method === method && one.handler === innermost(handler)),
    );
  const own = topApps().filter((one) => routesIn(one).length > 0);
  // Of an application and its view under a base path, the one that a module names has the error handler.
  const named = [exportsOf(entries[0] ?? file)?.default, ...values().reverse()];
  const app = (named.find((value) => own.includes(value as App)) as App | undefined) ?? own.at(-1) ?? topApps().at(-1);
  if (!app) return undefined;
  const endpoints = routesIn(app).flatMap(({ method, path }) =>
    methodsOf(method).map((one) => ({ method: one, path: templateOf(path) })),
  );
  return { host: hostOf(app), endpoints, application: app };
}

export const hono: Adapter = {
  router: { framework: 'Hono', locate, hosts: () => topApps().map(hostOf) },
  required(specifier, exports, from) {
    const { Hono, HonoRequest, getCookie } = exports as Record<string, Callable | undefined>;
    if (from.includes('hono') && HonoRequest && firstTime(HonoRequest)) {
      for (const name of ['query', 'queries']) {
        wrap(HonoRequest.prototype as object, name, (proceed, args) => {
          noteRead('query', args[0]);
          return args.length === 0 ? watched(proceed(args), ['query']) : proceed(args);
        });
      }
    }
    if (specifier === 'hono/cookie' && getCookie)
      return {
        ...exports,
        __esModule: true,
        getCookie: (...args: unknown[]) => (noteRead('cookies', args[1]), getCookie(...args)),
      };
    if (!/^hono(\/(quick|tiny))?$/.test(specifier) || !Hono) return undefined;
    const base = Object.getPrototypeOf(Hono.prototype) as object;
    if (firstTime(base)) observe(base);
    const construct = (target: Callable, args: unknown[], made: Callable): App => {
      const app = Reflect.construct(target, args, made) as App;
      apps.push(app);
      return app;
    };
    return { ...exports, __esModule: true, Hono: new Proxy(Hono, { construct }) };
  },
};
