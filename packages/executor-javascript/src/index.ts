import type { Language } from '@confidence-scorer/executor-api';
import { dialect } from './dialect.js';

/** JavaScript and TypeScript, on the Node that runs this. */
export const javascript: Language = {
  name: dialect.name,
  dialect,
  // The compilers take longer to load than a small run in another language takes in all.
  open: async (revision, settings) => (await import('./runtime.js')).openRuntime(revision, settings),
};
