export type { InputSource, Tracer } from './input-source.js';
export type * from './recipe.js';
export type * from './spec.js';
