/** Sends one input's requests, and words what came back. */
import { RESPONSE, type Result, SERVER_ERROR, type Snapshot } from '@confidence-scorer/executor-api';
import { type Call, type Input, messageOf, requestOf, withRequestPart } from '@confidence-scorer/input-generation';
import { adapters } from '../adapters/adapter.js';
import { buildAll } from '../build/recipes.js';
import { budget } from '../instrument/counting/budget.js';
import { explain, isFaultOfSurroundings } from '../observe/endings.js';
import type { Draft } from '../observe/scene.js';
import { snapshot } from '../observe/snapshot.js';
import { contentSnapshot, scrub, textSnapshot } from '../observe/text.js';
import { asCode } from '../realm/intrinsics.js';
import type { Members } from '../realm/kinds.js';
import { settle, type Task } from '../run/event-loop.js';
import { startCall } from '../world/world.js';
import type { Answer, Host } from './host.js';
import { sender } from './sender.js';
import { MARK, startProbe } from './watch.js';

const { parse } = JSON;
const MAX_MESSAGE = 500;
/** These follow from the body, the connection or the requests that came before. */
const DERIVED =
  /^(date|etag|content-length|connection|keep-alive|transfer-encoding|x-response-time|server-timing|(x-)?ratelimit-(remaining|reset))$/;

function bodyOf({ body, decoded, headers }: Answer): Snapshot {
  if (decoded !== undefined) return snapshot(decoded);
  if (body.length === 0) return '';
  try {
    if (headers.some(([name, value]) => name === 'content-type' && /\bjson\b/.test(value)))
      return snapshot(parse(body.toString()));
  } catch {
    // A client would get the text.
  }
  return contentSnapshot(body);
}

function resultOf(answer: Answer): Result {
  const { status, body, native } = answer;
  if (status === 500) {
    const text = scrub(body.toString()).replace(/^[^]*<pre>|<br>[^]*|<\/pre>[^]*/g, '');
    const error = { $: 'error', classes: [SERVER_ERROR], message: text.slice(0, MAX_MESSAGE), entries: [] } as const;
    return { kind: 'threw', error, ...(native && { native }) };
  }
  const headers = new Map<string, string>();
  for (const [name, given] of answer.headers.filter(([name]) => !DERIVED.test(name)).sort()) {
    // One helper names the usual encoding of JSON, and another leaves it unsaid.
    const value = name === 'content-type' ? given.replace(/(?<=json);\s*charset=utf-8$/i, '') : given;
    headers.set(name, headers.has(name) ? `${headers.get(name)}, ${value}` : value);
  }
  const entries = [...headers].map(([name, value]) => [name, textSnapshot(value)] as const);
  const fields = [
    ['status', status],
    ['headers', { $: 'object', entries }],
    ['body', bodyOf(answer)],
  ] as const;
  return { kind: 'returned', value: { $: 'instance', class: RESPONSE, data: true, entries: fields } };
}

/** What a server makes of a handler that throws. */
export function crashAnswer(error: unknown): Answer {
  return { status: 500, headers: [], body: Buffer.from(explain(error)), native: isFaultOfSurroundings(error) };
}

function marked(call: Call): Call {
  const { body, encoding } = requestOf(call) ?? {};
  const withQuery = withRequestPart(call, ['query', MARK], 'query');
  const takesMark = typeof body === 'object' && !Array.isArray(body) && encoding === undefined;
  return takesMark ? withRequestPart(withQuery, ['body', MARK], 'body') : withQuery;
}

function* send(host: Host, given: Call): Task<Result> {
  const isProbe = requestOf(given)?.probe === true;
  const call = isProbe ? marked(given) : given;
  const request = requestOf(call);
  if (!request) return { kind: 'unbuilt', reason: 'it is a route now, and the input is no request' };
  const plain = messageOf(request);
  if (/\/(\.\.?)?(?=\/|\?|$)/.test(plain.url.slice(1)) && request.params)
    return { kind: 'unbuilt', reason: 'a parameter of its path is no segment' };
  const message = adapters.reduce((one, adapter) => adapter.sign?.(one) ?? one, plain);
  const [parts] = buildAll(call.args) as Members[];
  sender.user = request.user;
  if (isProbe) startProbe(Object.keys(parts?.params ?? {}));
  const settled = yield* settle(asCode(() => host(message, parts ?? {})));
  if (budget.ending || !settled) return budget.ending ?? { kind: 'hung', why: 'never-settles' };
  return resultOf('value' in settled ? (settled.value as Answer) : crashAnswer(settled.error));
}

export function* exchange(host: Host, input: Input, outcome: Draft): Task<void> {
  sender.input = input;
  const before: Result[] = [];
  for (const call of input.earlier ?? []) before.push(yield* send(host, call));
  if (before.length > 0) outcome.before = before;
  startCall();
  outcome.result = budget.ending ?? (yield* send(host, input));
}
