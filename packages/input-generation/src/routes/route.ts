/** What an executor says of a route or a schema, and the request that is a route's one argument. */
import { is } from '../model/recipes.js';
import type { Call, Input, Recipe } from '../recipe.js';

/**
 * JSON Schema, with `$ref` into the `$defs` of the same top-level schema. Two more keywords: `native` names the scalar
 * (or `bigint`) that the code takes in place of text, and `guessed` marks what no declaration says.
 */
export type JsonSchema = { readonly [keyword: string]: unknown };

export const REQUEST_PARTS = ['params', 'query', 'headers', 'cookies', 'body'] as const;
export type RequestPart = (typeof REQUEST_PARTS)[number];

/** One method on one path. All parts but `body` are schemas of objects. A parameter without a schema is guessed. */
export interface Endpoint extends Readonly<Partial<Record<RequestPart, JsonSchema>>> {
  readonly method: string;
  /** From the application's root, with each parameter as `{name}`. */
  readonly path: string;
  /** Of the body; by default JSON. */
  readonly encoding?: 'json' | 'form';
}

export interface Route {
  /** As a person would name it: `Express`, `Django`. */
  readonly framework: string;
  readonly endpoints: readonly Endpoint[];
  /** With `session` a request may name its `user`. With `jwt` the executor signs a token for each `jwt-of-user-N`. */
  readonly signsIn?: readonly ('session' | 'jwt')[];
  /** It shows what it reads of a request only when that is a `probe`. */
  readonly probed?: boolean;
  /** Why the application's outermost module did not start it, where an inner one did. */
  readonly trouble?: string;
  /** That `trouble` is a connection which the run refused, and so no fault of the code. */
  readonly refused?: boolean;
  /** The application was made by a factory whose argument had to be guessed. */
  readonly guessed?: boolean;
  /** What a test needs in order to reach the application. */
  readonly application?: { readonly module: string; readonly name: string; readonly factory?: boolean };
}

/** Where source registers a route. */
export interface RouteSite {
  readonly file: string;
  readonly line: number;
  /** In capitals. Empty where the site does not say. */
  readonly method: string;
}

/** What extraction can tell of a function that takes its input from outside. */
export interface Exposure {
  readonly as: 'route' | 'procedure' | 'schema';
  /** Absent where the function's own place or decorators register it. */
  readonly sites?: readonly RouteSite[];
  /** Nothing but the function changed, so that a plain call can judge it where no application starts. */
  readonly callable?: boolean;
}

/** Something that the code read of its input, or checked against a schema. */
export interface Want {
  /** A part of the request and the keys below it, or `args` and a position. */
  readonly at: readonly string[];
  readonly schema?: JsonSchema;
}

/** What one version takes. */
export interface Intake {
  readonly route?: Route;
  /** By an argument's position. */
  readonly schemas?: Readonly<Record<number, JsonSchema>>;
}

/** The fields of an `object` recipe that is `as: 'request'`. Every part but `route` may be absent. */
export interface Request extends Readonly<Partial<Record<RequestPart, Recipe>>> {
  /** `GET /orders/{id}` */
  readonly route: string;
  readonly encoding?: 'form';
  /** The user with this key of the rows' pool is signed in. */
  readonly user?: number;
  /** It is sent only to learn what the code reads, and is never compared. */
  readonly probe?: boolean;
}

/** The `route` of a request that comes before a server action's own arguments, and only says who calls it. */
export const ACTION = 'action';

export function requestOf({ args: [first = null] }: Input): Request | undefined {
  if (!is('object', first) || first.as !== 'request') return undefined;
  const fields = Object.fromEntries(first.entries);
  return typeof fields.route === 'string' && fields.route !== ACTION ? (fields as unknown as Request) : undefined;
}

/** The input, with a value at this place of its request. */
export function withRequestPart(input: Input, at: readonly string[], value: Recipe): Input {
  const put = (holder: Recipe, [key, ...rest]: readonly string[]): Recipe => {
    if (key === undefined) return value;
    if (key === '0') return [put(Array.isArray(holder) ? ((holder[0] as Recipe) ?? null) : null, rest)];
    const object = is('object', holder) ? holder : ({ $: 'object', entries: [] } as const);
    const inner = put(object.entries.find(([name]) => name === key)?.[1] ?? null, rest);
    return { ...object, entries: [...object.entries.filter(([name]) => name !== key), [key, inner]] };
  };
  return { ...input, args: [put(input.args[0] ?? null, at)] };
}

/** A server action's call without its request, and the user whom that names. */
export function actionOf(call: Call): { readonly call: Call; readonly user?: Recipe } | undefined {
  const [first = null, ...args] = call.args;
  if (!is('object', first) || first.as !== 'request' || requestOf(call)) return undefined;
  return { call: { args }, user: first.entries.find(([key]) => key === 'user')?.[1] };
}
