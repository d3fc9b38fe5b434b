import type { Language } from '@confidence-scorer/executor-api';

/** JavaScript and TypeScript, on the Node that runs this. */
export const javascript: Language = {
  name: 'javascript',
  // The compilers take longer to load than a small run in another language takes in all.
  open: async (revision, settings) => (await import('./runtime.js')).openRuntime(revision, settings),
};
