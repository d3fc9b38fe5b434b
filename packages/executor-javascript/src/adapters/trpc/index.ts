/** tRPC 10 and 11. A procedure is called over HTTP, through whatever serves its router and makes its context. */
import type { JsonSchema, Message } from '@confidence-scorer/input-generation';
import { type Callable, isObject, type Members } from '../../realm/kinds.js';
import type { Answer, Host, Located, Sought } from '../../routes/host.js';
import { fetchHost, nodeHost } from '../../routes/hosts.js';
import { listeningServers } from '../../world/sockets.js';
import { type Adapter, adapters, describeSchema } from '../adapter.js';

interface Transformer {
  readonly input: { serialize(value: unknown): unknown };
  readonly output: { deserialize(value: unknown): unknown };
}

interface TrpcRouter {
  readonly _def: { readonly procedures: Members; readonly _config: { readonly transformer: Transformer } };
}

interface Procedure {
  readonly _def: { readonly type?: string; readonly mutation?: boolean; readonly inputs?: readonly unknown[] };
}

const PREFIXES = ['/api/trpc', '/trpc', '', '/api', '/rpc', '/api/v1/trpc', '/v1/trpc'];
const NO_PROCEDURE = '"path":"noSuchProcedure"';

function isRouter(value: unknown): value is TrpcRouter {
  const definition = isObject(value)
    ? (Object.getOwnPropertyDescriptor(value, '_def')?.value as Members | undefined)
    : undefined;
  return definition?.router === true;
}

/** A procedure that does not exist is answered by tRPC itself, wherever that is mounted. */
async function findMount(sought: Sought): Promise<{ host: Host; prefix: string } | undefined> {
  const servers = [...listeningServers, ...sought.values().filter((it) => isObject(it) && 'maxHeadersCount' in it)];
  const hosts = [
    ...adapters.flatMap(({ router }) => router?.hosts?.(sought) ?? []),
    ...servers.map((server) => nodeHost((...args) => (server as { emit: Callable }).emit('request', ...args))),
  ];
  for (const host of hosts) {
    for (const prefix of PREFIXES) {
      const answer = await host({ method: 'GET', url: `${prefix}/noSuchProcedure`, headers: [] }, {}).catch(
        () => undefined,
      );
      if (answer?.body.includes(NO_PROCEDURE)) return { host, prefix };
    }
  }
  return undefined;
}

/** For a router that nothing in the repository serves. */
function leastMount(router: TrpcRouter, { require, values }: Sought): { host: Host; prefix: string } {
  const handle = require('@trpc/server/adapters/fetch').fetchRequestHandler as (options: object) => Promise<Response>;
  const made = values().find((it) => typeof it === 'function' && /^create\w*Context$/.test(it.name)) as
    Callable | undefined;
  const createContext = ({ req }: { req: Request }): unknown => made?.({ req, headers: req.headers }) ?? {};
  return { host: fetchHost((req) => handle({ endpoint: '/trpc', req, router, createContext })), prefix: '/trpc' };
}

function encoded(message: Message, input: unknown, { input: { serialize } }: Transformer): Message {
  const text = input === undefined ? undefined : JSON.stringify(serialize(input));
  const url = message.url.replace(/\?.*/, '');
  if (message.method === 'GET')
    return { ...message, url: text ? `${url}?input=${encodeURIComponent(text)}` : url, body: undefined };
  const typed = message.body === undefined ? [['content-type', 'application/json'] as const] : [];
  return { ...message, url, headers: [...message.headers, ...typed], body: text };
}

function decoded(answer: Answer, { output }: Transformer): Answer {
  if (!/^\{"(result|error)"/.test(answer.body.toString('latin1', 0, 10))) return answer;
  const { result, error } = JSON.parse(answer.body.toString()) as { result?: { data: unknown }; error?: unknown };
  if (result) return { ...answer, decoded: output.deserialize(result.data) ?? null };
  const { message, data: { stack, path, httpStatus, ...data } = {} } = output.deserialize(error) as {
    message: string;
    data?: Members;
  };
  // The message of a refused input is the schema's own wording.
  const shown = data.code === 'BAD_REQUEST' && message.startsWith('[') ? data : { message, ...data };
  return { ...answer, body: Buffer.from(message), decoded: shown };
}

async function locate(sought: Sought): Promise<Located | undefined> {
  if (sought.as !== 'procedure' || !isObject(sought.value)) return undefined;
  const size = ({ _def }: TrpcRouter): number => Object.keys(_def.procedures).length;
  const routers = sought
    .values()
    .filter(isRouter)
    .sort((one, other) => size(other) - size(one));
  const keyIn = ({ _def }: TrpcRouter) =>
    Object.keys(_def.procedures).find((key) => _def.procedures[key] === sought.value);
  const router = routers.find(keyIn) ?? routers[0];
  if (!router) return undefined;
  const { host, prefix } = (await findMount(sought)) ?? leastMount(router, sought);
  const { type, mutation, inputs = [] } = (sought.value as Procedure)._def;
  const schemas = inputs.map((input): JsonSchema => describeSchema(input) ?? {});
  const body = schemas.length > 1 ? { allOf: schemas } : (schemas[0] ?? { type: 'null' });
  const [key, { transformer }] = [keyIn(router), router._def._config];
  const method = type === 'mutation' || mutation ? 'POST' : 'GET';
  return {
    host: async (message, parts) =>
      decoded(await host(encoded(message, parts.body ?? undefined, transformer), parts), transformer),
    endpoints: key
      ? [{ method, path: `${prefix}/${key}`, ...((method === 'POST' || schemas.length > 0) && { body }) }]
      : [],
  };
}

export const trpc: Adapter = { router: { framework: 'tRPC', locate } };
