// The Action's first step. A runner downloads only the repository's files, so this builds them, with Node alone.
// It uses the job's own Node: the checked code and its native modules must run on the version they were installed for.
import { execFileSync, execSync } from 'node:child_process';
import { appendFileSync, cpSync, mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const SOURCE = fileURLToPath(new URL('../..', import.meta.url));
const NEEDED = ['package.json', 'package-lock.json', 'tsconfig.base.json', 'packages', 'tools'];
const SHIM = '#!/bin/sh\nexec node "$(dirname "$0")/../dist/cli.js" "$@"\n';
const { env } = process;

function fail(message) {
  console.log(`::error::${message}`);
  process.exit(2);
}

const oldest = JSON.parse(readFileSync(join(SOURCE, 'package.json'), 'utf8')).engines.node.replace('>=', '');
if (process.versions.node.localeCompare(oldest, 'en', { numeric: true }) < 0) {
  fail(`confidence-score needs Node ${oldest} or later, not ${process.version}. Add actions/setup-node before it.`);
}

// In a copy, because with `uses: ./` the source is the workspace, whose node_modules the checked code needs.
const folder = mkdtempSync(join(env.RUNNER_TEMP, 'confidence-'));
const home = join(folder, 'tool');
const filter = (path) => !['node_modules', 'dist'].includes(basename(path));
for (const name of NEEDED) cpSync(join(SOURCE, name), join(home, name), { recursive: true, filter });

try {
  const options = { cwd: home, stdio: 'inherit' };
  execSync('npm ci --omit=dev --include=optional --ignore-scripts --prefer-offline --no-audit --no-fund', options);
  execFileSync(process.execPath, ['tools/bundle.mjs'], options);
} catch {
  fail(
    "Could not install confidence-score. The job needs npm and a registry with public packages; see the step's log.",
  );
}

appendFileSync(env.GITHUB_OUTPUT, `program=${join(home, 'dist', 'github-action.js')}\nfolder=${folder}\n`);
if (env.INPUT_SETUP_ONLY?.toLowerCase() === 'true') {
  const bin = join(home, 'bin');
  mkdirSync(bin);
  writeFileSync(join(bin, 'confidence-score'), SHIM, { mode: 0o755 });
  writeFileSync(join(bin, 'confidence-score.cmd'), '@node "%~dp0..\\dist\\cli.js" %*\r\n');
  appendFileSync(env.GITHUB_PATH, `${bin}\n`);
}
