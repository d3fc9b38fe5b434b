/** A module may connect its client as it loads. The client's methods get stand-ins, so the connection only has to seem made. */
import { type Callable, isObject, type Members } from '../realm/kinds.js';
import { replace, wrap } from '../realm/patching.js';
import type { Adapter } from './adapter.js';

function connected(this: unknown): Promise<unknown> {
  return Promise.resolve(this);
}

const prototypeOf = (value: unknown): object => Object((value as Callable | undefined)?.prototype) as object;

const PATCHES = new Map<string, (exports: Members) => void>([
  ['mongodb', ({ MongoClient }) => replace(prototypeOf(MongoClient), { connect: connected })],
  ['mongoose', (mongoose) => replace(mongoose, { connect: () => Promise.resolve(mongoose) })],
  [
    'redis',
    (redis) =>
      wrap(redis, 'createClient', (proceed, args) => {
        const client = proceed(args);
        if (isObject(client)) replace(client, { connect: connected });
        return client;
      }),
  ],
]);

const patched = new WeakSet<object>();

export const offlineClients: Adapter = {
  provide(specifier, exports) {
    if (PATCHES.has(specifier) && !patched.has(exports)) PATCHES.get(specifier)?.(exports as Members);
    patched.add(exports);
    return undefined;
  },
};
