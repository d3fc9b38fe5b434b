// Readies the package in the working folder for `npm pack` and `npm publish`.
import { copyFileSync, existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { must, ROOT, run } from '../lib/commands.mjs';

// Standard output belongs to `npm pack --json`.
const tsc = ['node_modules/typescript/bin/tsc', '--build', process.cwd()];
must(run(process.execPath, tsc, { stdio: ['ignore', 2, 2] }), 'Could not build the package.');

// tsc leaves the output of a deleted source behind.
for (const file of readdirSync('dist', { recursive: true })) {
  const stem = /^(.+)\.(js|d\.ts)$/.exec(file)?.[1];
  if (stem && !existsSync(join('src', `${stem}.ts`))) rmSync(join('dist', file));
}
copyFileSync(join(ROOT, 'LICENSE'), 'LICENSE');
