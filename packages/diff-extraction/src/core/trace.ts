import { SIDES } from '../git/revisions.js';
import { Impact } from './impact.js';
import type { ImporterIndex } from './language.js';
import type { FilePair } from './matching.js';
import { MeaningComparer } from './rebinding.js';
import type { Sources } from './sources.js';
import { Surface } from './surface.js';

/** Far more callers than a run can check; the nearest are found first. */
const MAX_CALLER_FILES = 1000;
/** Imports that can pass a name on without spelling it. */
const WILDCARD = /\b(?:export|import)\s*\*|exports\s*=|__exportStar|\.\.\.require/;

/** Reads outwards from the changed files, one ring of importers at a time, until the change reaches no further. */
export async function traceImpact(sources: Sources, importersOf: ImporterIndex): Promise<Impact> {
  let budget = MAX_CALLER_FILES;
  for (;;) {
    const comparer = new MeaningComparer(sources);
    const impact = new Impact(sources, comparer);
    const unchanged = [...sources.names.base.modules.values()]
      .filter((module) => sources.names.head.modules.get(module.file) === module)
      .map((module) => ({ base: module, head: module }));
    const searches = [...sources.changed, ...unchanged].map(async (file) => {
      const names = affectedExports(file, sources, impact, comparer);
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

function affectedExports(file: FilePair, sources: Sources, impact: Impact, comparer: MeaningComparer): string[] {
  const { base, head } = file;
  if (!base) return [];
  const { names, pairs } = sources;
  return names.base.exportNames(base, false).filter((name) => {
    const meanings = {
      base: names.base.exported(base, [name]),
      head: head ? names.head.exported(head, [name]) : ({ kind: 'unknown' } as const),
    };
    const reached = SIDES.flatMap((side) => [...new Surface(names[side], 'usable').add(meanings[side]).definitions]);
    const isAffected = reached.some((definition) => {
      const pair = pairs.get(definition);
      return pair !== undefined && impact.effects.has(pair);
    });
    // Dropping an import is no news to importers, who hardly ever take it from there.
    const droppedImport = meanings.head.kind === 'unknown' && !base.summary.exports.has(name);
    return isAffected || (!droppedImport && comparer.differ(meanings.base, meanings.head));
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
