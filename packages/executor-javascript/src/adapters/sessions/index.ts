/** Signs the request's user in where a library keeps the session, since no request alone could. */
import type { Callable, Members } from '../../realm/kinds.js';
import { sender, userOf } from '../../routes/sender.js';
import type { Adapter } from '../adapter.js';

const EXPIRES = '2099-01-01T00:00:00.000Z';

const user = (): ReturnType<typeof userOf> | undefined => (sender.user === undefined ? undefined : userOf(sender.user));

/** Auth.js and Clerk give every id as text. */
function session(): { user: Members; expires: string } | null {
  const known = user();
  return known ? { user: { ...known, id: String(known.id) }, expires: EXPIRES } : null;
}

function withUser(create: Callable): Callable {
  const made = (...options: unknown[]): Callable => {
    const middleware = create(...options) as Callable;
    return (request, response, next) =>
      middleware(request, response, (error: unknown) => {
        const [known, { session: held }] = [user(), request as { session?: Members }];
        if (known && held)
          Object.assign(held, { userId: known.id, user_id: known.id, user: known, passport: { user: known.id } });
        (next as Callable)(error);
      });
  };
  return Object.assign(made, create);
}

/** Given a handler, it wraps that. */
function auth(handler?: unknown): unknown {
  if (typeof handler === 'function')
    return (request: object, ...rest: unknown[]): unknown =>
      handler(Object.assign(request, { auth: session() }), ...rest);
  return Promise.resolve(handler instanceof Request ? undefined : session());
}

function nextAuth(exports: Members): Members {
  const create = exports.default as Callable;
  const made = (...args: unknown[]): unknown => {
    const configured = create(...args);
    return typeof configured === 'object' && configured && 'auth' in configured ? { ...configured, auth } : configured;
  };
  return { ...exports, __esModule: true, default: made, getServerSession: async () => session() };
}

function clerk(exports: Members): Members {
  const state = (): Members => ({
    userId: session()?.user.id ?? null,
    isAuthenticated: user() !== undefined,
    orgId: null,
  });
  const current = (): unknown => Object.assign(Promise.resolve(state()), state());
  return {
    ...exports,
    __esModule: true,
    auth: current,
    getAuth: state,
    currentUser: async () => session()?.user ?? null,
  };
}

const LIBRARIES = new Map<string, (exports: never) => object>([
  ['express-session', withUser],
  ['cookie-session', withUser],
  ['next-auth', nextAuth],
  ['next-auth/next', nextAuth],
  ['@clerk/nextjs/server', clerk],
]);

export const sessions: Adapter = {
  provide(specifier, exports) {
    const adapt = LIBRARIES.get(specifier);
    if (adapt) sender.ways.add('session');
    return adapt?.(exports as never);
  },
};
