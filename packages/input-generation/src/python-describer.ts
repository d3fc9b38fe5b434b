import { fileURLToPath } from 'node:url';

/** The folder that holds the `confidence_describe` package, which a Python executor imports to read a signature. */
export const PYTHON_DESCRIBER: string = fileURLToPath(new URL('../assets', import.meta.url));
