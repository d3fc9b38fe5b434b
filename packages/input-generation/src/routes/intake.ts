/** Makes the forms of a signature from what its two versions take. */
import { distinct } from '../model/lists.js';
import type { Recipe } from '../recipe.js';
import type { Parameter, Signature, Spec } from '../spec.js';
import { credentialSpec, isCredential, USERS } from './credentials.js';
import { guessByName, GUESSED_OBJECT, withRead } from './guesses.js';
import { isRequiredIn, propertiesOf, simplified, withoutNewOptions } from './json-schema.js';
import { nearMisses } from './near-misses.js';
import {
  type Endpoint,
  type Intake,
  type JsonSchema,
  REQUEST_PARTS,
  type RequestPart,
  type Route,
  type Want,
} from './route.js';
import { specOfSchema } from './schema-spec.js';

type Form = Signature['forms'][number];
type Parts = Partial<Record<RequestPart, JsonSchema>>;
export type Intakes = Readonly<Record<'base' | 'head', Intake>>;

const only = (...values: Recipe[]): Spec => ({ kind: 'sampled_from', values });
const form = (...parameters: Parameter[]): Form => ({ access: 'call', parameters });
const declared = (name: string, spec: Spec): Parameter => ({ name, spec, passing: 'position', origin: 'declared' });
const hasBody = ({ method }: Endpoint): boolean => /^(POST|PUT|PATCH)$/.test(method);

export function intakeOf({ route, schema }: Signature): Intake {
  if (schema) return { schemas: { 0: simplified(schema) } };
  return route ? { route: { ...route, endpoints: route.endpoints.map(completed) } } : {};
}

/** With its schemas simplified, and one for each parameter of its path. */
function completed(endpoint: Endpoint): Endpoint {
  const parts: Parts = {};
  for (const part of REQUEST_PARTS) if (endpoint[part]) parts[part] = simplified(endpoint[part]);
  const known = new Map(propertiesOf(parts.params ?? {}));
  const names = Array.from(endpoint.path.matchAll(/\{([^}]+)\}/g), ([, name = '']) => name);
  const properties = names.map((name) => [name, { minLength: 1, ...(known.get(name) ?? guessByName(name, 'params')) }]);
  const params = {
    type: 'object',
    properties: Object.fromEntries(properties),
    required: names,
    guessed: !parts.params,
  };
  return { ...(hasBody(endpoint) && { body: GUESSED_OBJECT }), ...endpoint, ...parts, params };
}

/** What a version takes, once it has shown what it reads of a request to `asked`, or of its arguments. */
export function withWant(intake: Intake, { at: [where = '', ...path], schema }: Want, asked?: string): Intake {
  const found = schema && simplified(schema);
  if (where === 'args') return found ? { ...intake, schemas: { [Number(path[0])]: found, ...intake.schemas } } : intake;
  const part = REQUEST_PARTS.find((name) => name === where);
  if (!intake.route || !part) return intake;
  const heard = (endpoint: Endpoint): Endpoint => {
    // The other version's path may have other names in it.
    if (!asked?.startsWith(`${endpoint.method} `) || (part === 'params' && (!found || path.length > 0)))
      return endpoint;
    const present = endpoint[part] ?? GUESSED_OBJECT;
    const [name] = path;
    // No schema of the headers or the cookies lists all that are read.
    const isBeside = name !== undefined && !present.guessed && (part === 'headers' || part === 'cookies');
    const widened = {
      ...present,
      properties: { [name ?? '']: guessByName(name ?? '', part), ...(present.properties as object) },
    };
    const changed = { ...endpoint, [part]: isBeside ? widened : withRead(present, path, part, found) };
    return part === 'params' ? completed(changed) : changed;
  };
  return { route: { ...intake.route, endpoints: intake.route.endpoints.map(heard) } };
}

export function withIntakes(signature: Signature, intakes: Intakes): Signature {
  const { base, head } = intakes;
  if (base.route) {
    const { route } = base;
    const forms = route.endpoints.flatMap((endpoint) => requestForms(endpoint, head.route, route, signature));
    const written = signature.examples.flatMap(({ args }) => args);
    if (written.length > 0) forms.push(form(declared('request', only(...written))));
    return { ...signature, forms, intakes };
  }
  const positions = Object.keys({ ...base.schemas, ...head.schemas }).map(Number);
  const written = signature.schema ? [form(declared('input', { kind: 'anything' }))] : signature.forms;
  const forms = written.map(({ access, parameters }) => ({
    access,
    parameters: parameters.map((parameter, index): Parameter => {
      // Declared types rule: a schema adds only to what may be anything.
      const isOpen = parameter.origin === 'guessed' || parameter.spec.kind === 'anything';
      if (!isOpen || !positions.includes(index)) return parameter;
      const options = validAndNear(versionsOf(base.schemas?.[index], head.schemas?.[index]));
      return {
        ...parameter,
        spec: { kind: 'one_of', options: signature.schema ? options : [...options, parameter.spec] },
      };
    }),
  }));
  return { ...signature, forms, intakes };
}

function versionsOf(base: JsonSchema | undefined, head: JsonSchema | undefined): JsonSchema[] {
  if (!head || head.guessed) return base ? [base] : [];
  return base ? distinct([base, withoutNewOptions(head, base)]) : [head];
}

function validAndNear(schemas: readonly JsonSchema[]): Spec[] {
  const valid = schemas.flatMap((schema) => [specOfSchema(schema, true), specOfSchema(schema, false)]);
  return [...valid, only(...distinct(schemas.flatMap((one) => nearMisses(one))), null)];
}

/** Requests with every field, with some, and with one part a near miss; by the base's schemas and by the head's. */
function requestForms(endpoint: Endpoint, head: Route | undefined, route: Route, signature: Signature): Form[] {
  const alike = head?.endpoints.filter(({ method }) => method === endpoint.method) ?? [];
  const twin = alike.find(({ path }) => path === endpoint.path) ?? alike[0];
  const versions = (part: RequestPart): JsonSchema[] => {
    if (part === 'params' && twin?.path !== endpoint.path) return versionsOf(endpoint.params, undefined);
    return versionsOf(endpoint[part] ?? (twin?.[part] && GUESSED_OBJECT), twin?.[part]);
  };
  const partSpec = (part: RequestPart, schema: JsonSchema, full: boolean): Spec => {
    // A request that has every header asks for too much at once.
    const spec = specOfSchema(schema, full && part !== 'headers' && part !== 'cookies');
    if (spec.kind !== 'records' || (part !== 'headers' && part !== 'cookies')) return spec;
    const names = Object.keys(spec.fields);
    const says = (name: string): boolean => isCredential(name) || /user|role|tenant|org|account/i.test(name);
    const field = (name: string) => [
      name,
      isCredential(name)
        ? credentialSpec(name, new Map(propertiesOf(schema)).get(name) ?? {}, route, signature)
        : spec.fields[name],
    ];
    const optional = names.filter((name) => !full || !(says(name) || isRequiredIn(schema, name)));
    return { ...spec, fields: Object.fromEntries(names.map(field)), optional };
  };
  const request = (version: number, full: boolean, instead: Partial<Record<RequestPart, Spec>> = {}): Form => {
    const parts = REQUEST_PARTS.flatMap((part) => {
      const schema = versions(part)[version] ?? versions(part)[0];
      const isEmpty = !schema || (part !== 'body' && propertiesOf(schema).length === 0);
      return isEmpty ? [] : [[part, instead[part] ?? partSpec(part, schema, full)] as const];
    });
    const fields = {
      route: only(`${endpoint.method} ${endpoint.path}`),
      ...(endpoint.encoding === 'form' && { encoding: only('form') }),
      ...(route.signsIn?.includes('session') && { user: USERS }),
      ...Object.fromEntries(parts),
    };
    const needless = parts.flatMap(([part, spec]) => (part !== 'body' && needsNothing(spec) ? [part] : []));
    const spec: Spec = { kind: 'records', as: 'request', fields, optional: full ? [] : ['user', ...needless] };
    const isGuessed = parts.some(([part]) => /^(params|query|body)$/.test(part) && versions(part)[0]?.guessed);
    return form({ ...declared('request', spec), ...(isGuessed && { origin: 'guessed' }) });
  };
  const misses = (['body', 'query', 'params'] as const).flatMap((part) => {
    const inText = part !== 'body' || endpoint.encoding === 'form';
    const all = versions(part).flatMap((schema) =>
      schema.guessed && part === 'params' ? [] : nearMisses(schema, inText),
    );
    const values = distinct(part === 'params' ? all.filter((value) => fillsPath(value, endpoint)) : all);
    return values.length > 1 ? [request(0, true, { [part]: only(...values) })] : [];
  });
  return distinct([request(0, true), request(0, false), request(1, true), request(1, false), ...misses]);
}

function needsNothing(spec: Spec): boolean {
  return spec.kind === 'records' && Object.keys(spec.fields).every((name) => spec.optional?.includes(name));
}

function fillsPath(value: Recipe, { params = {} }: Endpoint): boolean {
  const { entries = [] } = value as { entries?: readonly (readonly [string, Recipe])[] };
  return entries.length === propertiesOf(params).length && entries.every(([, part]) => part !== '');
}
