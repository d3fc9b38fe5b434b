import type { Host } from '../host.js';
import type { Sources } from './sources.js';

export interface Destination {
  readonly sources: Sources;
  /** The tests' folder, from the repository's root, with forward slashes. */
  readonly folder: string;
  readonly host: Host;
}
