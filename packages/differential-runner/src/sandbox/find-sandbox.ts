import { execFile } from 'node:child_process';
import { accessSync, constants } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';
import type { Isolation } from '../contract.js';
import { bubblewrap } from './bubblewrap.js';
import { landlock } from './landlock.js';
import { namespaces } from './namespaces.js';
import { sandboxExec } from './sandbox-exec.js';
import { NO_SANDBOX, type Sandbox } from './sandbox.js';

const DEFAULT_SEARCH_PATH = '/usr/local/bin:/usr/bin:/bin';

function findProgram(name: string, searchPath: string): string | undefined {
  // npm scripts put the repository's own node_modules/.bin first, where a change could plant a sandbox of its own.
  const candidates = searchPath
    .split(delimiter)
    .filter((folder) => isAbsolute(folder) && !folder.includes('node_modules'));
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
  linux: [
    ['bwrap', bubblewrap],
    ['setpriv', namespaces],
    ['perl', landlock],
  ],
  darwin: [['sandbox-exec', sandboxExec]],
};

/** The sandboxes that work on this machine, the best first. */
export async function* workingSandboxes(searchPath = DEFAULT_SEARCH_PATH): AsyncGenerator<Sandbox> {
  for (const [name, make] of CANDIDATES[process.platform] ?? []) {
    // Whoever trims their PATH has not asked for less protection, and every other sandbox may be missing.
    const program = findProgram(name, make === landlock ? searchPath + delimiter + DEFAULT_SEARCH_PATH : searchPath);
    if (program && (await works(make(program)))) yield make(program);
  }
}

export async function findSandbox(searchPath?: string): Promise<Sandbox> {
  for await (const sandbox of workingSandboxes(searchPath)) return sandbox;
  return NO_SANDBOX;
}

/** The isolation that `sandbox: auto` would give on this machine. */
export async function detectIsolation(options: { readonly searchPath?: string } = {}): Promise<Isolation> {
  return (await findSandbox(options.searchPath)).level;
}
