export { assess } from './assess.js';
export { DEFAULT_POLICY } from './policy.js';
export type { Arithmetic, Assessment, Cap, Check, Evidence, Policy, Verdict } from './types.js';
