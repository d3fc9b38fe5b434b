import { spawnSync } from 'node:child_process';
import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** Runs a program at the project's root with its output shown, and says whether it succeeded. */
export function run(program, args, options = {}) {
  return spawnSync(program, args, { cwd: ROOT, stdio: 'inherit', ...options }).status === 0;
}

export function must(succeeded, message) {
  if (succeeded) return;
  console.error(message);
  process.exit(2);
}

/** Installs the dependencies if they are missing or older than the lockfile. */
export function installDependencies() {
  const installed = join(ROOT, 'node_modules', '.package-lock.json');
  if (!existsSync(installed) || statSync(installed).mtimeMs < statSync(join(ROOT, 'package-lock.json')).mtimeMs) {
    console.error('Installing dependencies...');
    // npm is a batch file on Windows, which only a shell can start.
    const succeeded = run('npm ci --no-audit --no-fund', [], { shell: true, stdio: ['ignore', 2, 2] });
    must(succeeded, 'Could not install the dependencies. Run "npm ci" to see why.');
  }
}

/** Installs what is missing, and builds the command. */
export function prepareProject() {
  installDependencies();
  must(run(process.execPath, ['tools/bundle.mjs']), 'Could not build the command.');
}
