import type { Language, Member, Parameter, Signature } from '@confidence-scorer/input-generation';
import { hasTag } from '../compare/equality.js';
import type { Domain } from '../compare/judge.js';
import type { Snapshot } from '../protocol/outcome.js';

const MAX_GUESSED_PARAMETERS = 4;

export interface Typing extends Domain {
  /** Some parameter of the function itself has no declared type. */
  readonly guessed: boolean;
  /** Of some parameter nothing at all is known. */
  readonly unknown: boolean;
}

export function typingOf(signature: Signature, language: Language): Typing {
  const own = signature.forms.flatMap(({ parameters }) => parameters);
  const { forms, receiver, resultMembers, definitions } = signature;
  const text = JSON.stringify([forms, receiver, resultMembers, definitions]);
  return {
    language,
    loose: /"origin":"(?:shown|guessed)"|"kind":"anything"/.test(text),
    guessed: own.some(({ origin }) => origin !== 'declared'),
    unknown: own.some(({ origin, spec }) => origin === 'guessed' && spec.kind === 'anything'),
  };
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
