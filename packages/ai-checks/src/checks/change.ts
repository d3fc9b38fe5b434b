export interface FunctionSource {
  readonly file: string;
  readonly line: number;
  readonly endLine: number;
  readonly source: string;
}

export interface ChangedFunction {
  /** `path::name`. */
  readonly id: string;
  readonly language: 'javascript' | 'python';
  /** Whether its own text changed. */
  readonly edited: boolean;
  readonly base?: FunctionSource;
  readonly head?: FunctionSource;
  /** The ids of the edited functions and constants behind it. */
  readonly causes?: readonly string[];
}

export interface ChangedDefinition {
  /** `path::name`. */
  readonly id: string;
  readonly baseSource?: string;
  readonly headSource?: string;
}

export interface FilePatch {
  readonly path: string;
  /** For a renamed file. */
  readonly basePath?: string;
  readonly binary?: boolean;
  /** Tests and generated files: reviewed last, so the first to be left out of a diff that is too large. */
  readonly excluded?: boolean;
  /** Git neither tracks nor stages it. Nothing of it is sent: not its diff, its functions or its constants. */
  readonly untracked?: boolean;
  /** A unified diff of this one file. */
  readonly patch: string;
}

/** What the checks read. A `Change` of diff-extraction is one. */
export interface Change {
  readonly functions: readonly ChangedFunction[];
  readonly causes: readonly ChangedDefinition[];
  readonly files: readonly FilePatch[];
}

export const fileOf = (id: string): string => (id.includes('::') ? id.slice(0, id.lastIndexOf('::')) : id);
