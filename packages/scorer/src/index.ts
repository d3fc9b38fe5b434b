export { assess } from './assess.js';
export { DEFAULT_POLICY } from './policy.js';
export type * from './types.js';
