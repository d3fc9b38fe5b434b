import type { AffectedFunction } from '@confidence-scorer/diff-extraction';
import type { Language } from '@confidence-scorer/input-generation';
import { check, verdictOf } from '../corpus/check.js';
import { Corpus } from '../corpus/corpus.js';
import { folderOf, type Library, NPM_TOOLS, PYTHON_TOOLS, versionsOf } from '../corpus/libraries.js';
import { installPython } from '../shared/install.js';
import { readOptions } from '../shared/options.js';
import { ownVersions, writeResults } from '../shared/results.js';
import { openRows } from '../shared/rows.js';
import { shuffle } from '../shared/sampling.js';
import { type Rewriter, REWRITERS } from './rewriters.js';
import { reallyRewritten } from './same-code.js';
import { type RefactorRow, summarise } from './summary.js';

const options = readOptions('refactors', 'functions for each library and tool');
const python = await installPython(PYTHON_TOOLS);
const rows = await openRows<RefactorRow>('refactors', options);

async function measure(language: Language): Promise<RefactorRow[]> {
  const libraries = options.libraries.filter((library) => library.language === language);
  if (libraries.length === 0) return [];
  return Corpus.use(language, async (corpus) => {
    const measured: RefactorRow[] = [];
    for (const rewriter of REWRITERS.filter((one) => one.language === language)) {
      for (const library of libraries) {
        const id = `${rewriter.name}:${folderOf(library)}:${options.size ?? 'all'}`;
        if (!options.matches(id)) continue;
        const row = rows.get(id) ?? rows.add({ id, ...(await measureRewrite(corpus, library, rewriter)) });
        measured.push(row);
      }
    }
    return measured;
  });
}

/** The whole library changes at once, as in a pull request that runs the tool over it. */
async function measureRewrite(corpus: Corpus, library: Library, rewriter: Rewriter): Promise<Omit<RefactorRow, 'id'>> {
  const edits = new Map<string, string>();
  for (const file of await corpus.find(library, library.sources)) {
    edits.set(file, await rewriter.rewrite(file, await corpus.read(file)));
  }
  let chosen: readonly AffectedFunction[] = [];
  async function choose(edited: readonly AffectedFunction[]): Promise<readonly AffectedFunction[]> {
    const rewritten = await reallyRewritten(edited, python);
    console.error(`${rewriter.name} rewrote ${rewritten.length} functions of ${folderOf(library)}`);
    chosen = shuffle(rewritten, options.seed, ({ id }) => `${rewriter.name} ${id}`).slice(0, options.size);
    return chosen;
  }
  const checked = await corpus.withEdits(edits, () => check(corpus, { ...options, python, choose }));
  return {
    library: folderOf(library),
    tool: rewriter.name,
    rewritten: checked.filter(({ target }) => chosen.includes(target)).map(verdictOf),
    callers: checked.filter(({ target }) => !chosen.includes(target)).map(verdictOf),
  };
}

const figures = summarise((await Promise.all([measure('javascript'), measure('python')])).flat());
const file = await writeResults({
  name: 'refactors',
  complete: options.complete,
  python,
  versions: { ...(await ownVersions('esbuild')), ...NPM_TOOLS, ...PYTHON_TOOLS, ...versionsOf(options.libraries) },
  figures: { seed: options.seed, ...figures },
});
console.table({ all: figures.all, ...figures.tools, ...figures.libraries });
console.log(figures.statuses, '\nAlarms:', figures.alarms, `\nFigures: ${file}\nRows: ${rows.file}`);
