import { cp, mkdtemp, readdir, readFile, realpath, rm, utimes, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import type { Language } from '@confidence-scorer/input-generation';
import { execa } from 'execa';
import picomatch from 'picomatch';
import { cachedFolder, installNpm } from '../shared/install.js';
import { download } from './download.js';
import { folderOf, LIBRARIES, type Library, NPM_DEPENDENCIES, versionsOf } from './libraries.js';

/** Build output, sites and dot files: nothing reads them, and each run would copy them. */
const LEFT_OUT = /(^|[\\/])(\.|(dist|docs|misc)($|[\\/]))|\.map$/;
const GIT_SETTINGS = ['user.name=Benchmark', 'user.email=benchmark@example.com', 'commit.gpgsign=false'];

/** One language's libraries side by side in a git repository, and a copy of it whose working tree takes the edits. */
export class Corpus {
  private writes = 0;

  private constructor(
    readonly base: string,
    readonly head: string,
  ) {}

  static async use<T>(language: Language, work: (corpus: Corpus) => Promise<T>): Promise<T> {
    const base = await commitLibraries(language);
    const head = await realpath(await mkdtemp(join(tmpdir(), 'confidence-benchmark-')));
    try {
      await cp(base, head, { recursive: true });
      await execa('git', ['update-index', '-q', '--refresh'], { cwd: head });
      return await work(new Corpus(base, head));
    } finally {
      await rm(head, { recursive: true, force: true });
    }
  }

  /** A library's files that match, from the corpus's root. */
  async find(library: Library, globs: readonly string[] = []): Promise<string[]> {
    const folder = folderOf(library);
    const paths = (await readdir(join(this.base, folder), { recursive: true })).map((p) => p.replaceAll('\\', '/'));
    const isMatch = picomatch([...globs], { ignore: '**/*.d.ts' });
    const matching = paths.filter((path) => isMatch(path));
    return matching.sort().map((path) => `${folder}/${path}`);
  }

  read(file: string): Promise<string> {
    return readFile(join(this.base, file), 'utf8');
  }

  /** `edits` has each file's new text. They are undone when the work ends. */
  async withEdits<T>(edits: ReadonlyMap<string, string>, work: () => Promise<T>): Promise<T> {
    try {
      for (const [file, text] of edits) await this.write(file, text);
      return await work();
    } finally {
      for (const file of edits.keys()) await this.write(file, await this.read(file));
    }
  }

  /** Python and git tell a changed file by its size and the second of its last write, so each write gets its own. */
  private async write(file: string, text: string): Promise<void> {
    const second = ++this.writes;
    await writeFile(join(this.head, file), text);
    await utimes(join(this.head, file), second, second);
  }
}

async function commitLibraries(language: Language): Promise<string> {
  const libraries = LIBRARIES.filter((library) => library.language === language);
  const recipe = [versionsOf(libraries), NPM_DEPENDENCIES, LEFT_OUT.source];
  return cachedFolder(`corpus-${language}`, recipe, async (cwd) => {
    for (const library of libraries) {
      const from = await download(library);
      const filter = (path: string): boolean => !LEFT_OUT.test(relative(from, path));
      await cp(from, join(cwd, folderOf(library)), { recursive: true, filter });
    }
    if (language === 'javascript') {
      await cp(join(await installNpm(NPM_DEPENDENCIES), 'node_modules'), join(cwd, 'node_modules'), {
        recursive: true,
      });
    }
    await writeFile(join(cwd, '.gitignore'), 'node_modules\n__pycache__\n');
    const git = (...args: string[]) => execa('git', [...GIT_SETTINGS.flatMap((one) => ['-c', one]), ...args], { cwd });
    await git('init', '--quiet', '--initial-branch=main');
    await git('config', 'core.autocrlf', 'false');
    await git('add', '--all');
    await git('commit', '--quiet', '--no-verify', '--message', 'Add the libraries');
  });
}
