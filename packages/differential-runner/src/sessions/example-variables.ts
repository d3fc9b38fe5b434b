import { existsSync, lstatSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { parseEnv } from 'node:util';
import { COMPOSE_FILES, composeVariables } from './compose-variables.js';

const EXAMPLE_FILES = [
  ...['example', 'sample', 'template', 'dist', 'defaults'].flatMap((end) => [
    `.env.${end}`,
    `.env-${end}`,
    `env.${end}`,
  ]),
  ...['.env.local.example', 'example.env', 'sample.env'],
];
const NAME = /^[A-Za-z_]\w*$/;

/** What the example and compose files of the folders above `file` give each variable. The nearest wins, and '' names no value. */
export function exampleVariables(root: string, file: string): Map<string, string> {
  const found = new Map<string, string>();
  for (let folder = file; folder !== posix.dirname(folder);) {
    folder = posix.dirname(folder);
    for (const path of [...EXAMPLE_FILES, ...COMPOSE_FILES].map((name) => join(root, folder, name))) {
      // A link could lead to the user's own secrets.
      if (!existsSync(path) || !lstatSync(path).isFile()) continue;
      const text = readFileSync(path, 'utf8');
      for (const [name, value = ''] of /\.ya?ml$/.test(path) ? composeVariables(text) : Object.entries(parseEnv(text)))
        if (NAME.test(name) && !found.get(name)) found.set(name, value);
    }
  }
  return found;
}
