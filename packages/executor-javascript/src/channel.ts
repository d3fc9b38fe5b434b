import type { DatabaseRequest, Reply, Request } from '@confidence-scorer/executor-api';

// Kept from before the code under test, or the executor's own interception, can replace them.
const { readSync, writeSync } = process.getBuiltinModule('fs');
const { parse, stringify } = JSON;
const { wait } = Atomics;
const reallyExit = (process as unknown as { reallyExit(code: number): never }).reallyExit.bind(process);

const STANDARD_ERROR = 2;
const REQUESTS = 3;
const REPLIES = 4;
const NEWLINE = 10;

const chunk = Buffer.allocUnsafe(256 * 1024);
let unread = Buffer.alloc(0);

export const isChannel = (descriptor: unknown): boolean => descriptor === REQUESTS || descriptor === REPLIES;

/** Ends the process without running the handlers that the code under test has added. */
export function quit(): never {
  return reallyExit(0);
}

/** For a fault of the executor's own. The engine quotes what a dead executor last wrote. */
export function crash(fault: unknown): never {
  writeSync(STANDARD_ERROR, `${String(fault)}\n`);
  return reallyExit(1);
}

function blocking(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if (!/^(EAGAIN|EINTR)$/.test((error as NodeJS.ErrnoException).code ?? '')) quit();
      wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

/** Blocks, so that nothing of the code under test runs between requests. Exits once the engine has gone. */
export function receive(): Request {
  const parts: Buffer[] = [];
  while (!unread.includes(NEWLINE)) {
    parts.push(unread);
    const length = blocking(() => readSync(REQUESTS, chunk));
    if (length === 0) quit();
    unread = Buffer.from(chunk.subarray(0, length));
  }
  const end = unread.indexOf(NEWLINE);
  const line = Buffer.concat([...parts, unread.subarray(0, end)]).toString();
  unread = unread.subarray(end + 1);
  return parse(line) as Request;
}

export function send(reply: Reply | DatabaseRequest): void {
  const bytes = Buffer.from(`${stringify(reply)}\n`);
  for (let sent = 0; sent < bytes.length;) sent += blocking(() => writeSync(REPLIES, bytes, sent));
}
