import type { Language } from '@confidence-scorer/executor-api';
import { dialect } from './dialect.js';
import { openRuntime } from './runtime.js';

/** Python 3.9 and later, on the interpreter that the settings name. */
export const python: Language = {
  name: dialect.name,
  dialect,
  open: async (revision, settings) => openRuntime(revision, settings),
};
