// This address holds under jest, in the package's dist and in the root bundle only from a file directly under src.
import { fileURLToPath } from 'node:url';

export const EXECUTOR = fileURLToPath(new URL('../dist/javascript-executor.mjs', import.meta.url));
