/** Records HTTP requests by what they ask, whichever client makes them, and answers them from the input. */
import type { Duplex } from 'node:stream';
import type { Reply } from '@confidence-scorer/input-generation';
import type { Snapshot } from '@confidence-scorer/executor-api';
import { step } from '../instrument/counting/budget.js';
import { markDeliberate } from '../observe/endings.js';
import { recordEffect, scene, systemError } from '../observe/scene.js';
import { snapshot } from '../observe/snapshot.js';
import { contentSnapshot, scrub } from '../observe/text.js';
import { asExecutor } from '../realm/intrinsics.js';
import { builtin, patchOnce, replace } from '../realm/patching.js';

type Header = readonly [name: string, value: string];

interface Endpoint {
  readonly host?: string;
  readonly port?: number | string;
}

const { parse } = JSON;
const AUTOMATIC_HEADER =
  /^((connection|content-length|transfer-encoding|accept-encoding):|accept:(application\/json, text\/plain, )?\*\/\*$|user-agent:(node|undici|axios|got)\b|content-type:text\/plain;charset=UTF-8$)/;
const WITHOUT_BODY = [204, 205, 304];
const HEAD_END = '\r\n\r\n';

function bodySnapshot(body: Buffer): Snapshot {
  if (body.length === 0) return null;
  const text = body.toString();
  // Parsed, the body `"a"` would read as the body `a` does.
  if (!/^\s*[[{]/.test(text)) return contentSnapshot(body);
  try {
    return snapshot(parse(text));
  } catch {
    return contentSnapshot(body);
  }
}

const isHostOf = (url: string, host: string): boolean => url.toLowerCase().split('/')[2] === host.toLowerCase();

/** Undefined where the input says that the connection fails. */
function exchange(method: string, url: string, given: readonly Header[], body: Buffer): Reply | undefined {
  asExecutor(() => {
    // Each client draws its own boundary for a form.
    const boundary = /boundary="?([^";]+)/.exec(given.find(([name]) => name === 'content-type')?.[1] ?? '')?.[1];
    const steady = (text: string): string => (boundary ? text.replaceAll(boundary, 'boundary') : text);
    const headers = given
      .filter(
        ([name, value]) => !AUTOMATIC_HEADER.test(`${name}:${value}`) && !(name === 'host' && isHostOf(url, value)),
      )
      .map(([name, value]) => [name, scrub(steady(value))] as const)
      .sort();
    const content = bodySnapshot(Buffer.from(steady(body.toString('latin1')), 'latin1'));
    recordEffect({ kind: 'request', method, url: scrub(url.replace(/#.*/, '')), headers, body: content });
  });
  return scene.reply.status === 0 ? undefined : scene.reply;
}

const connectionRefused = (): Error => systemError('ECONNREFUSED', 'connection refused');
const statusText = (status: number): string => builtin('http').STATUS_CODES[status] ?? 'Unknown';

/** What a page's own address stands for, where code asks for a path alone. */
const PAGE_ORIGIN = 'http://localhost';

async function fetch(resource: string | URL | Request, options?: RequestInit): Promise<Response> {
  step();
  const request = new Request(
    typeof resource === 'string' && resource[0] === '/' ? PAGE_ORIGIN + resource : resource,
    options,
  );
  request.signal.throwIfAborted();
  const body = Buffer.from(request.body ? await request.arrayBuffer() : new ArrayBuffer(0));
  const reply = exchange(request.method, request.url, [...request.headers], body);
  if (!reply) throw markDeliberate(new TypeError('fetch failed', { cause: connectionRefused() }));
  const { status } = reply;
  const init = { status, statusText: statusText(status), headers: { 'content-type': 'application/json' } };
  const response = new Response(WITHOUT_BODY.includes(status) ? null : reply.body, init);
  return Object.defineProperty(response, 'url', { value: request.url });
}

export function interceptFetch(): void {
  replace(globalThis, { fetch });
}

/** Undefined while more is to come. */
export function wholeBody(headers: ReadonlyMap<string, string>, received: string): string | undefined {
  if (headers.get('transfer-encoding') !== 'chunked') {
    return received.length >= Number(headers.get('content-length') ?? 0) ? received : undefined;
  }
  let body = '';
  for (let at = 0; received.includes('\r\n', at);) {
    const start = received.indexOf('\r\n', at) + 2;
    const size = parseInt(received.slice(at, start), 16);
    if (size === 0) return body;
    body += received.slice(start, start + size);
    at = start + size + 2;
  }
  return undefined;
}

function replyText({ status, body: text }: Reply, method: string): string {
  const body = WITHOUT_BODY.includes(status) || method === 'HEAD' ? '' : text;
  const headers = `Content-Type: application/json\r\nContent-Length: ${Buffer.byteLength(body)}\r\nConnection: close`;
  return `HTTP/1.1 ${status} ${statusText(status)}\r\n${headers}${HEAD_END}${body}`;
}

/** What Node's client writes a request to, and reads the reply from. */
function createSocket(protocol: string, { host = 'localhost', port }: Endpoint = {}): Duplex {
  const isUsualPort = port === undefined || Number(port) === (protocol === 'https:' ? 443 : 80);
  const origin = `${protocol}//${host.includes(':') ? `[${host}]` : host.toLowerCase()}${isUsualPort ? '' : `:${port}`}`;
  let sent = '';
  function answer(): void {
    const headEnd = sent.indexOf(HEAD_END);
    if (headEnd === -1) return;
    const [first = '', ...lines] = sent.slice(0, headEnd).split('\r\n');
    const headers = lines.map((line): Header => [line.replace(/:.*/, '').toLowerCase(), line.replace(/.*?:\s*/, '')]);
    const named = new Map(headers);
    const body = wholeBody(named, sent.slice(headEnd + HEAD_END.length));
    if (body === undefined) return;
    sent = '';
    const [method = '', path = ''] = first.split(' ');
    const url = path.startsWith('/') ? origin + path : path;
    const reply = exchange(method, url, headers, Buffer.from(body, 'latin1'));
    process.nextTick(() => (reply ? socket.push(replyText(reply, method)) : socket.destroy(connectionRefused())));
  }
  const socket = new (builtin('stream').Duplex)({
    read: () => undefined,
    write(chunk: Buffer, _encoding, done) {
      sent += chunk.toString('latin1');
      answer();
      done();
    },
  });
  const itself = (): Duplex => socket;
  const adjustments = { setTimeout: itself, setNoDelay: itself, setKeepAlive: itself, ref: itself, unref: itself };
  return Object.assign(socket, adjustments, { destroySoon: () => socket.destroy(), encrypted: protocol === 'https:' });
}

export const interceptHttp = patchOnce(() =>
  replace(builtin('http').Agent.prototype, { createConnection: (to?: Endpoint) => createSocket('http:', to) }),
);
export const interceptHttps = patchOnce(() =>
  replace(builtin('https').Agent.prototype, { createConnection: (to?: Endpoint) => createSocket('https:', to) }),
);
