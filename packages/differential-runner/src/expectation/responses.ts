import { hasTag, type Snapshot, statusIn } from '@confidence-scorer/executor-api';
import { type Input, messageOf, type Request } from '@confidence-scorer/input-generation';
import type { Difference } from '../compare/difference.js';
import type { ExpectedResponse, Untestable } from '../expected.js';
import type { Trial } from '../sessions/session-pair.js';

/** A test's server or client has another. */
const OWN_ORIGIN = /\/\/(localhost|testserver)(?![\w.:-])/;

function jsonOf(value: Snapshot): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return (value as Snapshot[]).map(jsonOf);
  if (!hasTag(value, 'object')) throw new RangeError('It was cut off.');
  return Object.fromEntries(value.entries.map(([key, part]) => [key, jsonOf(part)]));
}

function obstacleIn(input: Input, request: Request): string | undefined {
  if (input.earlier) return 'it needs earlier requests';
  const isSignedIn = request.user !== undefined || JSON.stringify(messageOf(request).headers).includes('jwt-of-user');
  return isSignedIn ? "it needs a signed-in user, whom only the application's own keys can make" : undefined;
}

/** What the base answered to a request, as far as the head answers otherwise. */
export function expectedResponse(
  { input, base, signature }: Trial,
  request: Request,
  difference: Difference,
): ExpectedResponse | Untestable {
  const obstacle = obstacleIn(input, request);
  if (obstacle !== undefined) return { untestable: obstacle };
  const route = signature?.route;
  const status = statusIn(base.result);
  if (!route || !status || !('area' in difference) || base.calls)
    return { untestable: 'it does not show in the response alone' };
  const { framework, application } = route;
  const expected = { version: 1, area: 'response', framework, application, status } as const;
  if (difference.kind === 'ending' || difference.at.path === '.status' || !hasTag(difference.whole[0], 'instance'))
    return expected;
  if (base.random || base.readClock) return { untestable: 'the response may hold a time or a random value' };
  const { headers, body } = Object.fromEntries(difference.whole[0].entries);
  const [, header] = /^\.headers\W+([\w-]+)/.exec(difference.at.path) ?? [];
  try {
    const sent = header === undefined ? {} : (jsonOf(headers ?? null) as Record<string, string | undefined>);
    const part =
      header === undefined ? { body: jsonOf(body ?? '') } : { header: [header, sent[header] ?? null] as const };
    if (OWN_ORIGIN.test(JSON.stringify(part))) return { untestable: "the response holds the server's own address" };
    return { ...expected, ...part };
  } catch {
    return { untestable: 'the value that differs cannot be written down' };
  }
}
