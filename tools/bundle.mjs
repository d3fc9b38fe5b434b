// Builds the command that the root package installs: the workspace packages inlined, third-party ones left external.
import { execSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, rmSync } from 'node:fs';

const { env } = process;
// Without the flag npm links the global command to a temporary clone, which it then deletes.
if (env._PACOTE_NO_PREPARE_ && env.npm_config_global === 'true' && env.npm_config_install_links !== 'true') {
  throw new Error('To install globally from git, add --install-links');
}
// A global install from git runs this script before any dependency is there.
if (!existsSync('node_modules/esbuild')) {
  execSync('npm ci --global=false --prefix . --ignore-scripts --omit=dev', { stdio: 'inherit' });
}

const { build } = await import('esbuild');
const packages = readdirSync('packages');

for (const folder of ['dist', 'assets']) rmSync(folder, { recursive: true, force: true });
await Promise.all([
  build({
    outdir: 'dist',
    bundle: true,
    format: 'esm',
    platform: 'node',
    target: 'node20',
    packages: 'external',
    entryPoints: { cli: 'packages/cli/src/main.ts', 'github-action': 'packages/github/src/github-action.ts' },
    banner: { js: '#!/usr/bin/env node' },
    splitting: true,
    alias: Object.fromEntries(
      packages.map((name) => [`@confidence-scorer/${name}`, `./packages/${name}/src/index.ts`]),
    ),
  }),
  import('./bundle-executor.mjs'),
]);
for (const name of packages) {
  const assets = `packages/${name}/assets`;
  if (existsSync(assets))
    cpSync(assets, 'assets', { recursive: true, filter: (path) => !path.includes('__pycache__') });
}
