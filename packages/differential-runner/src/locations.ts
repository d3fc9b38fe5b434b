// These addresses hold under jest, in the package's dist and in the root bundle only from a file directly under src.
import { fileURLToPath } from 'node:url';

const locate = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

export const JAVASCRIPT_EXECUTOR = locate('../dist/javascript-executor.js');
export const PYTHON_EXECUTOR = locate('../assets/confidence_executor/__main__.py');
export const LANDLOCK_LAUNCHER = locate('../assets/landlock.pl');

/** What a sandboxed executor has to see of this package. */
export const OWN_FILES = ['../dist', '../assets', '../package.json'].map(locate);
