import { execFileSync, execSync } from 'node:child_process';
import { appendFileSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const INSTALLER = fileURLToPath(new URL('../../tools/case-packages.mjs', import.meta.url));
const MANIFEST = new URL('../packages/package.json', import.meta.url);

let installed: string | undefined;

/** Gives a repository all the packages of e2e/packages, which must have those named, and runs the commands in it. */
export function providePackages(root: string, names: readonly string[], commands: readonly string[] = []): void {
  const { dependencies } = JSON.parse(readFileSync(MANIFEST, 'utf8')) as { dependencies: Record<string, string> };
  for (const wanted of names) {
    const [name = '', version] = wanted.split(/(?<=.)@/);
    const pinned = dependencies[name];
    if (!pinned || (version && !`${pinned}.`.startsWith(`${version}.`)))
      throw new Error(`e2e/packages/package.json does not pin ${wanted}.`);
  }
  if (names.length > 0) {
    installed ??= execFileSync(process.execPath, [INSTALLER], { encoding: 'utf8' }).trim();
    symlinkSync(installed, join(root, 'node_modules'), 'junction');
    appendFileSync(join(root, '.git', 'info', 'exclude'), '/node_modules\n');
  }
  for (const command of commands) execSync(command, { cwd: root, stdio: 'pipe' });
}
