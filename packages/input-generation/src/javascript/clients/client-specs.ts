import type { CollaboratorSpec, Parameter, Spec } from '../../spec.js';
import { ts } from '../compiler.js';
import type { Reading } from '../reading.js';
import { ANYTHING } from '../specs.js';
import { type ClientCall, isService } from './client-calls.js';

/** The call's own type is known even where the method's is generic or overloaded. */
function answerOf(reading: Reading, one: ClientCall): Spec | undefined {
  const { checker } = reading;
  const { parent } = one.call;
  const type = checker.getTypeAtLocation(one.call);
  const isUntyped = (type.flags & ts.TypeFlags.Any) !== 0;
  const async = isUntyped || type.getProperty('then') !== undefined;
  if (!isService(one) && (isUntyped ? !ts.isAwaitExpression(parent) : !async)) return undefined;
  const answer = checker.getAwaitedType(type) ?? type;
  const isIgnored = ts.isExpressionStatement(ts.isAwaitExpression(parent) ? parent.parent : parent);
  const returns = isUntyped
    ? ANYTHING
    : isIgnored || answer.flags & ts.TypeFlags.Void
      ? undefined
      : reading.typeSpec(answer);
  return { kind: 'callbacks', ...(returns && { returns }), ...(async && { async }) };
}

function membersOf(reading: Reading, calls: readonly ClientCall[], depth: number): CollaboratorSpec['members'] {
  const names = new Set(calls.flatMap(({ chain }) => chain[depth]?.name ?? []));
  const entries = [...names].flatMap((name): [string, Spec][] => {
    const own = calls.filter(({ chain }) => chain[depth]?.name === name);
    const answers = own.flatMap((one) => (one.chain.length === depth + 1 ? (answerOf(reading, one) ?? []) : []));
    const answer = answers.find((spec) => 'returns' in spec) ?? answers[0];
    if (answer) return [[name, answer]];
    const members = membersOf(reading, own, depth + 1);
    const rest: Spec = { kind: 'collaborators', name, members };
    if (Object.keys(members).length === 0) return [];
    // No answer shows the arguments of a call in mid-chain, so they are compared.
    return [[name, own[0]?.chain[depth]?.isCall ? { kind: 'callbacks', returns: rest, role: 'link' } : rest]];
  });
  return Object.fromEntries(entries);
}

/** For each client, a stand-in with the methods that the code calls. Its `class` is the variable whose client it replaces. */
export function clientParameters(reading: Reading): Parameter[] {
  const names = new Map(reading.clientCalls.map((one) => [`${one.client.module} ${one.client.name}`, one]));
  return [...names.values()].flatMap(({ client, package: name }): Parameter[] => {
    const calls = reading.clientCalls.filter(
      (one) => one.client.module === client.module && one.client.name === client.name,
    );
    const members = membersOf(reading, calls, 0);
    const spec: Spec = { kind: 'collaborators', name, class: client, members };
    const variable = /^(?:default|module\.exports)$/.test(client.name)
      ? /(\w+)\.\w+$/.exec(client.module)?.[1]
      : undefined;
    return Object.keys(members).length > 0
      ? [{ name: variable ?? client.name, spec, passing: 'name', origin: 'declared' }]
      : [];
  });
}
