import type { Signature } from '../spec.js';

export function unbuildable(reason: string): Signature {
  return {
    forms: [],
    definitions: {},
    examples: [],
    constants: { numbers: [], strings: [], patterns: [] },
    caught: [],
    unbuildable: reason,
  };
}
