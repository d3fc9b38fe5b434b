import type { ImporterIndex } from '../language.js';
import type { SourceOptions, Sources } from '../sources.js';

export interface Context extends SourceOptions {
  readonly sources: Sources;
  readonly importersOf: ImporterIndex;
  readonly entryFiles?: readonly string[];
}

/** A file that counts, and that is the same in both revisions. */
export function isUnchanged(file: string, { exclusion, revisions }: Context): boolean {
  return !exclusion.byPath(file) && revisions.base.entries.get(file) === revisions.head.entries.get(file);
}
