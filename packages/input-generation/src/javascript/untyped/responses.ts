/** What is known of a request handler's `res` and `next`, however its code happens to use them. */
import type { Parameter, Spec } from '../../spec.js';
import { mapFields } from '../specs.js';

const REQUEST = /^_?(req|request)$/;
const RESPONSE = /^(res|response|reply)$/;

/** `return res.json(body)` and `return next(error)` only end the handler, so they answer nothing. */
export function withResponse(parameters: readonly Parameter[]): Parameter[] {
  const at = parameters.findIndex(({ name }) => RESPONSE.test(name));
  const request = parameters[at - 1];
  if (!request || !(REQUEST.test(request.name) || request.name === `arg${at - 1}`)) return [...parameters];
  return parameters.map((parameter, index) => {
    const isAnswered = index === at || (index === at + 1 && parameter.name === 'next');
    return isAnswered ? { ...parameter, spec: responding(parameter.spec) } : parameter;
  });
}

function responding(spec: Spec): Spec {
  if (spec.kind === 'collaborators') {
    // These read a header, which a handler may well hand on.
    const members = mapFields(spec.members, (member, name) => (/^(get|has)/.test(name) ? member : responding(member)));
    return { ...spec, members };
  }
  if (spec.kind !== 'callbacks' || typeof spec.returns !== 'object') return spec;
  const { returns, ...silent } = spec;
  if (returns.kind === 'collaborators') return { ...spec, returns: responding(returns), role: 'link' };
  return returns.kind === 'anything' ? silent : spec;
}
