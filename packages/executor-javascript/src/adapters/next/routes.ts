/** Next.js routes by files, so a handler's path is its file's. */
import type { Message } from '@confidence-scorer/input-generation';
import type { Callable, Members } from '../../realm/kinds.js';
import { builtin } from '../../realm/patching.js';
import type { Answer, Host, Located, Sought } from '../../routes/host.js';
import { answerOf, nodeHost, ORIGIN, webRequest } from '../../routes/hosts.js';
import { watchHeaders } from '../../routes/watch.js';
import { type CookieJar, eitherWay, enterRequest, type NextRequest } from './scope.js';

const APP_ROUTE = /^(.*?\/)??app(\/.*)?\/route\.[jt]sx?$/;
const PAGES_ROUTE = /^(.*?\/)??pages(\/api\/.*?)(\/index)?\.[jt]s$/;
const METHODS = ['GET', 'POST', 'PUT', 'PATCH', 'DELETE', 'HEAD', 'OPTIONS'];
const PARAMETER = /\[+(\.\.\.)?(\w+)\]+/g;

interface Place {
  /** The folder that holds `app`. */
  readonly folder: string;
  readonly path: string;
}

function placeOf(file: string): Place | undefined {
  const [found, folder = '', path = ''] = APP_ROUTE.exec(file) ?? PAGES_ROUTE.exec(file) ?? [];
  return found ? { folder, path: path.replace(/\/(\([^/]*\)|@[^/]*)/g, '') || '/' } : undefined;
}

/** Undefined where the URL is another route's. */
function paramsOf({ path }: Place, url: string): Members | undefined {
  const source = path
    .replace(/[.+$^()](?![^[]*\])/g, '\\$&')
    .replace(PARAMETER, (_, rest?: string) => (rest ? '(.*)' : '([^/]+)'));
  const values = new RegExp(`^${source}$`).exec(url.replace(/\?.*/, ''))?.slice(1).map(decodeURIComponent);
  const names = [...path.matchAll(PARAMETER)];
  return (
    values &&
    Object.fromEntries(names.map(([, rest, name], index) => [name, rest ? values[index]?.split('/') : values[index]]))
  );
}

/** `redirect()`, `notFound()` and their kin throw. */
function responseTo(error: unknown): Response {
  const [kind = '', ...rest] = String((error as Members | undefined)?.digest).split(';');
  if (kind === 'NEXT_REDIRECT')
    return new Response(null, { status: Number(rest[2]) || 307, headers: { location: rest[1] ?? '' } });
  if (kind === 'NEXT_HTTP_ERROR_FALLBACK' || kind === 'NEXT_NOT_FOUND')
    return new Response(null, { status: Number(rest[0]) || 404 });
  throw error;
}

function classesOf({ require }: Sought): { NextRequest?: new () => NextRequest; NextResponse?: new () => CookieJar } {
  try {
    return require('next/server');
  } catch {
    // A handler that keeps to the web's own classes runs without Next.
    return {};
  }
}

/** As Next sends it: the response's own cookie wins, and the copy that is meant for middleware is dropped. */
function withCookies(answer: Answer, jar?: CookieJar): Answer {
  const headers = answer.headers.filter(([name]) => name !== 'x-middleware-set-cookie');
  const nameOf = (cookie: string): string => cookie.replace(/=.*/, '');
  const own = headers.flatMap(([name, value]) => (name === 'set-cookie' ? nameOf(value) : []));
  const more = jar?.headers.getSetCookie().filter((cookie) => !own.includes(nameOf(cookie))) ?? [];
  return { ...answer, headers: [...headers, ...more.map((cookie) => ['set-cookie', cookie] as const)] };
}

function requestFor(message: Message, sought: Sought, jar?: CookieJar): NextRequest {
  const request = webRequest<NextRequest>(classesOf(sought).NextRequest ?? Request, message);
  if (request.cookies) watchHeaders(request.cookies as Pick<Headers, 'get'>, 'cookies');
  enterRequest(request, jar);
  return request;
}

function matches(matcher: unknown, url: string, { require }: Sought): boolean {
  const { pathToRegexp } = require('next/dist/compiled/path-to-regexp') as { pathToRegexp(source: string): RegExp };
  const sources = [matcher ?? '/(.*)'].flat().map((one) => String((one as Members).source ?? one));
  return sources.some((source) => pathToRegexp(source).test(url.replace(/\?.*/, '')));
}

/** Its response either ends the request, or says by headers how that goes on. */
function behindMiddleware(inner: Host, { folder }: Place, sought: Sought): Host {
  const file = sought.files.find(
    (one) => one.startsWith(folder) && /^(middleware|proxy)\.[jt]s$/.test(one.slice(folder.length)),
  );
  const exports = file === undefined ? undefined : sought.exportsOf(file);
  const middleware = (exports?.middleware ?? exports?.proxy ?? exports?.default) as Callable | undefined;
  if (!middleware) return inner;
  return async (message, parts) => {
    const applies = matches((exports?.config as Members | undefined)?.matcher, message.url, sought);
    const response = (applies && (await middleware(requestFor(message, sought), { waitUntil: () => undefined }))) as
      Response | undefined;
    if (!response) return inner(message, parts);
    const rewritten = response.headers.get('x-middleware-rewrite');
    if (!response.headers.has('x-middleware-next') && !rewritten) return answerOf(response);
    const names = response.headers.get('x-middleware-override-headers')?.split(',');
    const headers = names
      ?.filter((name) => !/^(host|content-length)$/.test(name))
      .map((name) => [name, response.headers.get(`x-middleware-request-${name}`) ?? ''] as const);
    const answer = await inner(
      { ...message, url: rewritten?.replace(ORIGIN, '') ?? message.url, headers: headers ?? message.headers },
      parts,
    );
    return {
      ...answer,
      headers: [...answer.headers, ...[...response.headers].filter(([name]) => !name.startsWith('x-middleware-'))],
    };
  };
}

export function hostOf(file: string, sought: Sought): Host | undefined {
  const place = placeOf(file);
  const exports = place && sought.exportsOf(file);
  if (!place || !exports) return undefined;
  const serve: Host = async (message, parts) => {
    const params = paramsOf(place, message.url);
    if (params && PAGES_ROUTE.test(file)) {
      const resolve = sought.require('next/dist/server/api-utils/node/api-resolver').apiResolver as Callable;
      const query = { ...builtin('querystring').parse(message.url.split('?')[1] ?? ''), ...params };
      return nodeHost((request, response) => resolve(request, response, query, exports, {}, false))(message, parts);
    }
    const handler = exports[message.method] as Callable | undefined;
    if (!params || !handler) return { status: params ? 405 : 404, headers: [], body: Buffer.alloc(0) };
    const { NextResponse } = classesOf(sought);
    const jar = NextResponse && new NextResponse();
    const answering = (async () => handler(requestFor(message, sought, jar), { params: eitherWay(params) }))();
    return withCookies(await answerOf((await answering.catch(responseTo)) as Response), jar);
  };
  return behindMiddleware(serve, place, sought);
}

export function locate(sought: Sought): Located | undefined {
  const { file, value, as } = sought;
  const host = as === 'route' && typeof value === 'function' ? hostOf(file, sought) : undefined;
  if (!host) return undefined;
  const path = placeOf(file)?.path.replace(PARAMETER, '{$2}') ?? '';
  const exports = sought.exportsOf(file) ?? {};
  // One function answers all the methods of a route under `pages`.
  const isAnswered = (method: string): boolean =>
    PAGES_ROUTE.test(file)
      ? /^(GET|POST)$/.test(method) || String(value).includes(`"${method}"`)
      : exports[method] === value;
  return { host, endpoints: METHODS.filter(isAnswered).map((method) => ({ method, path })) };
}
