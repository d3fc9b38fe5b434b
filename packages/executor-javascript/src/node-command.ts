import { join } from 'node:path';
import type { Command } from '@confidence-scorer/executor-api';
import { permissionFlags } from './permission-flags.js';

// Node does not start where it sees OpenSSL's settings and may not read them, as under Landlock.
const NODE_FLAGS = ['--no-warnings', ...(process.platform === 'linux' ? ['--openssl-config=/dev/null'] : [])];

/** `writable` is given where there is no sandbox. */
export function nodeCommand(args: readonly string[], writable?: readonly string[]): Command {
  return { program: process.execPath, args: [...(writable ? permissionFlags(writable) : []), ...NODE_FLAGS, ...args] };
}

/** The program, and the shared libraries that conda's and Homebrew's builds keep beside it. */
export function nodeFiles(): string[] {
  return [process.execPath, join(process.execPath, '..', '..', 'lib')];
}
