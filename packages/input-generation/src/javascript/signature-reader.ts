import type { Signature, SignatureRequest } from '../spec.js';
import type { Sources } from './project/sources.js';
import { unbuildable } from './unbuildable.js';

export interface SignatureReaderOptions {
  /** The folder of one revision. */
  readonly root: string;
  /** Import names and the source files that they stand for, in the form of tsconfig's `paths`. */
  readonly aliases?: Readonly<Record<string, string>>;
  /** The declaration file for an import of generated code. `importer` is a path from the root. */
  readonly locateTypes?: (specifier: string, importer: string) => string | undefined;
}

export interface SignatureReader {
  /** A function that cannot be found or called gets a signature that is `unbuildable`. */
  read(request: SignatureRequest): Promise<Signature>;
}

/** Reads how TypeScript and JavaScript functions are called. It runs none of them, and loads the compiler on first use. */
export function createSignatureReader({ root, aliases = {}, locateTypes }: SignatureReaderOptions): SignatureReader {
  let sources: Sources | undefined;
  return {
    async read(request) {
      // A module is only loaded, which is no reason to start the compiler.
      if (request.name === '<module>') return unbuildable('a module cannot be called');
      const [project, { describe }] = [await import('./project/sources.js'), await import('./describe.js')];
      sources ??= new project.Sources(root, aliases, locateTypes);
      return describe(sources, request);
    },
  };
}
