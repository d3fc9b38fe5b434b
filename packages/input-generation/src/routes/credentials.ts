/** The headers and cookies by which a request says who sends it. */
import type { Signature, Spec } from '../spec.js';
import type { Route } from './route.js';

const CREDENTIAL = /auth|token|key|session|secret|jwt|^sid$|password/i;
const SCHEME = /^(Token|JWT|ApiKey) ?$/;
const OWNERS = [1, 2];
const MAX_CONSTANTS = 12;

export const USERS: Spec = { kind: 'sampled_from', values: OWNERS };

export const isCredential = (name: string): boolean => CREDENTIAL.test(name) && !/idempoten|csrf|xsrf/i.test(name);

/** A token that the rows do not hold gets a row, and one that the code compares is steered to. */
export function credentialSpec(name: string, { signsIn = [] }: Route, { constants: { strings } }: Signature): Spec {
  const named = strings.flatMap((text) => SCHEME.exec(text)?.[1] ?? []);
  const usual = named.length > 0 && !strings.some((text) => text.includes('Bearer')) ? [] : ['Bearer'];
  const prefixes = name.toLowerCase() === 'authorization' ? [...usual, ...named].map((scheme) => `${scheme} `) : [''];
  const values = (tokens: readonly string[]): string[] => prefixes.flatMap((prefix) => tokens.map((it) => prefix + it));
  if (signsIn.includes('jwt') && !/key|secret|password/i.test(name)) {
    const signed = values(OWNERS.map((user) => `jwt-of-user-${user}`));
    return { kind: 'sampled_from', values: [...signed, ...signed, ...values(['invalid']).slice(0, 1)] };
  }
  const tokens = values(OWNERS.map((user) => `token-${user}`));
  const spelt = strings.filter((text) => /^[\w.-]{4,64}$/.test(text) && CREDENTIAL.test(text) && text !== name);
  const examples = [...tokens, ...values(spelt.slice(0, MAX_CONSTANTS))];
  // Headers hold no line breaks, and lose the blanks at their ends.
  const any: Spec = { kind: 'text', pattern: '^[!-~]+( [!-~]+)?$', examples };
  return { kind: 'one_of', options: [{ kind: 'sampled_from', values: examples }, any], examples };
}
