import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { Environment } from '../host.js';
import { readTextFile } from '../text.js';

const MAX_BYTES = 2 ** 20;
/** Only a plain name counts: a path, or asdf's `path:` and `ref:`, could name a program that a commit brought. */
const PINS = [
  ['.python-version', /^[ \t]*(\w[\w.-]*)(?!\S)/m],
  ['.tool-versions', /^[ \t]*python[ \t]+(\w[\w.-]*)(?!\S)/m],
] as const;

/** The variables that tell pyenv, asdf and mise which version the repository asks for. */
export async function pinnedVersion(root: string): Promise<Environment | undefined> {
  for (const [name, pattern] of PINS) {
    const version = pattern.exec(await readPin(join(root, name)).catch(() => ''))?.[1];
    if (version) return { PYENV_VERSION: version, ASDF_PYTHON_VERSION: version, MISE_PYTHON_VERSION: version };
  }
  return undefined;
}

async function readPin(path: string): Promise<string> {
  return statSync(path).isFile() ? readTextFile(path, MAX_BYTES) : '';
}
