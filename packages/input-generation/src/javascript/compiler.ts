import { createRequire } from 'node:module';
import type * as Morph from 'ts-morph';

export type { ts as TS } from 'ts-morph';

// `require` spares Node the scan for a large CommonJS module's export names.
const morph = createRequire(import.meta.url)('ts-morph') as typeof Morph;

/** The compiler itself, since ts-morph's wrappers cannot share parsed files between programs. */
export const ts: typeof Morph.ts = morph.ts;

export const LIBRARY_FOLDER = '/node_modules/typescript/lib';

let libraries: Morph.ts.ModuleResolutionHost | undefined;

/** The text of one of the standard declaration files, which ts-morph keeps in memory. */
export function readLibrary(path: string): string | undefined {
  libraries ??= new morph.Project({ useInMemoryFileSystem: true }).getModuleResolutionHost();
  return libraries.fileExists(path) ? libraries.readFile(path) : undefined;
}
