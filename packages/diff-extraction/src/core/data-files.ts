import { posix } from 'node:path';
import type { Position } from '../affected-function.js';
import { SIDES, type Revisions, type Side } from '../git/revisions.js';
import type { Influence } from './impact.js';
import type { Language } from './language.js';
import { isFunction, type Pair } from './matching.js';
import type { Located } from './module.js';
import { fitOf, matchPath, mayBePath, tailOf, type PathMatch, type Reader } from './path-match.js';

const QUOTED = /(["'`])(.*?)\1/g;
/** Keeps a command line short enough for any system. */
const WORDS_PER_SEARCH = 300;

interface Read extends Position {
  readonly file: string;
  readonly match: PathMatch;
  readonly text: string;
}

/** The changed files that are no source, and the code that may read them. Only strings can tell: nothing is run. */
export class DataFiles {
  /** Those that some definition spells by name. A path to any other is only put together as the code runs. */
  readonly named = new Set<string>();
  private readonly fitting = new Map<string, string[]>();

  constructor(
    readonly files: readonly string[],
    private readonly revisions: Revisions,
  ) {}

  /** The source files of the base that hold a string which may lead to one of them. */
  async findReaders(language: Language, mayRead: (file: string) => boolean): Promise<string[]> {
    const wordsOf = (file: string): string[] => [...file.split('/'), posix.parse(file).name, posix.extname(file)];
    const words = [...new Set(this.files.flatMap(wordsOf))].filter((word) => word.length > 1);
    const strings = new Map<string, Set<string>>();
    for (let start = 0; start < words.length; start += WORDS_PER_SEARCH) {
      const hits = await this.revisions.grepBase(words.slice(start, start + WORDS_PER_SEARCH), language.extensions);
      for (const { file, line } of hits) {
        for (const [, , quoted = ''] of line.matchAll(QUOTED)) {
          const text = quoted.replace(/\$?\{[^}]*\}/g, '*');
          if (mayBePath(text) && this.fittedBy(text).length > 0)
            strings.set(file, (strings.get(file) ?? new Set<string>()).add(text));
        }
      }
    }
    const readers = [...strings]
      .filter(([file]) => mayRead(file))
      .map(async ([file, texts]) => {
        const source = String((await this.revisions.base.read(file)) ?? '');
        return [...texts].some((text) => this.matchesOf(text, { file, source }).length > 0) ? [file] : [];
      });
    return (await Promise.all(readers)).flat();
  }

  /** What each definition may read in both revisions. A file that only one of them names is part of that edit. */
  influencesOn(pairs: Iterable<Pair>): Map<Pair, Influence[]> {
    const found = [...(this.files.length > 0 ? pairs : [])].flatMap((pair) => {
      const reads = { base: this.readsOf(pair.base), head: this.readsOf(pair.head) };
      return [...new Set(reads.head.map(({ file }) => file))].flatMap((file) => {
        const on = (side: Side): Read[] => reads[side].filter((read) => read.file === file);
        return SIDES.every((side) => on(side).length > 0) ? [{ pair, file, base: on('base'), head: on('head') }] : [];
      });
    });
    for (const { file, head } of found) if (head.some(({ match }) => match === 'name')) this.named.add(file);
    const influences = new Map<Pair, Influence[]>();
    for (const { pair, file, base, head } of found) {
      // A constant that holds the folder serves the readers of all other files in it too.
      if (this.named.has(file) && !isFunction(pair) && head.every(({ match }) => match === 'folder')) continue;
      influences.set(pair, [...(influences.get(pair) ?? []), { cause: file, at: { base, head } }]);
    }
    return influences;
  }

  /** The strings in a definition of the head that lead to one of them, each with what that file holds. */
  namedBy(head: Located, base?: Located): { text: string; content: string; isNew: boolean }[] {
    const before = new Set(this.readsOf(base).map(({ file }) => file));
    return this.readsOf(head).map(({ file, text }) => {
      return { text, content: `${file} ${this.revisions.head.entries.get(file)?.id}`, isNew: !before.has(file) };
    });
  }

  private readsOf(located: Located | undefined): Read[] {
    if (!located) return [];
    const { paths = [], source } = located.definition;
    const namesAnother = (file: string): boolean =>
      paths.some(({ text }) => this.revisions.base.has(posix.join(posix.dirname(file), text)));
    return paths.flatMap(({ text, line, column }) =>
      this.matchesOf(text, { file: located.module.file, source })
        .filter(({ file, match }) => match !== 'folder' || !namesAnother(file))
        .map((each) => ({ ...each, text, line, column })),
    );
  }

  private matchesOf(text: string, reader: Reader): Pick<Read, 'file' | 'match'>[] {
    return this.fittedBy(text).flatMap((file) => {
      const match = matchPath(text, file, reader, (path) => this.revisions.base.has(path));
      return match ? [{ file, match }] : [];
    });
  }

  private fittedBy(text: string): string[] {
    const tail = tailOf(text);
    const files = this.fitting.get(tail) ?? this.files.filter((file) => fitOf(tail, file));
    this.fitting.set(tail, files);
    return files;
  }
}
