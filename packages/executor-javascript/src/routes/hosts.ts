/** Hands a request to Node's kind of listener, or to a `fetch` function. No socket is opened. */
import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Socket } from 'node:net';
import type { Message } from '@confidence-scorer/input-generation';
import { builtin } from '../realm/patching.js';
import { wholeBody } from '../world/requests.js';
import type { Answer, Host } from './host.js';
import { watchHeaders, watchNodeRequest } from './watch.js';

export type Listener = (request: IncomingMessage, response: ServerResponse) => unknown;

export const ORIGIN = 'http://localhost';
const HEAD_END = '\r\n\r\n';
const CUT_OFF: Answer = { status: 500, headers: [], body: Buffer.from('the connection was closed') };

function headersOf({ headers, body }: Message): [string, string][] {
  const length: [string, string][] = body === undefined ? [] : [['content-length', String(Buffer.byteLength(body))]];
  const given = headers.map(([name, value]): [string, string] => [name.toLowerCase(), value]);
  return [['host', 'localhost'], ...given, ...length];
}

function answerIn(written: string): Answer {
  const headEnd = written.indexOf(HEAD_END);
  const [first = '', ...lines] = written.slice(0, headEnd).split('\r\n');
  const headers = lines.map((line) => [line.replace(/:.*/, '').toLowerCase(), line.replace(/.*?:\s*/, '')] as const);
  const rest = written.slice(headEnd + HEAD_END.length);
  return {
    status: Number(first.split(' ')[1]),
    headers,
    body: Buffer.from(wholeBody(new Map(headers), rest) ?? rest, 'latin1'),
  };
}

export function nodeHost(listener: Listener): Host {
  const { IncomingMessage, ServerResponse } = builtin('http');
  return (message) =>
    new Promise((resolve) => {
      let written = '';
      const socket = new (builtin('stream').Duplex)({
        read: () => undefined,
        write(chunk: Buffer, _encoding, done) {
          written += chunk.toString('latin1');
          done();
        },
      }) as Socket;
      const itself = (): Socket => socket;
      const adjustments = { setTimeout: itself, setNoDelay: itself, setKeepAlive: itself, destroySoon: itself };
      Object.assign(socket, adjustments, { remoteAddress: '127.0.0.1', remotePort: 49153, localPort: 80 });
      socket.on('error', () => undefined).once('close', () => resolve(CUT_OFF));

      const headers = headersOf(message);
      const request = Object.assign(new IncomingMessage(socket), {
        ...{ method: message.method, url: message.url, complete: true },
        ...{ httpVersion: '1.1', httpVersionMajor: 1, httpVersionMinor: 1 },
        ...{ headers: Object.fromEntries(headers), rawHeaders: headers.flat() },
      });
      if (message.body !== undefined) request.push(Buffer.from(message.body));
      request.push(null);
      watchNodeRequest(request);

      const response = Object.assign(new ServerResponse(request), { sendDate: false });
      response.assignSocket(socket);
      response.once('finish', () => {
        resolve(answerIn(written));
        process.nextTick(() => response.emit('close'));
      });
      listener(request, response);
    });
}

export function webRequest<Made extends Request>(
  Class: new (url: string, init: RequestInit) => Made,
  message: Message,
): Made {
  const { method, url, body } = message;
  const request = new Class(ORIGIN + url, {
    method,
    headers: headersOf(message),
    ...(!/^(GET|HEAD)$/.test(method) && { body }),
  });
  watchHeaders(request.headers);
  return request;
}

export async function answerOf(response: Response): Promise<Answer> {
  return { status: response.status, headers: [...response.headers], body: Buffer.from(await response.arrayBuffer()) };
}

export function fetchHost(fetch: (request: Request) => Response | Promise<Response>): Host {
  return async (message) => answerOf(await fetch(webRequest(Request, message)));
}
