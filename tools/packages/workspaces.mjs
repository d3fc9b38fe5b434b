import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../lib/commands.mjs';

export const SCOPE = '@confidence-scorer/';

function readPackage(folder) {
  const manifest = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  return { name: manifest.name, folder, manifest };
}

/** The command as one package, with the workspaces bundled in. */
export const BUNDLE = readPackage(ROOT);
export const WORKSPACES = readdirSync(join(ROOT, 'packages')).map((name) => readPackage(join(ROOT, 'packages', name)));
export const LIBRARIES = WORKSPACES.filter(({ manifest }) => manifest.exports['.']);

/** `zod` of `zod/v4`, and `@babel/types` of `@babel/types/lib/index.d.ts`. */
export function packageOf(specifier) {
  return specifier.split('/', specifier.startsWith('@') ? 2 : 1).join('/');
}
