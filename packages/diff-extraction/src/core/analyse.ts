import { WHOLE_MODULE, type AffectedFunction, type Cause, type Unchecked } from '../affected-function.js';
import { EditFinder } from '../edits/edit-finder.js';
import type { FileDifference } from '../git/diff-output.js';
import { findUnchecked } from './account.js';
import { findComputed, findRepointed } from './candidates.js';
import { compareText } from './collections.js';
import { findDanglingImport } from './dangling-imports.js';
import { DataFiles } from './data-files.js';
import { describeCauses, describeName, describeVersions, noteLostExports } from './describe.js';
import { traceRoutes } from './handlers.js';
import type { ImporterIndex } from './language.js';
import { isFunction, isOneSided, type Pair } from './matching.js';
import { MentionFinder } from './mentions.js';
import { findMountInfluences } from './mounts.js';
import { Names } from './names.js';
import { findRefactoring, renamedIn } from './refactoring/find-refactoring.js';
import { isEditedElsewhere } from './refactoring/going-along.js';
import { Sources, type Paths, type SourceOptions } from './sources.js';
import { idOf } from './summary.js';
import { findEndangered, findNewlyImported, findUneditedLoadUses, pairsIn } from './top-level.js';
import { traceImpact } from './trace.js';
import { readVisibility } from './visibility.js';

export interface Analysis extends Readonly<
  Record<'functions' | 'candidates' | 'modules' | 'neighbours' | 'newlyImported', readonly AffectedFunction[]>
> {
  readonly causes: readonly Cause[];
  /** By changed source file. */
  readonly unchecked: ReadonlyMap<string, readonly Unchecked[]>;
  /** The changed data files that the code names or imports. */
  readonly read: readonly string[];
  readonly notes: readonly string[];
}

export interface AnalysisOptions extends SourceOptions {
  readonly entryFiles?: readonly string[];
  /** The changed files that are source in no language. */
  readonly dataFiles: readonly string[];
}

/** Finds the functions of one language that these changed files affect. Undefined if none concerns the language. */
export async function analyse(
  changed: readonly FileDifference[],
  options: AnalysisOptions,
): Promise<Analysis | undefined> {
  const { language, revisions, exclusion } = options;
  const differences = changed.filter(({ path }) => language.isSource(path) || language.isData(path));
  const data = new DataFiles(options.dataFiles, revisions);
  const findingReaders = data.findReaders(language, (file) => !exclusion.byPath(file));
  // An import of JSON need not spell the file's whole name.
  const mayBeImported = differences.some(({ path }) => language.isSource(path) || path.endsWith('.json'));
  if (!mayBeImported && (await findingReaders).length === 0) return undefined;

  const [base, head, readers] = await Promise.all([
    language.createResolver(revisions.base),
    language.createResolver(revisions.head),
    findingReaders,
  ]);
  const sources = new Sources({ base: new Names(base), head: new Names(head) }, options);
  const importers = language.indexImporters(revisions, base);
  // Git looks for importers while the changed source is parsed. Data matters only if something imports it.
  const needsImporters = differences.some(({ path }) => language.isData(path));
  const reading = needsImporters
    ? importers.then((importersOf) => sources.readChanged(withoutUnusedData(differences, importersOf, options)))
    : sources.readChanged(differences);
  const [importersOf] = await Promise.all([importers, reading]);
  await sources.readUnchanged(readers);

  const renaming = await findRefactoring({ ...options, sources, importersOf });
  const influences = await findMountInfluences(sources);
  const impact = await traceImpact(sources, importersOf, data, (pair) => [
    ...renaming.influencesOn(pair),
    ...(influences.get(pair) ?? []),
  ]);
  const endangered = await findEndangered(sources, impact, importersOf, language);
  const handlers = await traceRoutes(sources, impact, revisions);
  const visibilityOf = await readVisibility(sources, options.entryFiles);
  const refactoring = await renaming.conclude();
  const mentions = new MentionFinder(revisions.base, language, sources, importersOf);

  const loadUses = findUneditedLoadUses(sources);
  const callersOf = (pair: Pair): AffectedFunction['callers'] => [
    ...impact.callersOf(pair).map((caller) => ({
      id: caller.id,
      edited: caller.edited,
      ...(isEditedElsewhere(caller, pair) && { elsewhere: true }),
    })),
    ...[...(loadUses.get(pair.latest.definition) ?? [])].map((file) => ({
      id: idOf(file, WHOLE_MODULE),
      edited: false,
    })),
  ];

  const edits = new EditFinder(sources, impact, data, options);
  const describe = (pair: Pair): AffectedFunction => {
    const effect = impact.effects.get(pair);
    return handlers.expose(pair, {
      id: pair.id,
      language: language.name,
      ...visibilityOf(pair),
      edited: pair.edited,
      ...describeVersions(pair, effect),
      causes: [...(effect?.causes ?? [pair.id])].sort(compareText),
      edits: [...(effect?.causes ?? [])].sort(compareText).flatMap((cause) => edits.of(cause)),
      distance: effect?.distance ?? 0,
      callers: (effect && isFunction(pair) ? callersOf(pair) : []).toSorted((one, other) =>
        compareText(one.id, other.id),
      ),
      mentionedIn: [],
      ...(refactoring && { refactoring, renamed: renamedIn(pair, refactoring) }),
    });
  };
  const withMentions = async (pair: Pair): Promise<AffectedFunction> => ({
    ...describe(pair),
    mentionedIn: pair.base && pair.head ? await mentions.find(pair.base) : [],
  });
  const listed = [...impact.effects.keys()].filter((pair) => isFunction(pair) && !handlers.isFolded(pair));
  const parsed = await Promise.all(listed.map(withMentions));
  const functions = [...parsed, ...sources.unparsed.map(({ pair, fault }) => ({ ...describe(pair), fault }))];
  const computed = findComputed(impact).filter((pair) => visibilityOf(pair).public);
  const repointed = findRepointed(sources, language.name).filter(
    ({ head: version }) => options.entryFiles?.includes(version?.file ?? '') ?? true,
  );
  const candidates = [
    ...(await Promise.all(computed.map(withMentions))),
    ...repointed.map((one) => ({ ...one, edits: edits.of(one.id) })),
  ];
  const invalid = sources.unread.filter(({ fault }) => fault.side === 'head');
  const whole = (paths: Paths): AffectedFunction => describeName(WHOLE_MODULE, paths, language.name);
  const pairs = [...impact.effects.keys(), ...sources.unparsed.map(({ pair }) => pair)];
  return {
    functions,
    candidates,
    modules: [
      ...endangered.map((paths) => ({ ...whole(paths), fault: findDanglingImport(paths.head, sources) })),
      ...invalid.map(({ paths, fault }) => ({ ...whole(paths), fault })),
    ],
    neighbours: endangered
      .flatMap((paths) => sources.names.head.modules.get(paths.head) ?? [])
      .flatMap((module) => pairsIn(module, sources))
      .filter((pair) => isFunction(pair) && !isOneSided(pair) && !impact.effects.has(pair))
      .map(describe),
    newlyImported: findNewlyImported(sources, revisions.base, language).map((file) =>
      whole({ base: file, head: file }),
    ),
    causes: describeCauses(functions, pairs, data),
    unchecked: findUnchecked(sources, impact, language.isSource),
    read: [
      ...data.named,
      ...pairs.filter((pair) => pair.edited && impact.isUsed(pair)).map(({ latest }) => latest.module.file),
    ],
    notes: [...sources.notes, ...noteLostExports(sources)],
  };
}

function withoutUnusedData(
  differences: readonly FileDifference[],
  importersOf: ImporterIndex,
  { language }: AnalysisOptions,
): FileDifference[] {
  return differences.filter(({ path, base }) => !language.isData(path) || importersOf(base?.path ?? path).length > 0);
}
