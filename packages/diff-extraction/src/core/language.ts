import type { AffectedFunction } from '../affected-function.js';
import type { Revision, Revisions } from '../git/revisions.js';
import type { ModuleSummary } from './summary.js';

/** The repository's file behind an import, and what is left of the dotted name. Undefined for anything installed. */
export type Resolver = (
  importer: string,
  specifier: string,
  path: readonly string[],
) => { readonly file: string; readonly path: readonly string[] } | undefined;

/** The files of the base that may import a file. */
export type ImporterIndex = (file: string) => string[];

/** `problem` says why a file cannot be read and what to do about it. An `invalid` one cannot be run either. */
export type Reading = { readonly summary: ModuleSummary } | { readonly problem: string; readonly invalid?: boolean };

/** What the analysis needs of a language. */
export interface Language {
  readonly name: AffectedFunction['language'];
  readonly extensions: readonly string[];
  /** Whether a file is code in this language. */
  isSource(file: string): boolean;
  /** Whether a file holds only values that code can import. */
  isData(file: string): boolean;
  /** Only a changed file needs its syntax trees. */
  summarize(file: string, content: Buffer, options: { readonly syntax: boolean }): Promise<Reading>;
  /** A guess at the functions of a file that cannot be parsed, so that they can at least be listed. */
  scan(file: string, content: Buffer): ModuleSummary;
  createResolver(revision: Revision): Promise<Resolver>;
  indexImporters(revisions: Revisions, resolve: Resolver): Promise<ImporterIndex>;
  close(): Promise<void>;
}
