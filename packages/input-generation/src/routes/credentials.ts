/** The headers and cookies by which a request says who sends it. */
import { is } from '../model/recipes.js';
import type { Input } from '../recipe.js';
import type { Parameter, Signature, Spec } from '../spec.js';
import { listAt, propertiesOf } from './json-schema.js';
import { ACTION, type Intake, type JsonSchema, requestOf, type Route } from './route.js';

const CREDENTIAL = /auth|token|key|session|secret|jwt|^sid$|password/i;
const SCHEME = /^(Token|JWT|ApiKey) ?$/;
const MADE_UP = /(token|jwt-of-user)-\d$/;
const OWNERS = [1, 2];
const MAX_CONSTANTS = 12;

export const USERS: Spec = { kind: 'sampled_from', values: OWNERS };

export const isCredential = (name: string): boolean => CREDENTIAL.test(name) && !/idempoten|csrf|xsrf/i.test(name);

/** A token that the rows do not hold gets a row, and one that the code compares is steered to. */
export function credentialSpec(
  name: string,
  schema: JsonSchema,
  { signsIn = [] }: Route,
  { constants: { strings } }: Signature,
): Spec {
  const named = strings.flatMap((text) => SCHEME.exec(text)?.[1] ?? []);
  const usual = named.length > 0 && !strings.some((text) => text.includes('Bearer')) ? [] : ['Bearer'];
  const prefixes = name.toLowerCase() === 'authorization' ? [...usual, ...named].map((scheme) => `${scheme} `) : [''];
  const values = (tokens: readonly string[]): string[] => prefixes.flatMap((prefix) => tokens.map((it) => prefix + it));
  if (signsIn.includes('jwt') && !/key|secret|password/i.test(name)) {
    const signed = values(OWNERS.map((user) => `jwt-of-user-${user}`));
    return { kind: 'sampled_from', values: [...signed, ...signed, ...values(['forged-jwt-of-user-1']).slice(0, 1)] };
  }
  const tokens = values(OWNERS.map((user) => `token-${user}`));
  const spelt = strings.filter((text) => /^[\w.-]{4,64}$/.test(text) && CREDENTIAL.test(text) && text !== name);
  const accepted = (listAt(schema, 'accepted') ?? []).map(String);
  const examples = [...accepted, ...tokens, ...values(spelt.slice(0, MAX_CONSTANTS))];
  // Headers hold no line breaks, and lose the blanks at their ends.
  const any: Spec = { kind: 'text', pattern: '^[!-~]+( [!-~]+)?$', examples };
  return {
    kind: 'one_of',
    options: [
      { kind: 'sampled_from', values: accepted.length > 0 ? accepted : tokens },
      { kind: 'sampled_from', values: examples },
      any,
    ],
    examples,
  };
}

/** With the credentials of a request that was let in. The same object where it has none that are news. */
export function withCredentials(intake: Intake, input: Input): Intake {
  const { route } = intake;
  const request = requestOf(input);
  if (!route || !request) return intake;
  let isNews = false;
  const endpoints = route.endpoints.map((endpoint) => {
    const parts = (['headers', 'cookies'] as const).flatMap((part) => {
      const [schema, given = null] = [endpoint[part], request[part]];
      const sent = new Map(is('object', given) ? given.entries : []);
      const properties = propertiesOf(schema ?? {}).map(([name, property]) => {
        const [value, accepted] = [sent.get(name), listAt(property, 'accepted') ?? []];
        const isOwn = typeof value === 'string' && isCredential(name) && !MADE_UP.test(value);
        const isNew =
          isOwn && accepted.length < OWNERS.length && accepted.every((one) => tokenIn(String(one)) !== tokenIn(value));
        isNews ||= isNew;
        return [name, isNew ? { ...property, accepted: [...accepted, value] } : property];
      });
      return schema ? [[part, { ...schema, properties: Object.fromEntries(properties) }]] : [];
    });
    return { ...endpoint, ...Object.fromEntries(parts) };
  });
  return isNews ? { route: { ...route, endpoints } } : intake;
}

const tokenIn = (value: string): string => value.replace(/^\w+ /, '');

/** A server action's signature, with who calls it before its own parameters. */
export function withCaller(signature: Signature): Signature {
  const fields = { route: { kind: 'sampled_from', values: [ACTION] }, user: USERS } as const;
  const signedIn: Spec = { kind: 'records', as: 'request', fields };
  const spec: Spec = { kind: 'one_of', options: [signedIn, { ...signedIn, optional: ['user'] }] };
  const caller: Parameter = { name: 'caller', spec, passing: 'position', origin: 'declared' };
  const forms = signature.forms.map((form) => ({ ...form, parameters: [caller, ...form.parameters] }));
  return { ...signature, forms, examples: [] };
}
