import { hasTag, type Snapshot, statusIn } from '@confidence-scorer/executor-api';
import { type Input, messageOf, requestOf } from '@confidence-scorer/input-generation';
import type { Difference } from '../compare/difference.js';
import type { ExpectedResponse, Untestable } from '../expected.js';
import type { Trial } from '../sessions/session-pair.js';

function jsonOf(value: Snapshot): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return (value as Snapshot[]).map(jsonOf);
  if (!hasTag(value, 'object')) throw new RangeError('It was cut off.');
  return Object.fromEntries(value.entries.map(([key, part]) => [key, jsonOf(part)]));
}

function obstacleIn(input: Input): string | undefined {
  const request = requestOf(input);
  if (input.earlier) return 'it needs earlier requests';
  const isSignedIn =
    request && (request.user !== undefined || JSON.stringify(messageOf(request).headers).includes('jwt-of-user'));
  return isSignedIn ? "it needs a signed-in user, whom only the application's own keys can make" : undefined;
}

/** What the base answered to a request, as far as the head answers otherwise. */
export function expectedResponse(
  { input, base, signature }: Trial,
  difference: Difference,
): ExpectedResponse | Untestable {
  const obstacle = obstacleIn(input);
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
    if (header === undefined) return { ...expected, body: jsonOf(body ?? '') };
    const value = (jsonOf(headers ?? null) as Record<string, string | undefined>)[header];
    return { ...expected, header: [header, value ?? null] };
  } catch {
    return { untestable: 'the value that differs cannot be written down' };
  }
}
