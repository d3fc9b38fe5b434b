/** A PostgreSQL driver's socket leads to the throw-away server, whatever address its settings name. */
import type { Socket } from 'node:net';
import { systemError } from '../observe/scene.js';
import type { Callable } from '../realm/kinds.js';
import { builtin, patchOnce, replace, wrap } from '../realm/patching.js';
import { hangUp, talk } from './postgres.js';

const DRIVERS = /[\\/]node_modules[\\/](?:pg|postgres|pg-promise|slonik)[\\/]/;
const TLS_REQUEST = Buffer.from([0, 0, 0, 8, 4, 210, 22, 47]);
const TERMINATE = Buffer.from([88, 0, 0, 0, 4]);

const served = new WeakSet<object>();
let connections = 0;

/** The port says nothing, and a driver writes only once it is connected. */
export function isCalledByDriver(): boolean {
  const { prepareStackTrace, stackTraceLimit } = Error;
  Error.prepareStackTrace = (_error, frames) => frames.map((frame) => frame.getFileName()).join('\n');
  Error.stackTraceLimit = 6;
  const { stack = '' } = new Error();
  Object.assign(Error, { prepareStackTrace, stackTraceLimit });
  return DRIVERS.test(stack);
}

/** Settings for a hosted database often insist on TLS. The same socket then passes for an encrypted one. */
const pretendTls = patchOnce(() => {
  wrap(builtin('tls'), 'connect', (proceed, args) => {
    const { socket } = Object(args[0]) as { socket?: Socket };
    if (!socket || !served.has(socket)) return proceed(args);
    process.nextTick(() => socket.emit('secureConnect'));
    return socket;
  });
});

export function connectToPostgres(socket: Socket, onConnect: unknown): Socket {
  const connection = ++connections;
  const answer = (bytes: Buffer): Buffer | null | undefined => {
    if (bytes.equals(TLS_REQUEST)) return Buffer.from('S');
    return bytes.equals(TERMINATE) ? null : talk(connection, bytes);
  };
  const write = (bytes: Buffer, done: (error?: Error) => void): void => {
    const said = answer(bytes);
    if (said === undefined) return done(systemError('ECONNRESET', 'the database is not available'));
    if (said === null || said.length > 0) process.nextTick(() => socket.destroyed || socket.push(said));
    done();
  };
  const itself = (): Socket => socket;
  pretendTls();
  served.add(socket);
  replace(socket, {
    _write: (chunk: string | Buffer, encoding: BufferEncoding, done: Callable) =>
      write(typeof chunk === 'string' ? Buffer.from(chunk, encoding) : chunk, done),
    _writev: (parts: { chunk: Buffer }[], done: Callable) =>
      write(Buffer.concat(parts.map(({ chunk }) => chunk)), done),
    _read: () => undefined,
    _final: (done: Callable) => (process.nextTick(() => socket.destroy()), done()),
    _destroy: (error: unknown, done: Callable) => {
      hangUp(connection);
      done(error);
      process.nextTick(() => socket.emit('close', Boolean(error)));
    },
    ...{ ref: itself, unref: itself, setTimeout: itself, setKeepAlive: itself, setNoDelay: itself },
  });
  // A driver may connect a socket again that it has closed.
  if (socket.destroyed) (socket as unknown as { _undestroy(): void })._undestroy();
  if (typeof onConnect === 'function') socket.once('connect', onConnect as Callable);
  process.nextTick(() => socket.destroyed || (socket.emit('connect'), socket.emit('ready')));
  return socket;
}
