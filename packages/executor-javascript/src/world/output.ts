/** The standard streams: input is empty, and output is kept up to a limit. */
import type { Readable, Writable } from 'node:stream';
import { explain } from '../observe/endings.js';
import { afterInput, isRecording } from '../observe/scene.js';
import { hashText, scrub } from '../observe/text.js';
import type { Callable } from '../realm/kinds.js';
import { builtin, once, provide, replace } from '../realm/patching.js';

const SHOWN = 2000;
/** Past this only the length counts, so that a flood costs little. */
const HASHED = 20_000;

let kept = '';
let length = 0;

export function print(chunk: unknown): void {
  if (!isRecording()) return;
  const text = scrub(typeof chunk === 'string' ? chunk : Buffer.from(chunk as Uint8Array).toString());
  if (length < HASHED) kept += text.slice(0, HASHED - length);
  length += text.length;
}

export function printUncaught(error: unknown): void {
  print(`Uncaught ${explain(error)}\n`);
}

export function takeOutput(): string {
  const rest = length > SHOWN ? `… (${length} characters, ${hashText(kept).toString(16)})` : '';
  const output = kept.slice(0, SHOWN) + rest;
  kept = '';
  length = 0;
  return output;
}

function createOutput(fd: number): Writable {
  const stream = new (builtin('stream').Writable)({ write: (_chunk, _encoding, done) => done() });
  function write(chunk: unknown, ...rest: unknown[]): boolean {
    print(chunk);
    const done = rest.at(-1);
    if (typeof done === 'function') process.nextTick(done as Callable);
    return true;
  }
  replace(stream, { fd, write, end: () => stream });
  return stream;
}

let input: Readable | undefined;

function emptyInput(): Readable {
  afterInput(() => (input = undefined));
  return (input ??= Object.assign(builtin('stream').Readable.from([], { objectMode: false }), { fd: 0 }));
}

export function captureStreams(): void {
  provide(process, 'stdin', emptyInput);
  provide(
    process,
    'stdout',
    once(() => createOutput(1)),
  );
  provide(
    process,
    'stderr',
    once(() => createOutput(2)),
  );
  // Node would keep the streams that it found first, which may be another function's own.
  provide(console, '_stdout', () => process.stdout);
  provide(console, '_stderr', () => process.stderr);
  // Its timings come from the real clock.
  replace(console, { time: () => undefined, timeLog: console.log, timeEnd: console.log });
}
