export { compareFunctions } from './compare-functions.js';
export type * from './contract.js';
export { RunnerError } from './errors.js';
export { detectIsolation } from './process/sandbox/find-sandbox.js';
export { type Replayed, replayInputs, type ReplayOptions } from './replay-inputs.js';
