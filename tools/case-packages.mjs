// Installs the packages that e2e/packages pins, once for all cases, and prints their node_modules folder.
import { createHash } from 'node:crypto';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { must, ROOT, run } from './lib/commands.mjs';

const PINNED = join(ROOT, 'e2e', 'packages');
const SETS = join(ROOT, '.tools', 'npm');

const digest = createHash('sha256').update(readFileSync(join(PINNED, 'package-lock.json')));
const folder = join(SETS, digest.digest('hex').slice(0, 12));
if (!existsSync(folder)) {
  mkdirSync(SETS, { recursive: true });
  // Two test files may both get here, so the folder appears only when it is whole.
  const draft = mkdtempSync(`${folder}-`);
  cpSync(PINNED, draft, { recursive: true });
  const installed = run('npm ci --no-audit --prefix .', [], { cwd: draft, shell: true, stdio: ['ignore', 2, 2] });
  if (installed && !existsSync(folder)) renameSync(draft, folder);
  else rmSync(draft, { recursive: true, force: true });
  must(installed, 'Could not install the packages of e2e/packages.');
}
console.log(join(folder, 'node_modules'));
