import type { Language, SignatureRequest } from '@confidence-scorer/input-generation';
import { check, type Checked, verdictOf } from '../corpus/check.js';
import { Corpus } from '../corpus/corpus.js';
import { folderOf, NPM_TOOLS, PYTHON_TOOLS, versionsOf } from '../corpus/libraries.js';
import { installPython } from '../shared/install.js';
import { readOptions } from '../shared/options.js';
import { ownVersions, writeResults } from '../shared/results.js';
import { openRows } from '../shared/rows.js';
import { inRounds } from '../shared/sampling.js';
import { javascriptPeers } from './peers/javascript.js';
import type { Peers } from './peers/peers.js';
import { pythonPeers } from './peers/python.js';
import type { Attempts, MutantRow } from './row.js';
import { listMutants, mutatedText, type Sampled } from './sample.js';
import { summarise } from './summary.js';

const SIZES: Readonly<Record<Language, number>> = { javascript: 1000, python: 500 };
const PEERS = { javascript: javascriptPeers, python: pythonPeers };
/** The slow peer gets every tenth round. */
const SLOW_PEER_EVERY = 10;
const EXCERPT = 200;

const options = readOptions('mutants', 'mutants for each language');
const python = await installPython(PYTHON_TOOLS);
const rows = await openRows<MutantRow>('mutants', options);

async function measure(language: Language): Promise<MutantRow[]> {
  const libraries = options.libraries.filter((library) => library.language === language);
  if (libraries.length === 0) return [];
  return Corpus.use(language, async (corpus) => {
    const lists: Sampled[][] = [];
    for (const library of libraries) lists.push(await listMutants(corpus, library, python, options.seed));
    const rounds = inRounds(lists, options.size ?? SIZES[language]).map((round) =>
      round.filter(({ id }) => options.matches(id)),
    );
    const peers = await PEERS[language]({ corpus, libraries, python, seed: options.seed });
    try {
      for (const [index, round] of rounds.entries()) {
        const todo = round.filter(({ id }) => !rows.get(id));
        if (todo.length === 0) continue;
        await measureRound(corpus, todo, peers, (index + 1) % SLOW_PEER_EVERY === 0);
        console.error(`${language}: round ${index + 1} of ${rounds.length}`);
      }
    } finally {
      peers.stop();
    }
    return rounds.flat().flatMap(({ id }) => rows.get(id) ?? []);
  });
}

/** A round has one mutant of each library. No library imports another, so one run checks them all unmixed. */
async function measureRound(corpus: Corpus, round: readonly Sampled[], peers: Peers, slow: boolean): Promise<void> {
  const edits = await Promise.all(round.map(async (one) => [one.file, await mutatedText(corpus, one)] as const));
  await corpus.withEdits(new Map(edits), async () => {
    const checked = await check(corpus, { ...options, python });
    for (const sampled of round) {
      const { library } = sampled;
      const own = checked.filter(({ target }) => target.id.startsWith(`${folderOf(library)}/`));
      rows.add(toRow(sampled, own, await peers.attempt({ library, subjects: own.flatMap(asSubject), slow })));
    }
  });
}

function asSubject({ target: { public: isPublic, base, mentionedIn } }: Checked): SignatureRequest[] {
  return isPublic && base ? [{ file: base.file, name: base.name, kind: base.kind, line: base.line, mentionedIn }] : [];
}

function toRow({ id, library, mutant }: Sampled, checked: readonly Checked[], peers: Attempts): MutantRow {
  return {
    ...{ id, library: folderOf(library), language: library.language, typed: library.typed },
    inClass: checked.some(({ target }) => target.edited && target.base?.kind !== 'function'),
    operator: mutant.operator,
    original: mutant.original.slice(0, EXCERPT),
    replacement: mutant.replacement.slice(0, EXCERPT),
    caught: checked.some(({ result }) => result.status === 'failed'),
    functions: checked.map(verdictOf),
    peers,
  };
}

const figures = summarise((await Promise.all([measure('javascript'), measure('python')])).flat());
const file = await writeResults({
  name: 'mutants',
  complete: options.complete,
  python,
  versions: {
    ...(await ownVersions('fast-check', '@stryker-mutator/instrumenter')),
    ...{ ...NPM_TOOLS, ...PYTHON_TOOLS, ...versionsOf(options.libraries) },
  },
  figures: { seed: options.seed, ...figures },
});
const duels = figures.peers.flatMap(({ peer, theirs, ours }) => [
  [peer, theirs],
  [`confidence-score, on ${peer}'s`, ours],
]);
console.table({ all: figures.all, ...figures.groups, ...figures.libraries });
console.table(Object.fromEntries(duels));
console.log('Known-killable mutants missed:', figures.misses, `\nFigures: ${file}\nRows: ${rows.file}`);
