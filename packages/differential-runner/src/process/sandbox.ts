import { execFile } from 'node:child_process';
import { accessSync, constants, existsSync, realpathSync } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';
import type { Isolation } from '../contract.js';
import type { Command } from './channel.js';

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

const DEFAULT_SEARCH_PATH = '/usr/local/bin:/usr/bin:/bin';

const LINUX_SYSTEM = [
  ...['/usr', '/bin', '/sbin', '/lib', '/lib32', '/lib64', '/nix/store'],
  ...['ld.so.cache', 'alternatives', 'ssl/certs', 'passwd', 'group', 'mime.types'].map((name) => `/etc/${name}`),
];

/** Each path that exists, under both its names if it is a link. Parents sort first, so they cover no child. */
function present(paths: readonly string[]): string[] {
  const found = paths.filter((path) => existsSync(path)).flatMap((path) => [path, realpathSync(path)]);
  const sorted = [...new Set(found)].sort();
  return sorted.filter((path) => !sorted.some((parent) => path.startsWith(`${parent}/`)));
}

function bubblewrap(program: string): Sandbox {
  return {
    level: 'bubblewrap',
    wrap: (command, view) => ({
      program,
      args: [
        ...['--unshare-all', '--die-with-parent', '--cap-drop', 'ALL', '--proc', '/proc', '--dev', '/dev'],
        ...present([...LINUX_SYSTEM, ...view.readable]).flatMap((path) => ['--ro-bind', path, path]),
        ...present(view.writable).flatMap((path) => ['--bind', path, path]),
        ...['--remount-ro', '/', '--chdir', view.cwd, '--', command.program, ...command.args],
      ],
    }),
  };
}

function sandboxExec(program: string): Sandbox {
  const subpaths = (paths: readonly string[]): string =>
    present(paths)
      .map((path) => `(subpath ${JSON.stringify(path)})`)
      .join(' ');
  return {
    level: 'sandbox-exec',
    wrap: (command, view) => {
      // Later rules win.
      const profile = [
        '(version 1) (allow default) (deny network*) (deny file-write*)',
        '(deny process-info*) (allow process-info* (target self)) (deny signal) (allow signal (target self))',
        '(deny file-read-data (subpath "/Users") (subpath "/Volumes") (subpath "/private/var/folders"))',
        `(allow file-read-data ${subpaths([...view.readable, ...view.writable])})`,
        `(allow file-write* (literal "/dev/null") ${subpaths(view.writable)})`,
      ];
      return { program, args: ['-p', profile.join('\n'), command.program, ...command.args] };
    },
  };
}

function findProgram(name: string, searchPath: string): string | undefined {
  const candidates = searchPath.split(delimiter).filter(isAbsolute);
  return candidates
    .map((folder) => join(folder, name))
    .find((path) => {
      try {
        accessSync(path, constants.X_OK);
        return true;
      } catch {
        return false;
      }
    });
}

/** Being installed is not enough: containers and AppArmor often forbid the namespaces that a sandbox needs. */
function works(sandbox: Sandbox): Promise<boolean> {
  const view = { cwd: '/', readable: ['/bin'], writable: [] };
  const { program, args } = sandbox.wrap({ program: '/bin/sh', args: ['-c', ':'] }, view);
  return new Promise((resolve) => execFile(program, args, { env: {}, timeout: 20_000 }, (error) => resolve(!error)));
}

const CANDIDATES: Partial<Record<NodeJS.Platform, readonly [string, (program: string) => Sandbox][]>> = {
  linux: [['bwrap', bubblewrap]],
  darwin: [['sandbox-exec', sandboxExec]],
};

/** The strongest sandbox that works on this machine. */
export async function findSandbox(searchPath = DEFAULT_SEARCH_PATH): Promise<Sandbox> {
  for (const [name, make] of CANDIDATES[process.platform] ?? []) {
    const program = findProgram(name, searchPath);
    if (program && (await works(make(program)))) return make(program);
  }
  return NO_SANDBOX;
}

/** The isolation that `sandbox: auto` would give on this machine. */
export async function detectIsolation(options: { readonly searchPath?: string } = {}): Promise<Isolation> {
  return (await findSandbox(options.searchPath)).level;
}
