// `node benchmarks/run.mjs NAME [options]` compiles benchmarks/NAME/main.ts with the packages' sources, and runs it.
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { must, ROOT } from '../tools/lib/commands.mjs';

const [name = ''] = process.argv.splice(2, 1);
const entry = join(ROOT, 'benchmarks', name, 'main.ts');
must(existsSync(entry), `There is no benchmark "${name}". See docs/benchmarks.md.`);
must(existsSync(join(ROOT, 'dist', 'cli.js')), 'The command is not built. Run "npm run prepare".');

// One folder below the root, the packages find dist/ and assets/ just as the command does.
const outfile = join(ROOT, '.tools', `benchmark-${name}.mjs`);
const sources = readdirSync(join(ROOT, 'packages')).map((one) => [
  `@confidence-scorer/${one}`,
  `./packages/${one}/src/index.ts`,
]);
await build({
  absWorkingDir: ROOT,
  entryPoints: [entry],
  outfile,
  bundle: true,
  format: 'esm',
  platform: 'node',
  packages: 'external',
  alias: Object.fromEntries(sources),
});
await import(pathToFileURL(outfile).href);
