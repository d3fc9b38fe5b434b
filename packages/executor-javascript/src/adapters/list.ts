import type { Adapter } from './adapter.js';
import { react } from './react/index.js';

export const ADAPTERS: readonly Adapter[] = [react];
