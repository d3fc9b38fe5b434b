import { type Dialect, hasTag, type Outcome, type Result, type Snapshot } from '@confidence-scorer/executor-api';
import type { Member, Parameter, Signature } from '@confidence-scorer/input-generation';
import type { Difference } from '../compare/difference.js';
import { crashed, type Domain } from '../compare/judge.js';

const MAX_GUESSED_PARAMETERS = 4;

export interface Typing extends Domain {
  /** Some parameter of the function itself has no declared type. */
  readonly guessed: boolean;
  /** Of some parameter nothing at all is known. */
  readonly unknown: boolean;
  /** Of some part of an input nothing is known: a field, an item, or an argument of a later call. */
  readonly partlyUnknown: boolean;
}

export function typingOf(signature: Signature, dialect: Dialect): Typing {
  const own = signature.forms.flatMap(({ parameters }) => parameters);
  const { forms, receiver, resultMembers, definitions } = signature;
  const text = JSON.stringify([forms, receiver, resultMembers, definitions]);
  return {
    dialect,
    loose: /"origin":"(?:shown|guessed)"|"kind":"anything"/.test(text),
    guessed: own.some(({ origin }) => origin !== 'declared'),
    unknown: own.some(({ origin, spec }) => origin === 'guessed' && spec.kind === 'anything'),
    partlyUnknown: text.includes('"origin":"guessed"') && text.includes('"kind":"anything"'),
  };
}

/** Whether the head's type error may say no more than that a guessed value is of a kind that callers never pass. */
export function blamesGuess(
  { unknown, partlyUnknown, dialect }: Typing,
  head: Outcome,
  differences: readonly Difference[],
): boolean {
  if (unknown && crashed(head.result)) return true;
  return partlyUnknown && differences.some((part) => part.kind === 'ending' && lacksMethodOfAnotherKind(part.head, dialect));
}

function lacksMethodOfAnotherKind(result: Result, { errors }: Dialect): boolean {
  if (result.kind !== 'threw' || !result.native || !hasTag(result.error, 'error')) return false;
  return errors.asksAnotherKind(result.error.message);
}

/** The functions in a result that the signature did not foresee, as members to call. */
export function callableMembers(result: Snapshot): Member[] {
  if (hasTag(result, 'function')) return [memberOf('', result.arity)];
  if (!hasTag(result, 'object')) return [];
  return result.entries.flatMap(([name, value]) => (hasTag(value, 'function') ? [memberOf(name, value.arity)] : []));
}

function memberOf(name: string, arity: number): Member {
  const parameters = Array.from({ length: Math.min(arity, MAX_GUESSED_PARAMETERS) }, (_, index): Parameter => {
    return { name: `argument${index + 1}`, spec: { kind: 'anything' }, passing: 'position', origin: 'guessed' };
  });
  return { name, access: 'call', parameters };
}
