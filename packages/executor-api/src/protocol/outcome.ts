import type { Comparison, Matter, Role, ScalarType, Usage, Want } from '@confidence-scorer/input-generation';
import type { DatabaseUse } from './database.js';

/**
 * A value as JSON. A bare whole number is a JavaScript number or a Python `int`. In text, the revision's root reads
 * `<root>` and the executor's scratch folder `<scratch>`, so that the two sides' folders make no difference.
 */
export type Snapshot = null | boolean | number | string | readonly Snapshot[] | TaggedSnapshot;

/** In the object's own order. A symbol key reads `[Symbol(description)]`. */
export type Fields = readonly (readonly [string, Snapshot])[];

export type TaggedSnapshot =
  | { readonly $: 'undefined' }
  | { readonly $: 'hole' }
  | { readonly $: 'float'; readonly value: number | 'NaN' | 'Infinity' | '-Infinity' | '-0' }
  | { readonly $: 'bigint'; readonly value: string }
  /** `value` is canonical: equal values have equal text. */
  | { readonly $: 'scalar'; readonly type: ScalarType; readonly value: string }
  | { readonly $: 'binary'; readonly as: string; readonly values: readonly Snapshot[] }
  | { readonly $: 'tuple'; readonly items: readonly Snapshot[] }
  | { readonly $: 'set'; readonly items: readonly Snapshot[] }
  /** A plain object, or a dict whose keys are all text. */
  | { readonly $: 'object'; readonly entries: Fields }
  | { readonly $: 'map'; readonly entries: readonly (readonly [Snapshot, Snapshot])[] }
  /**
   * Class name and public state: fields, getters and properties, never private or underscore ones. `content` is what
   * it holds as a container or a subclass of a builtin, or a foreign object's own text. An array with extra keys is
   * an instance of `Array`, and a class that an input defined is one of `type`, with what calling it gives under keys
   * such as `(1, 2)`. `hidden` says that it also has state that is not shown.
   */
  | {
      readonly $: 'instance';
      readonly class: string;
      readonly entries: Fields;
      readonly content?: Snapshot;
      readonly hidden?: boolean;
      /** It has no methods, so every field counts. */
      readonly data?: boolean;
      /** The engine's mark, never an executor's: the fields that nothing outside its class reads. */
      readonly internal?: readonly string[];
      /** An `OrderedDict`: the order of its content's keys counts. */
      readonly ordered?: boolean;
      /** Of an argument with hidden state: what its reading methods answer when all else has run. */
      readonly answers?: Fields;
    }
  /** A class, enum member, module or sentinel, by name. */
  | { readonly $: 'named'; readonly name: string }
  /** `stranger`: a stand-in is asked to remove this listener, and was never given it. */
  | { readonly $: 'function'; readonly arity: number; readonly stranger?: boolean }
  | { readonly $: 'stand-in'; readonly name: string }
  | ErrorSnapshot
  /** A generator's or iterator's first values. `end` is absent where it had more. */
  | { readonly $: 'iterator'; readonly items: readonly Snapshot[]; readonly end?: Result; readonly async?: boolean }
  /** A promise inside a value, or a getter that threw. */
  | { readonly $: 'result'; readonly result: Result }
  /** JSX. `children` is flat, with adjacent text joined, and without the null, undefined and booleans that render nothing. */
  | { readonly $: 'element'; readonly type: string; readonly entries: Fields; readonly children: readonly Snapshot[] }
  /** The value that encloses this place, `up` levels out. */
  | { readonly $: 'cycle'; readonly up: number }
  /** Text too long to send, by its length, start and digest. */
  | { readonly $: 'long-text'; readonly length: number; readonly start: string; readonly digest: string }
  /**
   * A value that cannot be looked into; `type` is its class, where that is known. Past the limits on depth and size it
   * is `too large`, or `more items` for the rest of a list, with the whole list's `length` where that is known. Those
   * two have a `digest` unless they are too large for that too; it is `exact` if all equal values have that digest.
   * `unread items` is what follows the first values of an iterable that may be endless.
   */
  | {
      readonly $: 'opaque';
      readonly type: string;
      readonly length?: number;
      readonly digest?: string;
      readonly exact?: boolean;
    };

export interface ErrorSnapshot {
  readonly $: 'error';
  /** Its class and the classes above it, nearest first. */
  readonly classes: readonly string[];
  readonly message: string;
  /** Public fields, such as `code`; never the stack, cause or traceback. */
  readonly entries: Fields;
  /** A library or the runtime made it, and not the code under test. */
  readonly foreign?: boolean;
}

/** How one call ended. `promise` says that it returned a promise or coroutine, which ended this way. */
export type Result =
  | {
      readonly kind: 'returned';
      readonly value: Snapshot;
      readonly promise?: boolean;
      /** For a step on a result: its arguments afterwards. */
      readonly args?: readonly Snapshot[];
    }
  | {
      readonly kind: 'threw';
      readonly error: Snapshot;
      readonly promise?: boolean;
      /** A type error of the language's own (in Python also `AttributeError`), which no `throw` or `raise` made. */
      readonly native?: boolean;
      /** Likewise a key or an index that was not there. */
      readonly lookup?: boolean;
    }
  | { readonly kind: 'exited'; readonly code: number }
  /** `clock` is the engine's wall-clock backstop; executors report the others. */
  | { readonly kind: 'hung'; readonly why: 'steps' | 'never-settles' | 'memory' | 'stack' | 'clock' }
  /** The input itself could not be built, so the function was not called. */
  | { readonly kind: 'unbuilt'; readonly reason: string };

export interface StandInCall {
  readonly name: string;
  /** As they were at the call, bound to positions, without trailing `undefined` or defaults. */
  readonly args: readonly Snapshot[];
  readonly role: Role;
  /** The calling statement threw the result away. */
  readonly ignored?: boolean;
  readonly threw?: boolean;
  /** Which of several answers its arguments chose. */
  readonly answer?: number;
}

/** By what it does, not by which API did it. */
export type Effect =
  /** A file that is left other than it was found. `content` is null for a deleted one. */
  | { readonly kind: 'file'; readonly path: string; readonly content: Snapshot }
  /** Header names are in lower case, without those that a client adds by itself. A JSON body is parsed. */
  | {
      readonly kind: 'request';
      readonly method: string;
      readonly url: string;
      readonly headers: Fields;
      readonly body: Snapshot;
    }
  | { readonly kind: 'subprocess'; readonly command: readonly string[] }
  /** The engine's own form for a row that only one version leaves in a table. An executor sends `database`. */
  | { readonly kind: 'row'; readonly table: string; readonly row: Snapshot }
  /** A socket, or a write outside the checkout and the scratch folder. It failed in the code as the system's refusal. */
  | { readonly kind: 'refused'; readonly what: string };

/** A mutable part of the result that is also a part of an argument. Paths read as `.lines[2]`. */
export interface Share {
  readonly path: string;
  /** The receiver is -1. */
  readonly argument: number;
  /** It is, or holds, a nested part of that argument. */
  readonly nested?: boolean;
}

/** What things are like once the steps on the result, and the timers and tasks that were left, have run. */
export interface Aftermath {
  readonly args?: readonly Snapshot[];
  readonly state?: Snapshot;
  /** Of a receiver that is a context manager: the containers that it was built from. */
  readonly given?: Snapshot;
  /** Some timer or task was stopped before its end, so this is only how things were at the time `waited`. */
  readonly unfinished?: boolean;
}

/** What an export showed of its module's state: `rate`, or `getRate()`. `after` is left out if it is the same. */
export interface ModuleView {
  readonly name: string;
  readonly before: Snapshot;
  readonly after?: Snapshot;
}

/** Something of its surroundings that the revision's own code read, or had a library read. */
export interface Ask extends Matter {
  /** What it did with a file. A `folder` is one that it made. */
  readonly use?: 'look' | 'read' | 'write' | 'list' | 'folder';
  /** It was read as modules loaded. The first outcome after that lists these. */
  readonly atLoad?: boolean;
  /** The revision's modules that asked, from the root. */
  readonly by?: readonly string[];
  /** What the parser of a command line takes. With these, it is no sign that the process's own was read. */
  readonly usages?: readonly Usage[];
}

/** Among `calls`: an event on a real emitter that the input built. */
export const EMIT = 'emitter.emit';

/** Among `gaps`: a component, or the last step on it, needed more of a real page than there is. */
export const PAGE_GAP = 'page';

/** All that one input showed on one side. Empty lists and false flags are left out. */
export interface Outcome {
  readonly result: Result;
  /** The results of the receiver's steps and of `earlier`. A step that throws does not end the sequence. */
  readonly before?: readonly Result[];
  /** The arguments after the call, keywords last; left out where all are primitive. */
  readonly args?: readonly Snapshot[];
  readonly onResult?: readonly Result[];
  readonly later?: readonly Result[];
  /** The receiver's public state at the very end. */
  readonly state?: Snapshot;
  readonly aftermath?: Aftermath;
  /** The events that are listened to at the very end, on each emitter that the input built. */
  readonly listeners?: readonly Snapshot[];
  /** Just before and after the call under test. */
  readonly module?: readonly ModuleView[];
  readonly shares?: readonly Share[];
  /** A mutable part of the result was in the result of an earlier call too. */
  readonly reused?: boolean;
  /** From the start of the call under test to the end of the input; so too `effects` and `output`. */
  readonly calls?: readonly StandInCall[];
  readonly effects?: readonly Effect[];
  /** The calls before that which chose an `answer`. They are not compared. */
  readonly earlierCalls?: readonly StandInCall[];
  /** The start of the console and log output, with a digest of the rest. */
  readonly output?: string;
  /** Members that the code asked of a stand-in which lacks them, as `store.findMany`. */
  readonly gaps?: readonly string[];
  /** It drew from the random source. */
  readonly random?: boolean;
  readonly readClock?: boolean;
  /** During the whole input, in order and each once. */
  readonly asked?: readonly Ask[];
  /** During the whole input, if it made a query. */
  readonly database?: DatabaseUse;
  /** What it read of a request, and the schemas that it checked its input against. Once for each load is enough. */
  readonly wants?: readonly Want[];
  /** The milliseconds by which it moved the clock. */
  readonly waited?: number;
  /** How many loop turns and function calls the whole input took. */
  readonly steps?: number;
  /** A hash of `features`. */
  readonly path: number;
  /**
   * What ran during the whole input, as `site * 8 + detail`. For a probe, details 0 to 3 say that it ran once, twice,
   * 3 to 7 times, or more. For a comparison, 4 to 6 say that left was below, equal to and above right (4 for any
   * other mismatch, 5 for any other match). Sent only the first time that a process takes this `path`.
   */
  readonly features?: readonly number[];
  /** Only when tracing: a few for each site, and at most 256. */
  readonly comparisons?: readonly Comparison[];
}
