import { fileURLToPath } from 'node:url';
import picomatch from 'picomatch';
import type { AffectedFunction, Cause, FileAccount } from './affected-function.js';
import { describeFile, noteSpecialFiles, type ChangedFile } from './changed-files.js';
import { analyse } from './core/analyse.js';
import { compareText } from './core/collections.js';
import { createExclusion, type Exclusion } from './core/exclusion.js';
import type { Language } from './core/language.js';
import { accountFor } from './file-accounts.js';
import type { FileDifference } from './git/diff-output.js';
import type { Range } from './git/range.js';
import { openRevisions, type Revisions } from './git/revisions.js';
import { findUntracked } from './git/untracked.js';
import { javascript } from './javascript/javascript.js';
import { createPython } from './python/python.js';

export interface ExtractOptions {
  /** Globs of files to leave out. They replace `DEFAULT_EXCLUDE`. */
  readonly exclude?: readonly string[];
  /** Paths or globs. With any, only what these files export or re-export is public. */
  readonly entryPoints?: readonly string[];
  /** The path of the interpreter that parses Python. Without it, Python functions are listed with a fault. */
  readonly python?: string;
  /** Why there is no interpreter, with the remedy. */
  readonly pythonFault?: string;
  /** A larger source file is not parsed. By default 2 MiB. */
  readonly limits?: { readonly maxFileBytes?: number };
  readonly signal?: AbortSignal;
  readonly logger?: { debug(details: object, message: string): void };
}

export interface Change {
  /** Edited functions first, then by distance, then by id. */
  readonly functions: readonly AffectedFunction[];
  /** Changed public names that may hold a function. Only a run can tell. */
  readonly candidates: readonly AffectedFunction[];
  /** An entry named `WHOLE_MODULE` for each module that may no longer load, with a `fault` if it does not parse. */
  readonly modules: readonly AffectedFunction[];
  /** The unaffected functions of those modules. */
  readonly neighbours: readonly AffectedFunction[];
  /** Such entries for the modules that the change starts to import. They may not load on the base either. */
  readonly newlyImported: readonly AffectedFunction[];
  readonly causes: readonly Cause[];
  readonly files: readonly ChangedFile[];
  /** One for each of `files`. */
  readonly accounts: readonly FileAccount[];
  readonly notes: readonly string[];
}

const DEFAULT_MAX_FILE_BYTES = 2 * 1024 * 1024;
const PYTHON_SCRIPT = new URL('../assets/confidence_extract/__main__.py', import.meta.url);

/** Finds the functions that a range affects. It needs no checkout, and runs nothing of the repository's. */
export async function extractChange(range: Range, options: ExtractOptions = {}): Promise<Change> {
  const { signal, python: interpreter, pythonFault: fault } = options;
  const maxFileBytes = options.limits?.maxFileBytes ?? DEFAULT_MAX_FILE_BYTES;
  const revisions = await openRevisions(range, signal);
  const exclusion = createExclusion(revisions.base.entries.keys(), options.exclude);
  const languages = [javascript, createPython({ interpreter, fault, script: fileURLToPath(PYTHON_SCRIPT), signal })];
  try {
    const { differences } = revisions;
    const excluded = await Promise.all(
      differences.map((file) => isExcluded(file, { revisions, exclusion, languages, maxFileBytes })),
    );
    const untracked = await findUntracked(range, signal);
    const included = differences.filter((_, index) => !excluded[index]);
    const entries = findEntryFiles(revisions, options.entryPoints ?? []);
    const isSource = (path: string): boolean => languages.some((language) => language.isSource(path));
    const dataFiles = [...new Set(included.flatMap(({ path, base }) => [base?.path ?? path, path]))].filter(
      (path) => !isSource(path),
    );
    const settings = { revisions, exclusion, maxFileBytes, signal, dataFiles, entryFiles: entries.files };
    const found = await Promise.all(languages.map((language) => analyse(included, { ...settings, language })));
    const analyses = found.filter((analysis) => analysis !== undefined);
    const functions = analyses.flatMap((analysis) => analysis.functions).sort(byPriority);
    options.logger?.debug({ files: differences.length, functions: functions.length }, 'found the affected functions');
    return {
      functions,
      candidates: analyses.flatMap(({ candidates }) => candidates).sort(byPriority),
      modules: analyses.flatMap(({ modules }) => modules).sort(byPriority),
      neighbours: analyses.flatMap(({ neighbours }) => neighbours),
      newlyImported: analyses.flatMap(({ newlyImported }) => newlyImported),
      causes: [...new Map(analyses.flatMap(({ causes }) => causes).map((cause) => [cause.id, cause])).values()],
      files: differences.map((file, index) =>
        describeFile(file, { excluded: excluded[index] === true, untracked: untracked.has(file.path) }),
      ),
      accounts: differences.map((file, index) => accountFor(file, excluded[index] === true, analyses)),
      notes: [...noteSpecialFiles(differences), ...entries.notes, ...analyses.flatMap(({ notes }) => notes)],
    };
  } finally {
    await Promise.all([revisions.close(), ...languages.map((language) => language.close())]);
  }
}

/** A change cannot take a file out of the check by moving it or by marking it generated: the base has a say too. */
async function isExcluded(
  { path, base }: FileDifference,
  context: { revisions: Revisions; exclusion: Exclusion; languages: readonly Language[]; maxFileBytes: number },
): Promise<boolean> {
  const { revisions, exclusion, languages, maxFileBytes } = context;
  if (exclusion.byPath(path) && exclusion.byPath(base?.path ?? path)) return true;
  if (!languages.some((language) => language.isSource(path))) return false;
  const content = await revisions[base ? 'base' : 'head'].read(base?.path ?? path, maxFileBytes);
  return content !== undefined && exclusion.byContent(base?.path ?? path, content);
}

function findEntryFiles(revisions: Revisions, patterns: readonly string[]): { files?: string[]; notes: string[] } {
  if (patterns.length === 0) return { notes: [] };
  const paths = [...new Set([...revisions.base.entries.keys(), ...revisions.head.entries.keys()])];
  const matches = patterns.map((pattern) => {
    const isMatch = picomatch(pattern || '.', { dot: true });
    return { pattern, files: paths.filter((path) => isMatch(path)) };
  });
  // A renamed entry point is still one.
  const named = new Set(matches.flatMap(({ files }) => files));
  const renamed = revisions.differences.flatMap(({ base, head }) =>
    base && head && (named.has(base.path) || named.has(head.path)) ? [base.path, head.path] : [],
  );
  return {
    files: [...new Set([...named, ...renamed])],
    notes: matches
      .filter(({ files }) => files.length === 0)
      .map(({ pattern }) => `The entry point ${JSON.stringify(pattern)} matches no file. Give its path from the root.`),
  };
}

function byPriority(one: AffectedFunction, other: AffectedFunction): number {
  return Number(other.edited) - Number(one.edited) || one.distance - other.distance || compareText(one.id, other.id);
}
