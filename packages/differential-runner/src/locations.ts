// This address holds in tests, in the package's dist and in the root bundle only from a file directly under src.
import { fileURLToPath } from 'node:url';

export const LANDLOCK_LAUNCHER = fileURLToPath(new URL('../assets/landlock.pl', import.meta.url));
export const POSTGRES_SERVER = fileURLToPath(new URL('../assets/postgres-server.mjs', import.meta.url));
