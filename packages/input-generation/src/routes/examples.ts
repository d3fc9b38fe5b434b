/** Requests that the user wrote under `inputs:`, each as an object of its parts. */
import { is } from '../model/recipes.js';
import type { Call, Input, Recipe } from '../recipe.js';
import type { Signature } from '../spec.js';
import { withIntakes } from './intake.js';
import { type Endpoint, REQUEST_PARTS } from './route.js';

function requestFrom([written = null]: readonly Recipe[], endpoints: readonly Endpoint[]): Input | undefined {
  if (!is('object', written)) return undefined;
  const fields = new Map(written.entries);
  const endpoint = endpoints.find(({ method }) => method === (fields.get('method') ?? method));
  const parts = written.entries.filter(([key]) => key === 'user' || REQUEST_PARTS.some((part) => part === key));
  if (!endpoint || parts.length + Number(fields.has('method')) < fields.size) return undefined;
  const encoding = endpoint.encoding === 'form' ? [['encoding', 'form'] as const] : [];
  return {
    args: [
      {
        $: 'object',
        as: 'request',
        entries: [['route', `${endpoint.method} ${endpoint.path}`], ...encoding, ...parts],
      },
    ],
  };
}

export function withRequests(
  signature: Signature,
  calls: readonly (Call | undefined)[],
  notes: string[],
): { readonly signature: Signature; readonly examples: (Input | undefined)[] } {
  const examples = calls.map((call, index) => {
    const input = call && requestFrom(call.args, signature.route?.endpoints ?? []);
    if (call && !input)
      notes.push(`Example ${index + 1} is not used: a request has only method, ${REQUEST_PARTS.join(', ')} and user.`);
    return input;
  });
  const given = { ...signature, examples: [...examples.filter((one) => one !== undefined), ...signature.examples] };
  return { signature: signature.intakes ? withIntakes(given, signature.intakes) : given, examples };
}
