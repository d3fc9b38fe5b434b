import { existsSync } from 'node:fs';
import { readFile, realpath } from 'node:fs/promises';
import { join } from 'node:path';
import { referencesOf, type Signature, type SignatureRequest } from '@confidence-scorer/input-generation';
import { build, type Plugin } from 'esbuild';

/**
 * One revision's code as the body of a function of `exported`, `declared` and `require`. It fills the first with each
 * module's exports and the second with the top-level names that the types refer to. Nothing is instrumented.
 */
export async function bundle(folder: string, subject: SignatureRequest, signature: Signature): Promise<string> {
  // esbuild names files by their real paths.
  const root = await realpath(folder);
  const references = [{ module: subject.file, name: subject.name }, ...referencesOf(signature)].filter(
    ({ module }) => module !== '' && existsSync(join(root, module)),
  );
  const expose: Plugin = {
    name: 'expose',
    setup(bundler) {
      bundler.onLoad({ filter: /\.[jt]s$/ }, async ({ path }) => {
        const lines = references
          .filter(({ module }) => join(root, module) === path)
          .map(({ module, name }) => ({ module, top: name.replace(/\..*/, '') }))
          .filter(({ top }) => /^[\w$]+$/.test(top) && top !== 'default')
          .map(({ module, top }) => `declared[${JSON.stringify(`${module}::${top}`)}] = () => ${top};`);
        return { contents: [await readFile(path, 'utf8'), ';', ...lines].join('\n'), loader: 'default' };
      });
    },
  };
  const contents = references
    .map(({ module }) => `exported[${JSON.stringify(module)}] = require(${JSON.stringify(`./${module}`)});`)
    .join('\n');
  const { outputFiles } = await build({
    ...{ stdin: { contents, resolveDir: root }, plugins: [expose], tsconfigRaw: { compilerOptions: { strict: true } } },
    ...{ bundle: true, write: false, format: 'cjs', platform: 'node', logLevel: 'silent' },
  });
  return outputFiles.map(({ text }) => text).join('');
}
