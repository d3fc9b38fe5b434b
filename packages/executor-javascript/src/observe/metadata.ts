/** What an input's code attaches through `Reflect.defineMetadata`, which is all that many decorators do. */
import { asCode, rememberIntrinsics } from '../realm/intrinsics.js';
import { isObject } from '../realm/kinds.js';
import { builtin, wrap } from '../realm/patching.js';
import { afterInput } from './scene.js';

const attached = new Map<unknown, Record<string, unknown>>();
const forget = (): void => attached.clear();

/** An application imports the polyfill once, at its entry, and its other modules take it for granted. */
export function offerMetadata(file: string): void {
  try {
    asCode(() => builtin('module').createRequire(file)('reflect-metadata'));
  } catch {
    // The code then fails as it would anywhere.
  }
}

/** For when loading has finished, and any library that provides the function has put it in place. */
export function watchMetadata(): void {
  if (!('defineMetadata' in Reflect)) return;
  wrap(Reflect, 'defineMetadata', (proceed, args) => {
    const [key, value, target, member] = args;
    const name = `@${String(key)}${member === undefined ? '' : ` of ${String(member)}`}`;
    if (isObject(target)) attached.set(target, { ...attached.get(target), [name]: value });
    afterInput(forget);
    return proceed(args);
  });
  rememberIntrinsics();
}

/** A class has that of its members too. */
export function metadataOf(target: object): Record<string, unknown> | undefined {
  if (attached.size === 0) return undefined;
  const own = attached.get(target);
  const members = typeof target === 'function' ? attached.get(target.prototype) : undefined;
  return (own ?? members) && { ...members, ...own };
}
