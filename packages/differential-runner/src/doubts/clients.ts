/** About the stand-ins for clients that the code imports. */
import type { Outcome } from '@confidence-scorer/executor-api';
import type { Signature } from '@confidence-scorer/input-generation';
import type { Sides } from '../sides.js';

const SQL = /^\s*(?:select|insert|update|delete|with|replace)\b/i;

export function noteClients({ clients = [] }: Signature): string[] {
  const named = clients.map(({ name, spec }) => (spec.kind === 'collaborators' ? `${name} (${spec.name})` : name));
  return named.length > 0 ? [`A stand-in answered in place of the imported client ${named.join(', ')}.`] : [];
}

/** Only a database can tell whether two statements do the same. */
export function sendsOtherSql(trial: Sides<Outcome>, { clients = [] }: Signature): boolean {
  const sqlOf = ({ calls = [] }: Outcome): string[] =>
    calls.flatMap(({ name, args: [first] }) =>
      typeof first === 'string' && SQL.test(first) && clients.some((one) => name.startsWith(`${one.name}.`))
        ? [first]
        : [],
    );
  const [old, now] = [sqlOf(trial.base), sqlOf(trial.head)];
  return old.some((sql) => !now.includes(sql)) && now.some((sql) => !old.includes(sql));
}
