import type { ImporterIndex } from '../language.js';
import type { SourceOptions, Sources } from '../sources.js';

export interface Context extends SourceOptions {
  readonly sources: Sources;
  readonly importersOf: ImporterIndex;
  readonly entryFiles?: readonly string[];
}
