import type { Side } from '../git/revisions.js';
import type { DataFiles } from './data-files.js';
import { Impact, type Influence } from './impact.js';
import type { ImporterIndex } from './language.js';
import type { FilePair, Pair } from './matching.js';
import type { Meaning } from './names.js';
import { MeaningComparer } from './rebinding.js';
import { reshapedTypesOf } from './reshaped-types.js';
import type { Sources } from './sources.js';
import { OWN_EXPORTS } from './summary.js';
import { Surface } from './surface.js';

/** Far more callers than a run can check; the nearest are found first. */
const MAX_CALLER_FILES = 1000;
/** Imports that can pass a name on without spelling it. */
const WILDCARD = /\b(?:export|import)\s*\*|exports\s*=|__exportStar|\.\.\.require/;

/** Reads outwards from the changed files, one ring of importers at a time, until the change reaches no further. */
export async function traceImpact(
  sources: Sources,
  importersOf: ImporterIndex,
  data: DataFiles,
  staleUsesOf: (pair: Pair) => Influence[],
): Promise<Impact> {
  const reads = data.influencesOn(new Set(sources.pairs.values()));
  let budget = MAX_CALLER_FILES;
  for (;;) {
    const comparer = new MeaningComparer(sources);
    const impact = new Impact(sources, (pair) => [
      ...comparer.rebindingsOf(pair),
      ...reshapedTypesOf(pair, sources),
      ...(reads.get(pair) ?? []),
      ...staleUsesOf(pair),
    ]);
    const unchanged = [...sources.names.base.modules.values()]
      .filter((module) => sources.names.head.modules.get(module.file) === module)
      .map((module) => ({ base: module, head: module }));
    const reaches = createReachTest(sources, impact);
    const searches = [...sources.changed, ...unchanged].map(async (file) => {
      const names = affectedExports(file, sources, reaches, comparer);
      if (!file.base || names.length === 0) return [];
      const anyImport = names.includes('default') || names.includes(file.base.summary.main ?? '');
      return filesUsing(importersOf(file.base.file), anyImport ? [''] : names, sources);
    });
    const wanted = [...new Set([...(await Promise.all(searches)).flat(), ...comparer.unread])].sort();
    if (wanted.length === 0) return impact;
    if (budget <= 0) {
      sources.notes.push(
        `The search for callers stopped at its limit of ${MAX_CALLER_FILES} files, so more distant callers are not ` +
          'listed. Exclude folders that need no check.',
      );
      return impact;
    }
    await sources.readUnchanged(wanted.slice(0, budget));
    budget -= wanted.length;
  }
}

/** Whether anything affected can be used through a meaning. */
type ReachTest = (meaning: Meaning, side: Side) => boolean;

function createReachTest({ names, pairs }: Sources, { effects }: Impact): ReachTest {
  const known = { base: new Map<unknown, boolean>(), head: new Map<unknown, boolean>() };
  const isAffected = (pair: Pair | undefined): boolean => pair !== undefined && effects.has(pair);
  return (meaning, side) => {
    if (meaning.kind !== 'definition' && meaning.kind !== 'module') return false;
    const key = meaning.kind === 'module' ? meaning.module : meaning.definition;
    const reaches =
      known[side].get(key) ??
      [...new Surface(names[side], 'usable').add(meaning).definitions].some((each) => isAffected(pairs.get(each)));
    known[side].set(key, reaches);
    return reaches;
  };
}

function affectedExports(file: FilePair, { names }: Sources, reaches: ReachTest, comparer: MeaningComparer): string[] {
  const { base, head } = file;
  if (!base) return [];
  return names.base.exportNames(base, false).filter((name) => {
    const link = { from: OWN_EXPORTS, path: [name] };
    const before = names.base.meaningOf(base, link);
    const after = head ? names.head.meaningOf(head, link) : ({ kind: 'unknown' } as const);
    // Dropping an import is no news to importers, who hardly ever take it from there.
    const droppedImport = after.kind === 'unknown' && !base.summary.exports.has(name);
    return reaches(before, 'base') || reaches(after, 'head') || (!droppedImport && comparer.differ(before, after));
  });
}

async function filesUsing(files: readonly string[], names: readonly string[], sources: Sources): Promise<string[]> {
  const candidates = files.filter((file) => sources.canRead(file));
  const contents = await Promise.all(candidates.map((file) => sources.content(file)));
  return candidates.filter((_, index) => {
    const text = contents[index]?.toString();
    return text === undefined || names.some((name) => text.includes(name)) || WILDCARD.test(text);
  });
}
