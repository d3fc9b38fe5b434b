/** Connections, name look-ups and threads are refused. A server seems to listen, and nobody ever calls. */
import type { EventEmitter } from 'node:events';
import type { Server, Socket } from 'node:net';
import { connectToPostgres, isCalledByDriver } from '../database/postgres-socket.js';
import { refuse, scene } from '../observe/scene.js';
import { type Callable, isObject, type Members } from '../realm/kinds.js';
import { builtin, patchOnce, replace } from '../realm/patching.js';
import { onRelease } from '../realm/reuse.js';

const ANY_PORT = 49152;

function endpointOf(args: unknown[]): Members {
  const [first, second] = args.flat();
  return isObject(first) ? (first as Members) : { port: first, host: typeof second === 'string' ? second : undefined };
}

/** The servers that the code under test believes to be listening. */
export const listeningServers = new Set<EventEmitter>();

onRelease(() => listeningServers.clear());

function listen(this: EventEmitter, ...args: unknown[]): EventEmitter {
  if (scene.loading) listeningServers.add(this);
  const address = { address: '127.0.0.1', family: 'IPv4', port: Number(endpointOf(args).port) || ANY_PORT };
  replace(this, { address: () => address, listening: true });
  if (typeof args.at(-1) === 'function') this.once('listening', args.at(-1) as Callable);
  process.nextTick(() => this.emit('listening'));
  return this;
}

function close(this: Server, callback?: Callable): Server {
  replace(this, { listening: false });
  if (callback) this.once('close', callback);
  process.nextTick(() => this.emit('close'));
  return this;
}

function connect(this: Socket, ...args: unknown[]): Socket {
  if (isCalledByDriver()) return connectToPostgres(this, args.flat().at(-1));
  const { path, host = 'localhost', port } = endpointOf(args);
  const error = refuse(`connect ${String(path ?? `${String(host)}:${String(port)}`)}`, 'ECONNREFUSED');
  // Writes wait while a socket is connecting, and so fail with the refusal.
  Object.assign(this, { connecting: true });
  process.nextTick(() => this.destroy(error));
  return this;
}

function refuseByCallback(what: string, args: unknown[]): void {
  const error = refuse(what);
  if (typeof args.at(-1) === 'function') process.nextTick(args.at(-1) as Callable, error);
}

export const refuseSockets = patchOnce(() => {
  const net = builtin('net');
  replace(net.Server.prototype, { listen, close });
  replace(net.Socket.prototype, { connect });
});

export const refuseDatagrams = patchOnce(() => {
  const send = (...args: unknown[]): void => refuseByCallback('send a datagram', args);
  replace(builtin('dgram').Socket.prototype, { bind: listen, send, connect: send });
});

export const refuseLookUps = patchOnce(() => {
  const dns = builtin('dns');
  for (const name of Object.keys(dns.promises).filter((key) => /^(lookup|resolve|reverse)/.test(key))) {
    const what = (host: unknown): string => `look up ${String(host)}`;
    const byCallback = { [name]: (...args: unknown[]) => refuseByCallback(what(args[0]), args) };
    const byPromise = { [name]: (host: unknown) => Promise.reject(refuse(what(host))) };
    for (const owner of [dns, dns.Resolver.prototype]) replace(owner, byCallback);
    for (const owner of [dns.promises, dns.promises.Resolver.prototype]) replace(owner, byPromise);
  }
});

/** A thread would have a clock, files and sockets of its own. */
export const refuseThreads = patchOnce(() => {
  replace(builtin('worker_threads'), {
    Worker: function Worker(): never {
      throw refuse('start a worker thread');
    },
  });
});
