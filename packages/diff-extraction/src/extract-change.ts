import { fileURLToPath } from 'node:url';
import picomatch from 'picomatch';
import type { AffectedFunction, Cause } from './affected-function.js';
import { describeFile, noteSpecialFiles, type ChangedFile } from './changed-files.js';
import { analyse } from './core/analyse.js';
import { compareText } from './core/collections.js';
import { createExclusion, type Exclusion } from './core/exclusion.js';
import type { Language } from './core/language.js';
import type { FileDifference } from './git/diff-output.js';
import type { Range } from './git/range.js';
import { openRevisions, type Revisions } from './git/revisions.js';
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
  /** The unaffected functions of modules whose top-level code changed, and which may therefore no longer load. */
  readonly neighbours: readonly AffectedFunction[];
  readonly causes: readonly Cause[];
  readonly files: readonly ChangedFile[];
  /** What changed and is not checked. */
  readonly notes: readonly string[];
}

const DEFAULT_MAX_FILE_BYTES = 2 * 1024 * 1024;
const PYTHON_SCRIPT = new URL('../assets/confidence_extract/__main__.py', import.meta.url);

/** Finds the functions that a range affects. It needs no checkout, and runs nothing of the repository's. */
export async function extractChange(range: Range, options: ExtractOptions = {}): Promise<Change> {
  const { signal, python: interpreter, pythonFault: fault } = options;
  const maxFileBytes = options.limits?.maxFileBytes ?? DEFAULT_MAX_FILE_BYTES;
  const exclusion = createExclusion(options.exclude);
  const revisions = await openRevisions(range, signal);
  const languages = [javascript, createPython({ interpreter, fault, script: fileURLToPath(PYTHON_SCRIPT), signal })];
  try {
    const { differences } = revisions;
    const excluded = await Promise.all(
      differences.map((file) => isExcluded(file, { revisions, exclusion, languages, maxFileBytes })),
    );
    const included = differences.filter((_, index) => !excluded[index]);
    const entries = findEntryFiles(revisions, options.entryPoints ?? []);
    const analyses = await Promise.all(
      languages.flatMap((language) => {
        const own = included.filter(({ path }) => language.isSource(path) || language.isData(path));
        const settings = { language, revisions, exclusion, maxFileBytes, signal, entryFiles: entries.files };
        return own.length > 0 ? [analyse(own, settings)] : [];
      }),
    );
    const functions = analyses.flatMap((analysis) => analysis.functions).sort(byPriority);
    options.logger?.debug({ files: differences.length, functions: functions.length }, 'found the affected functions');
    return {
      functions,
      causes: analyses.flatMap(({ causes }) => causes),
      files: differences.map((file, index) => describeFile(file, excluded[index] === true)),
      notes: [...noteSpecialFiles(differences), ...entries.notes, ...analyses.flatMap(({ notes }) => notes)],
      neighbours: analyses.flatMap(({ unloaded }) => unloaded),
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
  return content !== undefined && exclusion.byContent(content);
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
