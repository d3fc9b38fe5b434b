/**
 * What the engine and an executor say to each other: JSON lines, requests on descriptor 3 and replies on 4. An
 * executor serves one function of one revision at a time, and exits when descriptor 3 closes. It starts in the revision's root,
 * with HOME and TMPDIR inside its scratch folder.
 */
import type { Circumstance, Input, Side, Signature, SignatureRequest } from '@confidence-scorer/input-generation';
import type { Outcome } from './outcome.js';
import type { SlipKind, SlipLines } from './slips.js';

export type Request = LoadRequest | DescribeRequest | RunRequest | ReleaseRequest;

/** Comes first, and again after `released` with the same side, folders and seed. Answered by `loaded` or `failed`. */
export interface LoadRequest {
  readonly type: 'load';
  readonly side: Side;
  readonly root: string;
  readonly scratch: string;
  /** Without it the root is shared, and the first attempt to write there is answered by `needs-copy`. */
  readonly writable: boolean;
  /** Given where there is no sandbox. The executor then hides all other files itself, and runs no native code. */
  readonly visible?: readonly string[];
  readonly target: Pick<SignatureRequest, 'file' | 'name' | 'kind' | 'line' | 'exposure'>;
  /** Modules to import first, in this order: paths from the root. */
  readonly setup?: readonly string[];
  /** In force while modules load, and for every input. A variable that the process was started with stays as it is. */
  readonly surroundings?: readonly Circumstance[];
  /** Pins the random source while modules load. */
  readonly seed: number;
  readonly memoryMegabytes: number;
  /** JavaScript: the instrumented bundle that holds the target, `setup` and every module that recipes refer to. */
  readonly bundle?: string;
  /** JavaScript: either version of the function is browser code. */
  readonly hostGlobals?: boolean;
  /** JavaScript: what the source says of the application around a route or a schema. */
  readonly application?: {
    /** The modules that may start it, outermost first. One that `builds` it does not only import it. */
    readonly entries: readonly { readonly file: string; readonly builds: boolean }[];
    readonly constants: Signature['constants'];
    /** How the schema writes a user's id, and whether tokens hold that as it is, rather than as text. */
    readonly userKey: 'integer' | 'text' | 'uuid';
    readonly rawSubject: boolean;
  };
  readonly python?: {
    /** Absolute folders to import from. */
    readonly paths: readonly string[];
    /** The user's working tree. Its own modules are never imported, but for those of an environment inside it. */
    readonly workingTree?: string;
    /** The files whose probes `loaded` lists. */
    readonly watch: readonly string[];
    /** The folder that holds the `confidence_describe` package. */
    readonly describer: string;
    /** A writable folder that exists, in which the processes of one side and one run share compiled code. */
    readonly cache?: string;
    readonly slipLines?: SlipLines;
    /** By their paths from the root, modules whose text is this in place of the file's. */
    readonly overlay?: Readonly<Record<string, string>>;
  };
}

/** In JavaScript, only for a route or a schema. Answered by `described` or `failed`. */
export interface DescribeRequest {
  readonly type: 'describe';
  readonly request: SignatureRequest;
}

/** Answered by one or more `outcomes`, in order: one goes out whenever a quarter of a second has passed. */
export interface RunRequest {
  readonly type: 'run';
  readonly inputs: readonly Input[];
  /** Each input starts with the random source at this seed, the clock at `PINNED_TIME`, and the files restored. */
  readonly seed: number;
  /** How many loop turns and function calls one input may take. */
  readonly steps: number;
  readonly trace?: boolean;
  /** Runs the input with the call under test left out; its result is then `null`, and its arguments are as built. */
  readonly withoutCall?: boolean;
  /** Ends each input after the steps on its result, with no look at the arguments or the receiver. */
  readonly glance?: boolean;
  /** The site of a slip that is on for these inputs. A side that has no such slip runs as ever. */
  readonly slip?: number;
}

/**
 * Ends the function. An executor answers `released` if the next `load` would find it exactly as a new process is, and
 * otherwise exits.
 */
export interface ReleaseRequest {
  readonly type: 'release';
}

export const PINNED_TIME = '2024-05-15T10:20:30.400Z';

/** `[line, column]`, counted as in a function's `changes`. */
export type Point = readonly [line: number, column: number];

/**
 * A counter in the source. A `statement` is also a function's entry, spanning the whole function with its decorators
 * and parameters, an arrow's or lambda's expression body, and a `case`, `catch` or `except` clause. An `arm` is a
 * branch of a conditional expression. An `operand` is the right side of a logical operator, or a default value.
 */
export interface Probe {
  /** The same in every process of one side, and shared with no other probe or comparison. */
  readonly site: number;
  readonly file: string;
  readonly start: Point;
  readonly end: Point;
  readonly kind: 'statement' | 'arm' | 'operand' | 'comparison' | 'slip';
  /** Of a `slip`, which counts nothing. */
  readonly slip?: SlipKind;
  /** It lies in a branch that types may rule out: after a `typeof`, `isinstance` or null check, or an exhaustive default. */
  readonly guard?: boolean;
}

export type Reply =
  /** The probes of a JavaScript bundle come from the bundler instead. */
  | {
      readonly type: 'loaded';
      readonly probes: readonly Probe[];
      /** What importing it does, or may do, to things outside the process: `uses a database`. */
      readonly hazard?: string;
    }
  /**
   * `load`: the module did not import. `reach`: it did, but the target cannot be called from outside. `serve`: its
   * application needs something to start that no run has.
   */
  | { readonly type: 'failed'; readonly stage: 'load' | 'reach' | 'serve' | 'describe'; readonly reason: string }
  | { readonly type: 'described'; readonly signature: Signature }
  | { readonly type: 'outcomes'; readonly outcomes: readonly Outcome[] }
  | { readonly type: 'released' }
  /** The code needs something that only a sandbox can hold. The function's check ends here. */
  | { readonly type: 'uncontained'; readonly what: string }
  /** The executor exits after this, and the engine starts the function again in a copy of the root. */
  | { readonly type: 'needs-copy' };
