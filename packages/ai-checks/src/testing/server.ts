import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { afterEach } from '@jest/globals';

export interface Received {
  readonly path: string;
  readonly headers: IncomingHttpHeaders;
  readonly body: Record<string, unknown>;
  /** The system prompt and the user's, joined. */
  readonly prompt: string;
}

export type Responder = (request: Received, response: ServerResponse) => void;

const running: (() => Promise<void>)[] = [];
afterEach(async () => {
  await Promise.all(running.splice(0).map((stop) => stop()));
});

/** A loopback server that uses its responders in turn, and the last from then on. */
export async function serve(...responders: Responder[]) {
  const requests: Received[] = [];
  const server = createServer(async (incoming, response) => {
    const body = JSON.parse(await text(incoming));
    const prompt = [body.system ?? '', ...body.messages.map(({ content }: { content: string }) => content)].join('\n');
    const request = { path: incoming.url!, headers: incoming.headers, body, prompt };
    requests.push(request);
    responders[Math.min(requests.length, responders.length) - 1]!(request, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const stop = async () => {
    server.closeAllConnections();
    await new Promise((resolve) => server.close(resolve));
  };
  running.push(stop);
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, server, requests, stop };
}

export function sends(status: number, body: unknown, headers: Record<string, string> = {}): Responder {
  return (_request, response) => {
    const isText = typeof body === 'string';
    response.writeHead(status, { 'content-type': isText ? 'text/html' : 'application/json', ...headers });
    response.end(isText ? body : JSON.stringify(body));
  };
}

/** A model's answer, in the form of whichever API was called. */
export function says(answer: unknown, { cut = false, extra = {} } = {}): Responder {
  const content = typeof answer === 'string' ? answer : JSON.stringify(answer);
  return (request, response) => sends(200, { ...replyTo(request, content, cut), ...extra })(request, response);
}

export const tokensOf = ({ prompt }: Received) => Math.ceil(prompt.length / 4);

function replyTo(request: Received, content: string, cut: boolean): object {
  const input = tokensOf(request);
  if (request.path.endsWith('/v1/messages')) {
    return {
      content: [
        { type: 'thinking', thinking: 'Hm.' },
        { type: 'text', text: content },
      ],
      stop_reason: cut ? 'max_tokens' : 'end_turn',
      usage: { input_tokens: input, output_tokens: 9 },
    };
  }
  const message = { role: 'assistant', content };
  const reason = cut ? 'length' : 'stop';
  if (request.path.endsWith('/api/chat')) {
    return { message, done: true, done_reason: reason, prompt_eval_count: input, eval_count: 9 };
  }
  return { choices: [{ message, finish_reason: reason }], usage: { prompt_tokens: input, completion_tokens: 9 } };
}

export const neverAnswers: Responder = () => {};
