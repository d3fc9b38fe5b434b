/** What Next.js gives code that runs for a request. Its own modules need the server's stores, which differ by version. */
import { afterInput, recordCall } from '../../observe/scene.js';
import { snapshot } from '../../observe/snapshot.js';
import { asExecutor } from '../../realm/intrinsics.js';
import type { Callable, Members } from '../../realm/kinds.js';
import { noteRead } from '../../routes/watch.js';

export interface NextRequest extends Request {
  readonly cookies?: { get(name: string): unknown; getAll(): unknown[] };
}

/** A `NextResponse`, for the cookies that a handler sets apart from its own response. */
export interface CookieJar extends Response {
  readonly cookies: Readonly<Record<'get' | 'set' | 'delete', Callable>>;
}

let current: NextRequest | undefined;
let jar: CookieJar | undefined;

export function enterRequest(request: NextRequest, cookieJar?: CookieJar): void {
  [current, jar] = [request, cookieJar];
  afterInput(() => (current = jar = undefined));
}

const effect =
  (name: string): Callable =>
  (...args) =>
    asExecutor(() => recordCall({ name, role: 'effect', args: args.map((it) => snapshot(it)) }));

/** Next 15 has these awaited, and earlier versions do not. */
export function eitherWay<T extends object>(value: T, members: readonly string[] = Object.keys(value)): Promise<T> & T {
  const own = members.map((name) => {
    const member = (value as Members)[name];
    return [name, typeof member === 'function' ? member.bind(value) : member];
  });
  return Object.assign(Promise.resolve(value), Object.fromEntries(own) as T);
}

function cookies(): object {
  const get = (name: string): unknown => (
    noteRead('cookies', name),
    jar?.cookies.get(name) ?? current?.cookies?.get(name)
  );
  const getAll = (): unknown[] => current?.cookies?.getAll() ?? [];
  const has = (name: string): boolean => get(name) !== undefined;
  const write = (how: 'set' | 'delete'): Callable => jar?.cookies[how].bind(jar.cookies) ?? effect(`cookies.${how}`);
  return eitherWay({ get, getAll, has, set: write('set'), delete: write('delete') });
}

/** The task runs once the response has gone, and its failure is only logged. */
function after(task: unknown): void {
  const run = async (): Promise<unknown> => (typeof task === 'function' ? task() : task);
  setTimeout(() => void run().catch((error: unknown) => console.error(error)));
}

/** The members of `next/server` that need the server's stores. */
export const SERVER: Members = { after, unstable_after: after, connection: async () => undefined };

export const SCOPED: Readonly<Record<string, Members>> = {
  'server-only': {},
  'next/headers': {
    cookies,
    headers: () => eitherWay(current?.headers ?? new Headers(), ['get', 'has', 'entries', 'forEach']),
    draftMode: () => eitherWay({ isEnabled: false }),
  },
  'next/cache': {
    ...Object.fromEntries(
      ['revalidatePath', 'revalidateTag', 'updateTag', 'refresh'].map((name) => [name, effect(name)]),
    ),
    ...Object.fromEntries(['unstable_noStore', 'cacheTag', 'cacheLife'].map((name) => [name, () => undefined])),
    unstable_cache: (compute: Callable) => compute,
  },
};
