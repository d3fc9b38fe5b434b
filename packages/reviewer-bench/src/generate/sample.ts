import { DEFAULT_EXCLUDE } from '@confidence-scorer/diff-extraction';
import picomatch from 'picomatch';
import { shuffled } from '../digest.js';
import { changedLines, lineAt, type Mutant } from '../mutants/mutant.js';
import { JAVASCRIPT_FILE, PYTHON_FILE, type Language } from './languages.js';
import type { Snapshot } from './snapshot.js';

/** A wider edit would make "within 2 lines" an easier target than it is for the others. */
const MAX_CHANGED_LINES = 3;
const MAX_AVERAGE_LINE = 200;
const GIVEAWAY = /Stryker was here/;

export interface SourceFile {
  readonly file: string;
  readonly source: string;
}

export interface Edited extends SourceFile {
  readonly edit: Mutant;
}

export interface Scope {
  /** Globs, or folders, from the root. By default every source file. */
  readonly include?: readonly string[];
  /** Left out beside tests, build output and vendored code. */
  readonly exclude?: readonly string[];
  /** Longer files are left out, as a reviewer is sent the whole file. */
  readonly maxLines: number;
}

export interface Sampler {
  /** Spreads edits over the files and over the operators, and takes no two from one line. */
  edits(
    count: number,
    purpose: string,
    list: (file: SourceFile) => Promise<Mutant[]>,
    files?: readonly string[],
  ): Promise<Edited[]>;
  /** Files that hold some logic; those in `used` only where the others run out. */
  untouched(count: number, used: ReadonlySet<string>): Promise<SourceFile[]>;
}

export function createSampler(
  snapshot: Snapshot,
  languageOf: (file: string) => Language,
  { seed, signal, ...scope }: Scope & { readonly seed: number; readonly signal?: AbortSignal },
): Sampler {
  const inScope = scopeOf(scope);

  async function* sources(files: readonly string[]): AsyncGenerator<SourceFile> {
    for (const file of files.filter(inScope)) {
      const source = await snapshot.read(file);
      if (source !== undefined && isReviewable(source, scope.maxLines)) yield { file, source };
    }
  }

  return {
    async edits(count, purpose, list, files = snapshot.files) {
      const picked: Edited[] = [];
      const uses = new Map<string, number>();
      const usesOf = ({ operator }: Mutant) => uses.get(operator) ?? 0;

      /** Takes one edit out of the pool, and says whether there was one. */
      async function draw(pool: SourceFile & { left: Mutant[] }): Promise<boolean> {
        const { file, source } = pool;
        pool.left.sort((one, other) => usesOf(one) - usesOf(other));
        for (let next; picked.length < count && (next = pool.left.shift());) {
          signal?.throwIfAborted();
          const edit = isFair(next) ? await languageOf(file).fit(file, source, next) : undefined;
          if (!edit) continue;
          picked.push({ file, source, edit });
          uses.set(edit.operator, usesOf(edit) + 1);
          pool.left = pool.left.filter(({ line }) => line !== edit.line);
          return true;
        }
        return false;
      }

      // Files are read only until there are enough, so a large repository costs no more than a small one.
      const pools = [];
      for await (const one of sources(shuffled(files, `${seed} ${purpose}`, String))) {
        if (picked.length >= count) break;
        const left = shuffled(await list(one), seed, ({ start, end, replacement }) => [
          one.file,
          start,
          end,
          replacement,
        ]);
        const pool = { ...one, left };
        if (await draw(pool)) pools.push(pool);
      }
      for (let pool; (pool = pools.shift());) if (await draw(pool)) pools.push(pool);
      return picked;
    },

    async untouched(count, used) {
      const files = shuffled(snapshot.files, `${seed} clean`, String);
      const picked: SourceFile[] = [];
      for await (const one of sources(files.sort((a, b) => Number(used.has(a)) - Number(used.has(b))))) {
        if (picked.length >= count) break;
        if ((await languageOf(one.file).mutants(one.file, one.source)).length > 0) picked.push(one);
      }
      return picked;
    },
  };
}

function scopeOf({ include = [], exclude = [] }: Scope): (file: string) => boolean {
  const matcher = (patterns: readonly string[]) => {
    const globs = patterns.map((pattern) => pattern.replace(/^\.\/|\/$/g, '').replace(/^\.?$/, '**'));
    return picomatch([...globs, ...globs.map((glob) => `${glob}/**`)], { dot: true });
  };
  const included = matcher(include.length > 0 ? include : ['**']);
  const excluded = matcher([...DEFAULT_EXCLUDE, '**/{testing,fixtures}', ...exclude]);
  return (file) => (JAVASCRIPT_FILE.test(file) || PYTHON_FILE.test(file)) && included(file) && !excluded(file);
}

function isReviewable(source: string, maxLines: number): boolean {
  const lines = lineAt(source, source.length - 1);
  return lines <= maxLines && source.length / lines <= MAX_AVERAGE_LINE;
}

function isFair(edit: Mutant): boolean {
  const { first, last } = changedLines(edit);
  return last - first < MAX_CHANGED_LINES && edit.original !== edit.replacement && !GIVEAWAY.test(edit.replacement);
}
