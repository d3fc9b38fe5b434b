/** What the adapters of web frameworks have in common. */
import type { Endpoint, Message } from '@confidence-scorer/input-generation';
import type { Members } from '../realm/kinds.js';

export interface Answer {
  readonly status: number;
  readonly headers: readonly (readonly [string, string])[];
  readonly body: Buffer;
  /** The body as a client of the framework would get it, where that is more than its JSON. */
  readonly decoded?: unknown;
  /** The handler failed with a type error of the language's own. */
  readonly native?: boolean;
}

/** An application that takes requests in this process. `parts` are the request's own, as values. */
export type Host = (message: Message, parts: Members) => Promise<Answer>;

/** The route to be found, once some module has started the application. */
export interface Sought {
  /** From the root. */
  readonly file: string;
  readonly as: 'route' | 'procedure';
  /** The modules that may start it. With none, its router has no application. */
  readonly entries: readonly string[];
  /** What its sites registered. */
  readonly handlers: readonly { readonly method: string; readonly handler: unknown }[];
  /** What its own name stands for. */
  readonly value: unknown;
  /** What the loaded modules hold at their top level. */
  values(): unknown[];
  exportsOf(file: string): Members | undefined;
  /** The bundled modules. */
  readonly files: readonly string[];
  require(specifier: string): Members;
}

export interface Located {
  readonly host: Host;
  /** Empty where the application runs, and does not have this route. */
  readonly endpoints: readonly Endpoint[];
  /** The framework's own object, by which a test reaches it. */
  readonly application?: unknown;
  /** Objects that hold state and that no module names. */
  readonly holders?: readonly unknown[];
}

export interface Router {
  readonly framework: string;
  locate(sought: Sought): Located | undefined | Promise<Located | undefined>;
  /** Its applications, for a library that is mounted in one. */
  hosts?(sought: Sought): Host[];
}

/** The methods that are sent to a route which takes them all. */
export const methodsOf = (method: string): string[] => (method === 'ALL' ? ['GET', 'POST'] : [method]);

/** `/orders/:id(\d+)/*rest` as `/orders/{id}/{rest}`. An optional part is taken to be there. */
export function templateOf(...paths: readonly string[]): string {
  const template = paths
    .join('/')
    .replace(/(:\w+)(\((?:[^()]|\([^()]*\))*\)|\{(?:[^{}]|\{[^{}]*\})*\}(?!\/?\}))?\??/g, '$1')
    .replace(/[{}]/g, '')
    .replace(/[:*](\w+)|\*/g, (_, name: string | undefined) => `{${name ?? 'rest'}}`)
    .replace(/\/+/g, '/');
  return `/${template.replace(/^\/|\/$/g, '')}`;
}
