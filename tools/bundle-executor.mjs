// Builds the JavaScript executor into ./dist as one file, because a run starts it many times, in a sandbox that sees little.
import { join } from 'node:path';
import { build } from 'esbuild';
import { ROOT } from './lib/commands.mjs';

await build({
  entryPoints: [join(ROOT, 'packages/executor-javascript/src/executor.ts')],
  outfile: 'dist/javascript-executor.mjs',
  bundle: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  // It imports nothing, and tools that go by syntax would take it for CommonJS.
  footer: { js: 'export {};' },
  alias: Object.fromEntries(
    ['executor-api', 'input-generation'].map((name) => [
      `@confidence-scorer/${name}`,
      join(ROOT, `packages/${name}/src/index.ts`),
    ]),
  ),
});
