/** NestJS, on Express or Fastify. Its own router says at which paths a controller's method ends up. */
import type { Server } from 'node:http';
import type { Endpoint } from '@confidence-scorer/input-generation';
import { type Callable, isObject, type Members } from '../../realm/kinds.js';
import { replace, wrap } from '../../realm/patching.js';
import { onRelease } from '../../realm/reuse.js';
import { type Located, methodsOf, type Sought, templateOf } from '../../routes/host.js';
import { nodeHost } from '../../routes/hosts.js';
import { type Adapter, firstTime } from '../adapter.js';
import { partsOf } from './parameters.js';

interface App {
  readonly isInitialized: boolean;
  init(): Promise<unknown>;
  getHttpServer(): Server;
  getHttpAdapter(): { getInstance(): { ready?(): Promise<unknown> } };
}

interface Mapped {
  readonly handler: unknown;
  readonly controller: object;
  readonly name: string;
  readonly method: string;
  readonly path: string;
}

/** In the order of Nest's `RequestMethod`. */
const METHODS = ['GET', 'POST', 'PUT', 'DELETE', 'PATCH', 'ALL', 'OPTIONS', 'HEAD'];

let created: Promise<App> | undefined;
const mapped: Mapped[] = [];

onRelease(() => {
  created = undefined;
  mapped.length = 0;
});

function observeRouter(prototype: object): void {
  wrap(prototype, 'applyCallbackToRouter', (proceed, args, explorer) => {
    const [, { targetCallback: handler, methodName, requestMethod }, { instance }] = args as [
      unknown,
      Members,
      Members,
    ];
    const factory = (explorer as { routePathFactory: { create: Callable } }).routePathFactory;
    const { create } = factory;
    const route = {
      handler,
      controller: instance as object,
      name: String(methodName),
      method: METHODS[Number(requestMethod)] ?? 'GET',
    };
    // It asks a second time for the log, without the version.
    wrap(factory, 'create', (make, given) => {
      replace(factory, { create });
      const paths = make(given) as string[];
      mapped.push(...paths.map((path) => ({ ...route, path })));
      return paths;
    });
    return proceed(args);
  });
}

function observeFactory(factory: object): void {
  wrap(factory, 'create', (proceed, [module, ...rest]) => {
    // Left to itself it ends the process, and the reason is only in its log.
    const server = rest.filter((it) => isObject(it) && 'patch' in it);
    const options = { ...(rest[server.length] as object | undefined), abortOnError: false };
    return (created = proceed([module, ...server, options]) as Promise<App>);
  });
}

/** Where the repository has no module that starts the application, its outermost Nest module is started. */
function createFromModule({ entries: [file = ''], exportsOf, require }: Sought): void {
  const exports = /\.module\.[jt]s$/.test(file) ? exportsOf(file) : undefined;
  const name = Object.keys(exports ?? {}).find((key) => key.endsWith('Module'));
  if (name) (require('@nestjs/core').NestFactory as { create: Callable }).create(exports?.[name]);
}

async function locate(sought: Sought): Promise<Located | undefined> {
  if (!created) createFromModule(sought);
  if (!created || sought.as !== 'route' || sought.handlers.length > 0) return undefined;
  const app = await created;
  if (!app.isInitialized) await app.init();
  await app.getHttpAdapter().getInstance().ready?.();
  const endpoints = mapped
    .filter(({ handler }) => handler === sought.value)
    .flatMap(({ controller, name, method, path }) =>
      methodsOf(method).map((one): Endpoint => ({
        method: one,
        path: templateOf(path),
        ...partsOf(controller, name, sought),
      })),
    );
  const server = app.getHttpServer();
  const host = nodeHost((request, response) => server.emit('request', request, response));
  return { host, endpoints, holders: mapped.map(({ controller }) => controller) };
}

export const nest: Adapter = {
  router: { framework: 'NestJS', locate },
  required(specifier, exports) {
    const { NestFactory, RouterExplorer } = exports as Record<string, Callable | undefined>;
    if (specifier === '@nestjs/core' && NestFactory && firstTime(NestFactory)) observeFactory(NestFactory);
    if (specifier.endsWith('/router-explorer') && RouterExplorer && firstTime(RouterExplorer))
      observeRouter(RouterExplorer.prototype as object);
    return undefined;
  },
};
