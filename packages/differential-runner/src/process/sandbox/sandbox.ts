import { existsSync, realpathSync } from 'node:fs';
import type { Isolation } from '../../contract.js';
import type { Command } from '../channel.js';

/** What a sandboxed process may see beyond the system's own folders. */
export interface View {
  readonly cwd: string;
  readonly readable: readonly string[];
  readonly writable: readonly string[];
}

export interface Sandbox {
  readonly level: Isolation;
  wrap(command: Command, view: View): Command;
}

export const NO_SANDBOX: Sandbox = { level: 'none', wrap: (command) => command };

export const LINUX_SYSTEM = [
  ...['/usr', '/bin', '/sbin', '/lib', '/lib32', '/lib64', '/nix/store'],
  ...['ld.so.cache', 'alternatives', 'ssl/certs', 'passwd', 'group', 'mime.types'].map((name) => `/etc/${name}`),
];

/** Each path that exists, under both its names if it is a link, without those that lie inside another. */
export function present(paths: readonly string[]): string[] {
  const found = paths.filter((path) => existsSync(path)).flatMap((path) => [path, realpathSync(path)]);
  const sorted = [...new Set(found)].sort();
  return sorted.filter((path) => !sorted.some((parent) => path.startsWith(`${parent}/`)));
}
