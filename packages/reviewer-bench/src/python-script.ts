import { fileURLToPath } from 'node:url';

export const PYTHON_SCRIPT: string = fileURLToPath(new URL('../assets/confidence_mutate/__main__.py', import.meta.url));
