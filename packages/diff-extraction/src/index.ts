export type * from './affected-function.js';
