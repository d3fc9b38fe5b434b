import type { Language as LanguageName, Side, Signature, SignatureRequest } from '@confidence-scorer/input-generation';
import type { Dialect } from './dialect.js';
import type { Command } from './process/channel.js';
import type { LoadRequest, Probe } from './protocol/messages.js';
import type { SlipLines } from './protocol/slips.js';

/** All that the engine knows of a language. */
export interface Language {
  readonly name: LanguageName;
  readonly dialect: Dialect;
  /** Throws an `Obstacle` where the machine cannot run the language. */
  open(revision: Revision, settings: RuntimeSettings): Promise<Runtime>;
}

/** One revision's files. Nothing is ever written there. */
export interface Revision {
  readonly root: string;
  /** Workspace packages' import names and their source files, in the form of tsconfig's `paths`. */
  readonly aliases?: Readonly<Record<string, string>>;
  /** The folders that Python imports from; by default the root. */
  readonly pythonPaths?: readonly string[];
  /** Where to read a module of the working tree that the revision lacks, by its path from the root. Without it none is read. */
  readonly locateIgnored?: (path: string) => Promise<string | undefined>;
}

export interface RuntimeSettings {
  readonly side: Side;
  /** An empty folder of the runtime's own, which outlives its executors. */
  readonly folder: string;
  /** The files of all the functions that may be launched. */
  readonly files: readonly string[];
  /** Their slips are listed among the probes. */
  readonly slipLines?: SlipLines;
  /** The user's working tree: where installed packages are. */
  readonly workingTree?: string;
  /** The interpreter's absolute path, for a language that does not run on Node. */
  readonly interpreter?: string;
  /** Modules to import first, from the root. A runtime takes those of its own language. */
  readonly setup: readonly string[];
  readonly memoryMegabytes: number;
  /** Puts a program of the project's, such as a code generator, into the sandbox. `command` is as a launch's. */
  contain?(
    command: Launch['command'],
    view: { readonly cwd: string; readonly readable: readonly string[]; readonly writable: readonly string[] },
  ): Command;
}

/** A function, where one revision has it. */
export interface Place extends Pick<SignatureRequest, 'file' | 'name' | 'kind' | 'line' | 'exposure'> {
  readonly endLine: number;
}

/** By their paths from the root, source files whose text is to be this in place of the revision's. */
export type Overlay = Readonly<Record<string, string>>;

/** One language in one revision. */
export interface Runtime {
  /** Reads a signature from the source. Without one, the executor is asked once it has loaded the function. */
  describe?(request: SignatureRequest): Promise<Signature | undefined>;
  /** For a function that the executor describes: stand-ins for the clients that it imports, if it has any. */
  describeClients?(request: SignatureRequest): Promise<Signature | undefined>;
  /** `watch` names the files whose probes are wanted. Throws an `Obstacle` if the function cannot be loaded. */
  prepare(place: Place, watch: readonly string[], signature?: Signature, overlay?: Overlay): Promise<Launch>;
  /** Whether the function may go through a collection whose order follows the process's hash seed. */
  followsHashOrder?(place: Place): boolean;
  close(): Promise<void>;
}

/** How to start an executor, and have it load one function. */
export interface Launch {
  /** An executor that was released from one launch may be given any other with this key. */
  readonly warmKey: string;
  /** A released executor keeps its modules, so it serves only the surroundings in which it loaded them. */
  readonly keepsModules?: boolean;
  /** Few launches will have its key, so its executor must not push others out of the pool. */
  readonly isRare?: boolean;
  /** By this version's imports alone, the function is browser code. */
  readonly hostGlobals?: boolean;
  /** Removes what was written for it alone. It cannot be loaded after that. */
  dispose?(): Promise<void>;
  /** `writable` is given where there is no sandbox, for a runtime that can guard writes itself. */
  command(writable?: readonly string[]): Command;
  /** What the executor needs beyond the system's folders, the root and its scratch folder. */
  readonly readable: readonly string[];
  readonly writable: readonly string[];
  env(seed: number): Readonly<Record<string, string>>;
  /** `root` may be a copy of the revision's. */
  load(root: string): Pick<LoadRequest, 'target' | 'setup' | 'bundle' | 'application' | 'python'>;
  /** Those that are known before loading. The executor's reply has the others. */
  readonly probes: readonly Probe[];
}
