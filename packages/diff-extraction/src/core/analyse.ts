import type { AffectedFunction, Cause } from '../affected-function.js';
import type { FileDifference } from '../git/diff-output.js';
import { compareText } from './collections.js';
import { describeCauses, describeVersions, noteUnchecked } from './describe.js';
import type { ImporterIndex } from './language.js';
import { isFunction, type Pair } from './matching.js';
import { MentionFinder } from './mentions.js';
import { Names } from './names.js';
import { Sources, type SourceOptions } from './sources.js';
import { findUnloaded } from './top-level.js';
import { traceImpact } from './trace.js';
import { readVisibility } from './visibility.js';

export interface Analysis {
  readonly functions: readonly AffectedFunction[];
  /** Not affected, unless their module no longer loads. */
  readonly unloaded: readonly AffectedFunction[];
  readonly causes: readonly Cause[];
  readonly notes: readonly string[];
}

export interface AnalysisOptions extends SourceOptions {
  readonly entryFiles?: readonly string[];
}

/** Finds the functions of one language that these changed files affect. */
export async function analyse(differences: readonly FileDifference[], options: AnalysisOptions): Promise<Analysis> {
  const { language, revisions } = options;
  const [base, head] = await Promise.all([
    language.createResolver(revisions.base),
    language.createResolver(revisions.head),
  ]);
  const sources = new Sources({ base: new Names(base), head: new Names(head) }, options);
  const importers = language.indexImporters(revisions, base);
  // Git looks for importers while the changed source is parsed. Data matters only if something imports it.
  const needsImporters = differences.some(({ path }) => language.isData(path));
  const reading = needsImporters
    ? importers.then((importersOf) => sources.readChanged(withoutUnusedData(differences, importersOf, options)))
    : sources.readChanged(differences);
  const [importersOf] = await Promise.all([importers, reading]);

  const impact = await traceImpact(sources, importersOf);
  const visibilityOf = await readVisibility(sources, options.entryFiles);
  const mentions = new MentionFinder(revisions.base, language, sources, importersOf);

  const affected = [...impact.effects].filter(([pair]) => isFunction(pair));
  const parsed = affected.map(async ([pair, effect]): Promise<AffectedFunction> => ({
    id: pair.id,
    language: language.name,
    ...visibilityOf(pair),
    edited: pair.edited,
    ...describeVersions(pair, effect),
    causes: [...effect.causes].sort(compareText),
    distance: effect.distance,
    callers: impact
      .callersOf(pair)
      .map(({ id, edited }) => ({ id, edited }))
      .sort((one, other) => compareText(one.id, other.id)),
    mentionedIn: pair.base && pair.head ? await mentions.find(pair.base) : [],
  }));
  const describeAlone = (pair: Pair): AffectedFunction => ({
    id: pair.id,
    language: language.name,
    ...visibilityOf(pair),
    edited: pair.edited,
    ...describeVersions(pair),
    causes: [pair.id],
    distance: 0,
    callers: [],
    mentionedIn: [],
  });
  const unparsed = sources.unparsed.map(({ pair, fault }) => ({ ...describeAlone(pair), fault }));
  const functions = [...(await Promise.all(parsed)), ...unparsed];
  return {
    functions,
    unloaded: findUnloaded(sources, impact).map(describeAlone),
    causes: describeCauses(functions, [...impact.effects.keys(), ...sources.unparsed.map(({ pair }) => pair)]),
    notes: [...sources.notes, ...noteUnchecked(sources, impact, language.isSource)],
  };
}

function withoutUnusedData(
  differences: readonly FileDifference[],
  importersOf: ImporterIndex,
  { language }: AnalysisOptions,
): FileDifference[] {
  return differences.filter(({ path, base }) => !language.isData(path) || importersOf(base?.path ?? path).length > 0);
}
