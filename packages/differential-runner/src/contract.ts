import type { Revision, SlipKind } from '@confidence-scorer/executor-api';
import type { Input, Language, Renames, Side, SignatureRequest } from '@confidence-scorer/input-generation';
import type { Expectation, ExpectedResponse, Untestable } from './expected.js';
import type { Interpreters } from './languages.js';

export type { Revision };

export interface TargetVersion extends Pick<SignatureRequest, 'file' | 'name' | 'kind' | 'line' | 'exposure'> {
  readonly endLine: number;
  /** The places that have to run for a pass. */
  readonly changes: readonly { readonly line: number; readonly column: number }[];
}

/** What a change altered that cannot be seen from outside it. */
export interface Refactoring extends Renames {
  /** By a class's name in the base: the fields that may come, go or change their type while its methods agree. */
  readonly internalFields: readonly { readonly class: string; readonly fields: readonly string[] }[];
}

type Span = readonly [line: number, column: number, endLine: number, endColumn: number];

/** The smallest part of a change that can be told from the others. An `Edit` of diff-extraction is one. */
export interface Edit extends EditPlace {
  /** Names it, whatever line it is on. */
  readonly digest: string;
  /** The code of each version that runs whenever it matters. Without this, it may matter to any input. */
  readonly runs?: Readonly<Record<Side, { readonly file: string; readonly spans: readonly Span[] }>>;
  /** The head's `return` and `throw` statements inside it. */
  readonly exits: readonly Span[];
  /** The digests of the edits that it cannot be made without. */
  readonly requires: readonly string[];
  /** How to take it out of the head's file, whose text is `source`. */
  readonly undo?: {
    readonly source: string;
    readonly patches: readonly { readonly start: number; readonly end: number; readonly text: string }[];
  };
}

/** A function to compare. An `AffectedFunction` of diff-extraction is one. */
export interface Target {
  readonly id: string;
  readonly language: Language;
  readonly public: boolean;
  readonly edited: boolean;
  readonly entryPoint?: boolean;
  /** It names no function: all that is asked is whether the head has broken its module's loading. */
  readonly loadOnly?: boolean;
  readonly base?: TargetVersion;
  readonly head?: TargetVersion;
  readonly causes?: readonly string[];
  /** Those of its causes. Without them, each function's differences are laid at its own door. */
  readonly edits?: readonly Edit[];
  readonly callers?: readonly { readonly id: string; readonly edited: boolean; readonly elsewhere?: boolean }[];
  readonly mentionedIn?: readonly string[];
  readonly refactoring?: Refactoring;
  /** The things that it names, itself too, which are the same under a new name. */
  readonly renamed?: readonly { readonly base: string; readonly head: string }[];
  readonly fault?: { readonly reason: string; readonly side: 'head' | 'both' };
}

/** What the user or a model says of one function's inputs. It is checked before use, and never run as code. */
export interface InputHints {
  /** A spec for each parameter, by name or by position. */
  readonly specs?: Readonly<Record<string, unknown>> | readonly unknown[];
  /** Argument lists, as plain JSON. */
  readonly examples?: readonly (readonly unknown[])[];
}

export interface Logger {
  debug(details: object, message: string): void;
}

export type Effort = 'quick' | 'normal' | 'deep';
export type Isolation = 'bubblewrap' | 'namespaces' | 'landlock' | 'sandbox-exec' | 'none';

export interface RunnerOptions extends Interpreters {
  readonly base: Revision;
  readonly head: Revision;
  readonly functions: readonly Target[];
  /** The user's working tree: where installed packages and generated files are. */
  readonly workingTree?: string;
  /** Where to look for the sandbox's programs, in the form of PATH. */
  readonly searchPath?: string;
  readonly seed?: number;
  readonly effort?: Effort;
  /** The most inputs that one function's search tries. */
  readonly maxExamples?: number;
  /** Ends a function's search at its first counterexample, for a caller that wants only the status. */
  readonly firstCounterexample?: boolean;
  readonly strictInputs?: boolean;
  readonly sandbox?: 'auto' | 'required' | 'off';
  /** By function id. A spec here is also a precondition. */
  readonly inputs?: Readonly<Record<string, InputHints>>;
  /** Modules to import first, from the root; each applies to its own language. */
  readonly setup?: readonly string[];
  readonly env?: Readonly<Record<string, string>>;
  readonly workers?: number;
  readonly memoryMegabytes?: number;
  /** The wall-clock backstop for one call. */
  readonly callTimeoutSeconds?: number;
  /** Ends the run early; functions that have not finished are `skipped`. */
  readonly deadline?: AbortSignal;
  /** Rejects the run, after its processes and folders are gone. */
  readonly signal?: AbortSignal;
  readonly logger?: Logger;
  readonly onProgress?: (progress: { readonly done: number; readonly total: number; readonly id: string }) => void;
  /** Asked once, after the search and before blame, for more to try by function id: a model's findings and specs. */
  readonly advise?: (results: readonly FunctionResult[]) => Promise<Readonly<Record<string, InputHints>>>;
}

export interface Counterexample {
  /** Source in the function's language, ready to paste: one call, or a script of several lines. */
  readonly call: string;
  readonly before: string;
  readonly after: string;
  /** What differs: "only the old version throws". */
  readonly reason: string;
  /** Where, if not in the whole result: `result.lines[2].total`, `argument 1`, `redo()`. */
  readonly where?: string;
  /** The recipe, for replay. */
  readonly input: Input;
  /** What the base did there, for writing a test. */
  readonly expected?: Expectation | ExpectedResponse | Untestable;
  /** The function that `call` calls, where that is a caller of the one that failed. */
  readonly through?: string;
  /** The id of the distinct difference that it shows. */
  readonly difference?: string;
}

/** Where an edit is. The lines are the head's; for a deletion, the line that follows it there. */
export interface EditPlace {
  /** The edited function or constant, as `path::name`, or a data file's path. */
  readonly cause: string;
  readonly file: string;
  readonly line: number;
  readonly endLine: number;
}

/** One thing that a change does: the same edits are responsible, and the outcomes differ in the same way. */
export interface Difference {
  /** Hexadecimal. It survives a rebase and edits elsewhere. */
  readonly id: string;
  /** The causes that its edits belong to, the main one first. Accepting all of them accepts it. */
  readonly causes: readonly string[];
  /** The smallest set of edits that reproduces it, or all that may be behind it where that could not be told. */
  readonly edits: readonly EditPlace[];
  /** On which inputs the versions differ, and how: "a negative `percent`: threw, now returns". */
  readonly summary: string;
  /** The function that shows it best. Its counterexample with this `difference` is the one to show. */
  readonly function: string;
  /** The other failed functions that have it. */
  readonly folded: readonly string[];
  /** The higher, the less it looks meant. A list is ordered by this, and then by id. */
  readonly surprise: number;
  /** In a few words, why it stands where it does. */
  readonly why: string;
  /** For weighing it against what the change says of itself. */
  readonly clues?: {
    /** Those of its edits. */
    readonly digests: readonly string[];
    /** The calls of the base's tests, docs and callers that show it, with what the base gives. */
    readonly knownCalls: readonly Pick<Counterexample, 'call' | 'before'>[];
  };
}

/** Whether the inputs of a pass would have noticed a small mistake on the changed lines. */
export interface Strength {
  /** How many such slips were tried. */
  readonly tried: number;
  readonly noticed: number;
  /** With their lines in the head. */
  readonly missed: readonly { readonly line: number; readonly kind: SlipKind }[];
}

export interface FunctionResult {
  readonly id: string;
  readonly status: 'passed' | 'failed' | 'inconclusive' | 'skipped' | 'error';
  /** For every status but `passed`: why, and what the user can do about it. */
  readonly reason?: string;
  /** How many inputs ran on both versions. */
  readonly inputs: number;
  readonly notices: readonly string[];
  /** One for each of its distinct differences, or for several that it only passes on. */
  readonly counterexamples: readonly Counterexample[];
  /** The ids of all its distinct differences, also of one whose counterexample is withheld. */
  readonly differences?: readonly string[];
  /** Changed lines that never ran. */
  readonly unreached: { readonly base: readonly number[]; readonly head: readonly number[] };
  readonly typesGuessed: boolean;
  /** Of an edited function that passed on its own inputs, unless the effort is quick. */
  readonly strength?: Strength;
  /** Its module loads on the base and not on the head. */
  readonly brokenOnHead?: boolean;
  /** The wall-clock backstop struck, so another machine may report otherwise. */
  readonly backstop?: boolean;
  /** What came of each of the advised `examples`, in order. */
  readonly advised?: readonly ('reproduced' | 'not-reproduced')[];
}

export interface RunnerResult {
  /** In the order of `functions`. */
  readonly functions: readonly FunctionResult[];
  /** Those of the failed functions, the likeliest accidents first. */
  readonly differences: readonly Difference[];
  readonly isolation: Isolation;
  readonly notes: readonly string[];
}
