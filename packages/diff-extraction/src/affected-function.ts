import type { Edit } from './edit.js';
import type { Refactoring } from './refactoring.js';

/** Lines count from 1 and columns from 0: in UTF-16 units for JavaScript, in UTF-8 bytes for Python, as `ast` does. */
export interface Position {
  readonly line: number;
  readonly column: number;
}

/**
 * A method of an object literal is `static`: it is reached through its owner, with no instance to build. A function
 * whose prototype has methods is a `constructor`, and those are its `method`s.
 */
export type FunctionKind = 'function' | 'constructor' | 'method' | 'static' | 'accessor';

/** How a function gets its input from outside. */
export interface Exposure {
  readonly as: 'route' | 'procedure' | 'schema';
  /** Where it is registered, unless its own place or decorators do that. `method` is empty where the call does not say. */
  readonly sites?: readonly { readonly file: string; readonly line: number; readonly method: string }[];
  /** Nothing but the function changed, so that a plain call can judge it where no application starts. */
  readonly callable?: boolean;
}

export interface FunctionVersion {
  /** From the repository's root, with forward slashes. */
  readonly file: string;
  /** `name`, `Class.member`, `object.method` or `default`. */
  readonly name: string;
  readonly kind: FunctionKind;
  readonly line: number;
  readonly endLine: number;
  readonly source: string;
  /**
   * Where this version has code that the other lacks, and where it uses a changed constant or helper: the start of
   * each such syntax node. The head's list is empty for a pure deletion, and the base's for a pure insertion.
   */
  readonly changes: readonly Position[];
  readonly exposure?: Exposure;
}

export interface AffectedFunction {
  /** `path::name`, with the head's path. `path::Class.static.name` beside an instance member of that name. */
  readonly id: string;
  readonly language: 'javascript' | 'python';
  readonly public: boolean;
  /** Whether a configured entry point exports it. */
  readonly entryPoint: boolean;
  /** Whether its own text changed. */
  readonly edited: boolean;
  /** Absent where it was added. */
  readonly base?: FunctionVersion;
  /** Absent where it was removed, or where the head's file does not parse. */
  readonly head?: FunctionVersion;
  /** The ids of the edited functions and constants behind it; its own among them if it was edited. */
  readonly causes: readonly string[];
  /** The edits of those causes. Functions with a cause in common share them. */
  readonly edits?: readonly Edit[];
  /** How many calls lie between it and the nearest cause. */
  readonly distance: number;
  /** The functions that use it directly in the head, and unedited top-level code as `WHOLE_MODULE`, excluded files aside. */
  readonly callers: readonly {
    readonly id: string;
    readonly edited: boolean;
    /** The edit left a call of this function as it was, with what it is given and what is done with its result. */
    readonly elsewhere?: boolean;
  }[];
  /** A few files of the base that name it and may show how it is called: tests, callers, docs. */
  readonly mentionedIn: readonly string[];
  /** Shared by the functions of one language. */
  readonly refactoring?: Refactoring;
  /** The things that it names, itself too, which are the same under a new name. */
  readonly renamed?: readonly { readonly base: string; readonly head: string }[];
  /** Why it cannot be run, with the remedy. `head` marks a file that parses on the base and not on the head. */
  readonly fault?: { readonly reason: string; readonly side: 'head' | 'both' };
}

/** The name of an entry that stands for a module as a whole, which can be loaded and not called. */
export const WHOLE_MODULE = '<module>';

/** Something that changed, and that no affected function stands for. */
export interface Unchecked {
  readonly reason: string;
  /** Absent for the whole file. */
  readonly what?: string;
  /** In the head. */
  readonly line?: number;
  /** It is checked after all if this id turns out to be a function's, or the cause of one. */
  readonly id?: string;
}

/** What became of a changed file. */
export interface FileAccount {
  readonly path: string;
  /** Whether it is source that is not excluded, or a file that such source reads. */
  readonly source: boolean;
  /** Empty where all that changed is behind an affected function, or affects nothing. */
  readonly unchecked: readonly Unchecked[];
}

/** An edited function, constant, field or import, or a data file, whose id is its path. */
export interface Cause {
  readonly id: string;
  readonly kind: 'function' | 'constant' | 'import' | 'file';
  /** For a file: false where no code spells its name, so that it may not be read at all. */
  readonly named?: boolean;
  readonly baseSource?: string;
  readonly headSource?: string;
}

/** One revision in a temporary folder, with its installed packages linked in. */
export interface Checkout {
  readonly root: string;
  /**
   * Workspace packages' import names and the source files that they stand for in this revision, from its root. A key
   * and its value may hold one `*`, as in tsconfig's `paths`.
   */
  readonly aliases: Readonly<Record<string, string>>;
  /** The folders that Python imports from, from its root: '.', 'src', 'libs/core/src'. */
  readonly pythonPaths: readonly string[];
}
