import type { Signature } from '../spec.js';

export const EMPTY_SIGNATURE: Signature = {
  forms: [],
  definitions: {},
  examples: [],
  constants: { numbers: [], strings: [], patterns: [] },
  caught: [],
};

export function unbuildable(reason: string): Signature {
  return { ...EMPTY_SIGNATURE, unbuildable: reason };
}
