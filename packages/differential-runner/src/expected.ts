import type { Choice, Recipe, Route } from '@confidence-scorer/input-generation';

/** One move from a value to a part of it. */
export type Hop =
  | { readonly to: 'item'; readonly key: Recipe }
  | { readonly to: 'field'; readonly name: string }
  /** The value under a key of a map that is not read as an `item`. */
  | { readonly to: 'entry'; readonly key: Recipe }
  | { readonly to: 'first'; readonly count: number; readonly async: boolean }
  /** What reading it throws. */
  | { readonly to: 'error' }
  /** `list`, `set` and `map` are what a collection of some class holds. */
  | { readonly to: 'awaited' | 'list' | 'set' | 'map' | 'iso' };

/** Something that is true of a value on the base. */
export type Claim =
  | { readonly is: 'equal' | 'close'; readonly value: Recipe }
  | { readonly is: 'length' | 'size'; readonly count: number }
  | { readonly is: 'keys'; readonly keys: readonly string[] }
  | { readonly is: 'lacking'; readonly name: string }
  /** `class` is the exact one, and `error` takes a subclass too. */
  | { readonly is: 'class' | 'error'; readonly name: string }
  /** Reading it throws. `foreign` marks an error that the runtime may have made. */
  | { readonly is: 'thrown'; readonly name?: string; readonly foreign?: boolean };

/** How a call ended on the base: what a test has to do to get past it. */
export interface Ending {
  readonly promise?: boolean;
  readonly threw?: boolean;
  /** It gave an iterator, which was asked for this many values. */
  readonly read?: { readonly count: number; readonly async: boolean };
}

export interface Assertion {
  readonly path: readonly Hop[];
  readonly claims: readonly Claim[];
}

/** What the base did where the head differs: it holds on the base, and not on the head. */
export interface Expectation extends Assertion {
  readonly version: 1;
  readonly area: 'result' | 'argument' | 'onResult' | 'later' | 'state' | 'calls';
  /** Counts the arguments or the steps. */
  readonly index: number;
  /** The stand-in whose `calls` are meant, as a list of argument lists. */
  readonly standIn?: string;
  /** The base gives a promise, and the head does not. */
  readonly onlyBasePromises?: boolean;
  readonly endings: Readonly<Record<'before' | 'result' | 'onResult' | 'later', readonly Ending[]>>;
  readonly choices: readonly Choice[];
  /** The pinned time, where the code read it. */
  readonly now?: string;
}

/** What the base answered to a request: its status, and the header or the body in which the head differs. */
export interface ExpectedResponse extends Pick<Route, 'framework' | 'application'> {
  readonly version: 1;
  readonly area: 'response';
  readonly status: number;
  /** Null where the base did not send it. */
  readonly header?: readonly [name: string, value: string | null];
  /** JSON, or else the text. */
  readonly body?: unknown;
}

/** Why no test can show the difference. */
export interface Untestable {
  readonly untestable: string;
}
