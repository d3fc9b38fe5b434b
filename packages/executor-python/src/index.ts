import type { Language } from '@confidence-scorer/executor-api';
import { openRuntime } from './runtime.js';

/** Python 3.9 and later, on the interpreter that the settings name. */
export const python: Language = {
  name: 'python',
  open: async (revision, settings) => openRuntime(revision, settings),
};
