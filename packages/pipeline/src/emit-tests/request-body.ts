/** The lines of a test that sends a request, with the framework's own client where it has one. */
import type { ExpectedResponse } from '@confidence-scorer/differential-runner';
import {
  type Input,
  type Language,
  messageOf,
  printRecipe,
  readInput,
  type Recipe,
  requestOf,
} from '@confidence-scorer/input-generation';
import { type TestFile, Unwritable } from './test-file.js';

export interface RequestCase {
  readonly language: Language;
  readonly input: Input;
  readonly expected: ExpectedResponse;
}

/** All but `send` are expressions of the variable `response`. */
interface Client {
  readonly send: (call: Sending) => string;
  readonly status: string;
  readonly json: string;
  readonly text: string;
  header(name: string): string;
}

/** Each text is source. */
interface Sending extends Record<'method' | 'url' | 'headers', string> {
  readonly body: string | undefined;
  readonly file: TestFile;
  application(): string;
}

const FETCHED = {
  status: 'response.status',
  json: 'await response.json()',
  text: 'await response.text()',
  header: (name: string) => `response.headers.get(${name})`,
};
const IN_PYTHON = {
  status: 'response.status_code',
  json: 'response.json()',
  text: 'response.text',
  header: FETCHED.header,
};

const init = ({ method, headers, body }: Sending): string =>
  `{ method: ${method}, headers: ${headers}${body ? `, body: ${body}` : ''} }`;

const CLIENTS: Readonly<Record<string, Client>> = {
  Express: {
    ...FETCHED,
    send: (it) => `await ${it.file.helper?.('send')}(${it.application()}, ${it.url}, ${init(it)})`,
  },
  Hono: { ...FETCHED, send: (it) => `await ${it.application()}.request(${it.url}, ${init(it)})` },
  Fastify: {
    send: (it) => `await ${it.application()}.inject({ url: ${it.url}, ${init(it).slice(2)})`,
    status: 'response.statusCode',
    json: 'response.json()',
    text: 'response.body',
    header: (name) => `(response.headers[${name}] ?? null)`,
  },
  FastAPI: {
    ...IN_PYTHON,
    send: ({ file, application, method, url, headers, body }) =>
      `${file.nameOf({ module: 'fastapi.testclient', name: 'TestClient' })}(${application()}, raise_server_exceptions=False)` +
      `.request(${method}, ${url}, headers=${headers}${body ? `, content=${body}` : ''}, follow_redirects=False)`,
  },
  Flask: {
    ...IN_PYTHON,
    json: 'response.get_json()',
    send: ({ application, method, url, headers, body }) =>
      `${application()}.test_client(use_cookies=False).open(${url}, method=${method}, headers=${headers}${body ? `, data=${body}` : ''})`,
  },
};

export function requestBody({ language, input, expected }: RequestCase, file: TestFile): string[] {
  const { framework, application, status, header, body } = expected;
  const request = requestOf(input);
  const client = Object.hasOwn(CLIENTS, framework) ? CLIENTS[framework] : undefined;
  if (!request) throw new Unwritable('its stored input is not valid');
  if (framework === 'Django')
    throw new Unwritable('a test would start Django with your settings, and so with your database');
  if (!client) throw new Unwritable(`a test cannot start a ${framework} application as its own server does`);
  const print = (recipe: Recipe): string => printRecipe(recipe, language);
  const message = messageOf(request);
  const sent = client.send({
    ...{
      method: print(message.method),
      url: print(message.url),
      headers: print({ $: 'object', entries: message.headers }),
    },
    ...{ body: message.body && print(message.body), file },
    application() {
      if (!application) throw new Unwritable('no module exports the application');
      const name = file.nameOf(application);
      return application.factory ? `(${file.settled(`${name}()`)})` : name;
    },
  });
  const equal = (expression: string, value: unknown): string[] =>
    file.assert(expression, { is: 'equal', value: readInput({ args: [value] })?.args[0] ?? null });
  const lines = [
    file.declare('response', sent),
    ...equal(client.status, status),
    ...(header ? equal(client.header(print(header[0])), header[1]) : []),
    ...(body === undefined ? [] : equal(typeof body === 'string' ? client.text : client.json, body)),
  ];
  return input.surroundings?.length ? file.surround(input.surroundings, lines) : lines;
}
