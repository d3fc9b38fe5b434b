import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { isRegularFile } from '../git/diff-output.js';
import type { Git } from '../git/git.js';
import type { Revision } from '../git/revisions.js';
import { isCode } from './unneeded-files.js';

const MAX_NAMED = 3;

/**
 * The files that a failed checkout could not write because the clone lacks their content, as an offline partial clone
 * does. Undefined where the failure has another cause, or where code is among them.
 */
export async function findMissingAssets(
  git: Git,
  { entries }: Revision,
  paths: readonly string[],
  root: string,
): Promise<string[] | undefined> {
  const files = paths.flatMap((path) => entries.get(path) ?? []).filter(isRegularFile);
  const input = files.map(({ id }) => `${id}\n`).join('');
  const answers = (await git.run(['cat-file', '--batch-check'], { input })).toString().split('\n');
  const missing = new Set(files.filter((_, index) => answers[index]?.endsWith(' missing')).map(({ path }) => path));
  const othersWritten = files.every(({ path }) => missing.has(path) || existsSync(join(root, path)));
  if (missing.size === 0 || !othersWritten || [...missing].some(isCode)) return undefined;
  for (const path of missing) rmSync(join(root, path), { force: true });
  return [...missing];
}

export function noteMissingAssets(paths: readonly string[]): string[] {
  if (paths.length === 0) return [];
  const more = paths.length > MAX_NAMED ? ` and ${paths.length - MAX_NAMED} more` : '';
  return [
    `This clone lacks the content of ${paths.slice(0, MAX_NAMED).join(', ')}${more}, so the code ran without. Fetch the repository in full if the code reads such a file.`,
  ];
}
