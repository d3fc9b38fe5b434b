import { hasTag, type Snapshot } from '@confidence-scorer/executor-api';
import type { Member, Parameter } from '@confidence-scorer/input-generation';

const MAX_GUESSED_PARAMETERS = 4;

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
