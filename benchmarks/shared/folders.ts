import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** A benchmark runs from the file that run.mjs compiles, one folder below the root. */
export const ROOT = fileURLToPath(new URL('..', import.meta.url));
export const BENCHMARKS = join(ROOT, 'benchmarks');
/** Git ignores it: other people's packages, and saved rows. */
export const CACHE = join(ROOT, '.tools', 'benchmarks');
