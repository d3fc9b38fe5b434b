import { comparisonOf } from '../../git/comparison.js';
import type { Git } from '../../git/git.js';
import type { Range } from '../../git/range.js';
import { findUntracked } from '../../git/untracked.js';

/** The words, numbers and quoted texts of the files that git tracks, as they are written there. They are no secret. */
export type Vocabulary = ReadonlySet<string>;

/** Code, and what code is generated from. */
const EXTENSIONS = 'ts tsx mts cts js jsx mjs cjs py pyi json toml yaml yml prisma proto graphql gql'.split(' ');
const PATHS = [...EXTENSIONS.map((extension) => `*.${extension}`), ':(exclude)*lock.*', ':(exclude)*.min.js'];
const GREP_FLAGS = ['-h', '-I', '--no-color', '--no-textconv', '--no-line-number', '--no-column'];
const WORD = /[\p{L}\p{N}_$]+(?:\.\d+)*/gu;
const QUOTED = /(["'`])((?:\\.|(?!\1)[^\\]){1,200})\1/g;

export async function readVocabulary(range: Range, git: Git): Promise<Vocabulary> {
  const [base, added] = await Promise.all([
    git.attempt(['grep', ...GREP_FLAGS, '--no-recurse-submodules', '-e', '.', range.base.commit, '--', ...PATHS]),
    trackedPatches(range),
  ]);
  const vocabulary = new Set<string>();
  for (const line of [base.stdout.toString(), ...added].flatMap((text) => text.split('\n'))) {
    for (const [word] of line.matchAll(WORD)) vocabulary.add(word);
    for (const [, , text = ''] of line.matchAll(QUOTED)) vocabulary.add(text);
  }
  return vocabulary;
}

/** An untracked file of the working tree may be a copy of the very secret. */
async function trackedPatches(range: Range): Promise<string[]> {
  const [{ differences }, untracked] = await Promise.all([comparisonOf(range), findUntracked(range)]);
  return differences.filter(({ path }) => !untracked.has(path)).map(({ patch }) => patch);
}
