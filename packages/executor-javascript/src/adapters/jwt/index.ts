/**
 * Tokens signed with HS256. The application's key is not known, so whichever key it checks with is taken to have made
 * the token's signature. All else, from the header's parsing to the expiry, is the library's own work.
 */
import { builtin, patchOnce, wrap } from '../../realm/patching.js';
import { onRelease } from '../../realm/reuse.js';
import { sender, userOf } from '../../routes/sender.js';
import { clock } from '../../world/clock.js';
import type { Adapter } from '../adapter.js';

const LIBRARY = /^(jsonwebtoken|jose|fast-jwt|hono\/jwt)$/;
const PLACEHOLDER = /(forged-)?jwt-of-user-(\d)/g;
const SIGNATURE = Buffer.alloc(32, 's');
const HOUR = 3600;

/** The signed part of each token that the current request holds. */
const issued = new Set<string>();
const checking = new WeakSet<object>();

onRelease(() => issued.clear());

const isIssued = (data: unknown): boolean =>
  issued.size > 0 && issued.has(typeof data === 'string' ? data : Buffer.from(data as Uint8Array).toString());

const acceptSignature = patchOnce(() => {
  const { createHmac, webcrypto } = builtin('crypto');
  const hmacs = Object.getPrototypeOf(createHmac('sha256', '')) as object;
  wrap(hmacs, 'update', (proceed, args, hmac) => (isIssued(args[0]) && checking.add(hmac as object), proceed(args)));
  wrap(hmacs, 'digest', (proceed, args, hmac) => {
    if (!checking.has(hmac as object)) return proceed(args);
    return args[0] ? SIGNATURE.toString(args[0] as BufferEncoding) : Buffer.from(SIGNATURE);
  });
  wrap(Object.getPrototypeOf(webcrypto.subtle) as object, 'verify', (proceed, args) =>
    isIssued(args[3]) ? Promise.resolve(SIGNATURE.equals(new Uint8Array(args[2] as Uint8Array))) : proceed(args),
  );
});

/** It names the user in each of the usual ways. */
function tokenOf(key: number, isForged: boolean): string {
  const user = userOf(key);
  const now = Math.floor(clock.start / 1000);
  const claims = {
    ...user,
    sub: sender.rawSubject ? user.id : String(user.id),
    userId: user.id,
    user_id: user.id,
    user,
    type: 'access',
    iat: now,
    exp: now + HOUR,
  };
  const signed = [{ alg: 'HS256', typ: 'JWT' }, claims]
    .map((part) => Buffer.from(JSON.stringify(part)).toString('base64url'))
    .join('.');
  issued.add(signed);
  return `${signed}.${(isForged ? Buffer.alloc(32, 'f') : SIGNATURE).toString('base64url')}`;
}

export const jwt: Adapter = {
  required(specifier) {
    if (LIBRARY.test(specifier)) sender.ways.add('jwt');
    return undefined;
  },
  sign(message) {
    if (!sender.ways.has('jwt')) return undefined;
    acceptSignature();
    issued.clear();
    const signed = (text: string): string =>
      text.replace(PLACEHOLDER, (_, forged: string | undefined, key: string) => tokenOf(Number(key), !!forged));
    return { ...message, headers: message.headers.map(([name, value]) => [name, signed(value)]) };
  },
};
