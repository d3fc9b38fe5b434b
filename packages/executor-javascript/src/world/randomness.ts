/** One seeded stream behind `Math.random` and `crypto`. */
import type { Callable } from '../realm/kinds.js';
import { builtin, patchOnce, provide, replace } from '../realm/patching.js';

const { imul } = Math;

export const randomness = { state: 0, drawn: false };

/** Mulberry32. */
function random(): number {
  randomness.drawn = true;
  let mixed = (randomness.state = (randomness.state + 0x6d2b79f5) | 0);
  mixed = imul(mixed ^ (mixed >>> 15), mixed | 1);
  mixed ^= mixed + imul(mixed ^ (mixed >>> 7), mixed | 61);
  return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
}

function fill<T extends ArrayBufferView | ArrayBuffer>(target: T, offset = 0, size?: number): T {
  const view = ArrayBuffer.isView(target) ? target : new Uint8Array(target);
  const unit = (view as Partial<Uint8Array>).BYTES_PER_ELEMENT ?? 1;
  const length = size === undefined ? view.byteLength - offset * unit : size * unit;
  const bytes = new Uint8Array(view.buffer, view.byteOffset + offset * unit, length);
  for (let index = 0; index < length; index++) bytes[index] = random() * 256;
  return target;
}

function randomUUID(): string {
  const digit = (place: string): number => (place === 'x' ? random() * 16 : 8 + random() * 4) | 0;
  return 'xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx'.replace(/[xy]/g, (place) => digit(place).toString(16));
}

function randomInt(first: number, second?: number): number {
  const [min, max] = second === undefined ? [0, first] : [first, second];
  if (!Number.isSafeInteger(min) || !Number.isSafeInteger(max) || max <= min) {
    throw new RangeError('The value of "max" is out of range');
  }
  return min + Math.floor(random() * (max - min));
}

/** These answer through a callback where they are given one. */
function eitherWay(draw: (...args: never[]) => unknown): Callable {
  return (...args) => {
    const callback = typeof args.at(-1) === 'function' ? (args.pop() as Callable) : undefined;
    const drawn = draw(...(args as never[]));
    return callback ? process.nextTick(callback, null, drawn) : drawn;
  };
}

export const pinCrypto = patchOnce(() => {
  const crypto = builtin('crypto');
  const randomBytes = eitherWay((size: number) => fill(Buffer.alloc(size)));
  replace(crypto, { randomBytes, pseudoRandomBytes: randomBytes, randomUUID, randomInt: eitherWay(randomInt) });
  replace(crypto, { randomFillSync: fill, randomFill: eitherWay(fill) });
  replace(crypto.webcrypto, { getRandomValues: (target: ArrayBufferView) => fill(target), randomUUID });
  return crypto.webcrypto;
});

export function pinRandomness(): void {
  replace(Math, { random });
  provide(globalThis, 'crypto', pinCrypto);
}
