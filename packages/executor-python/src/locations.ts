// This address holds under jest, in the package's dist and in the root bundle only from a file directly under src.
import { fileURLToPath } from 'node:url';

export const EXECUTOR_FOLDER = fileURLToPath(new URL('../assets/confidence_executor', import.meta.url));
