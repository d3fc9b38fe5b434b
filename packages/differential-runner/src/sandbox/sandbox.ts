import { existsSync, realpathSync } from 'node:fs';
import type { Command } from '@confidence-scorer/executor-api';
import type { Isolation } from '../contract.js';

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

const SYSTEM_PARTS = ['bin', 'sbin', 'lib', 'lib32', 'lib64', 'libexec', 'share'];

/** Not the whole of /usr: images keep the user's own project in /usr/src. */
export const LINUX_SYSTEM = [
  ...['', '/usr', '/usr/local'].flatMap((prefix) => SYSTEM_PARTS.map((part) => `${prefix}/${part}`)),
  '/nix/store',
  ...['ld.so.cache', 'alternatives', 'ssl/certs', 'passwd', 'group', 'mime.types'].map((name) => `/etc/${name}`),
];

export const DEVICES = ['null', 'zero', 'random', 'urandom'].map((name) => `/dev/${name}`);

/** What libraries read of /proc and /sys, for a process that has none of its own. */
export const MACHINE_FACTS = ['/proc/self', '/proc/cpuinfo', '/proc/meminfo', '/proc/stat', '/sys/devices/system/cpu'];

/** All that a sandbox would let the process read. */
export function allVisible({ readable, writable }: View): string[] {
  return [...LINUX_SYSTEM, ...DEVICES, ...MACHINE_FACTS, ...readable, ...writable];
}

/** Each path that exists, under both its names if it is a link, without those that lie inside another. */
export function present(paths: readonly string[]): string[] {
  const found = paths.filter((path) => existsSync(path)).flatMap((path) => [path, realpathSync(path)]);
  const sorted = [...new Set(found)].sort();
  return sorted.filter((path) => !sorted.some((parent) => path.startsWith(`${parent}/`)));
}
