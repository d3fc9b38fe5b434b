import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { UsageError } from '@confidence-scorer/pipeline';
import { shuffled } from '../digest.js';
import { censusOf } from '../metrics/report.js';
import { describeCensus } from '../render/wording.js';
import { casesPath, MODES, mutantsOf, readCases, subjectOf, writeCases } from '../store/cases.js';
import type { Case, CaseSet, Evidence, MutantCase } from '../store/cases.js';
import { FORMAT_VERSION } from '../store/files.js';
import { createLanguages, type Language } from './languages.js';
import { prove, type ProveOptions } from './prove.js';
import { createSampler, type Edited, type Sampler, type Scope, type SourceFile } from './sample.js';
import { openSnapshot, type Snapshot, type SnapshotOptions } from './snapshot.js';
import { readStrykerReport, type StrykerStatus } from './stryker-report.js';

export interface GenerateOptions extends SnapshotOptions, Partial<Scope>, Partial<Omit<ProveOptions, 'onProgress'>> {
  /** The bench's folder. */
  readonly dir: string;
  /** 60 by default. Each gives two cases. */
  readonly mutants?: number;
  /** 12 by default. */
  readonly decoys?: number;
  /** 20 by default. */
  readonly clean?: number;
  /** Takes the mutants from this mutation.json. */
  readonly strykerReport?: string;
  /** By default `Survived`. */
  readonly strykerStatuses?: readonly StrykerStatus[];
  readonly onProgress?: (progress: { readonly done: number; readonly total: number }) => void;
}

export interface Generated {
  readonly set: CaseSet;
  /** The counts, as a sentence. */
  readonly summary: string;
  readonly notes: readonly string[];
}

const MOSTLY_UNPROVED = 'Most mutants are unproved. "bench labels export" gives the reason for each.';

/** Picks mutants, decoys and clean files from one commit, labels the mutants by running them, and writes cases.json. */
export async function generateCases(options: GenerateOptions): Promise<Generated> {
  const snapshot = await openSnapshot(options);
  try {
    const { set, notes } = await generate(snapshot, options);
    await writeCases(options.dir, set);
    const census = censusOf(set);
    const doubts = census.labels.unproved > census.mutants / 2 ? [MOSTLY_UNPROVED] : [];
    return { set, summary: describeCensus(census), notes: [...notes, ...doubts] };
  } finally {
    await snapshot.dispose();
  }
}

async function generate(snapshot: Snapshot, options: GenerateOptions): Promise<Omit<Generated, 'summary'>> {
  const {
    seed = 1,
    maxLines = 500,
    mutants: mutantCount = 60,
    decoys: decoyCount = 12,
    clean: cleanCount = 20,
  } = options;
  const languageOf = createLanguages({ ...options, root: snapshot.root, env: snapshot.env });
  const sampler = createSampler(snapshot, languageOf, { ...options, seed, maxLines });
  const mutants = await pickMutants(mutantCount, { sampler, snapshot, languageOf }, options);
  const decoys = await sampler.edits(decoyCount, 'decoy', ({ file, source }) => languageOf(file).decoys(file, source));
  const clean = await sampler.untouched(cleanCount, new Set([...mutants, ...decoys].map(({ file }) => file)));
  if (mutants.length === 0 && mutantCount > 0) {
    const remedy = options.strykerReport ? 'Check --status and --include.' : 'Commit the code, and check --include.';
    throw new UsageError(`Found no mutant in a source file of at most ${maxLines} lines. ${remedy}`);
  }
  const others = [...decoys.map(decoyCase), ...clean.map(cleanCase)];
  const subjects = [...mutants.map(mutantSubject), ...others.map(({ subject }) => subject)];
  const earlier = await userLabels(options.dir, new Set(subjects));

  const { effort, workers, configFile, python, signal, logger } = options;
  const onProgress = (done: number) => options.onProgress?.({ done, total: mutants.length });
  const proved = await prove(mutants, snapshot, {
    seed,
    effort,
    workers,
    configFile,
    python,
    signal,
    logger,
    onProgress,
  });
  const cases = [...[...proved].flatMap(([mutant, evidence]) => mutantCases(mutant, evidence, earlier)), ...others];
  const counts = [
    ['mutants', mutants.length, mutantCount],
    ['decoys', decoys.length, decoyCount],
    ['clean files', clean.length, cleanCount],
  ] as const;
  return {
    set: {
      formatVersion: FORMAT_VERSION,
      commit: snapshot.commit,
      seed,
      // Mixed, so that the first part of a run is a fair sample of the whole.
      cases: shuffled(cases, seed, ({ subject }) => subject),
      sources: Object.fromEntries([...mutants, ...decoys, ...clean].map(({ file, source }) => [file, source])),
    },
    notes: counts.flatMap(([name, found, wanted]) =>
      found < wanted ? `Found only ${found} of ${wanted} ${name}.` : [],
    ),
  };
}

async function pickMutants(
  count: number,
  { sampler, snapshot, languageOf }: { sampler: Sampler; snapshot: Snapshot; languageOf: (file: string) => Language },
  { strykerReport, strykerStatuses = ['Survived'] }: GenerateOptions,
): Promise<Edited[]> {
  if (strykerReport === undefined)
    return sampler.edits(count, 'mutant', ({ file, source }) => languageOf(file).mutants(file, source));
  const reported = await readStrykerReport(strykerReport, strykerStatuses, snapshot);
  return sampler.edits(count, 'mutant', async ({ file }) => reported.get(file) ?? [], [...reported.keys()]);
}

/** The labels and notes that the user gave before. Refuses a new set that would strand them, or answers. */
async function userLabels(dir: string, subjects: ReadonlySet<string>): Promise<Map<string, MutantCase>> {
  if (!existsSync(casesPath(dir))) return new Map();
  const old = await readCases(dir);
  const labelled = mutantsOf(old).filter(({ label, evidence, note }) => label !== evidence.label || note);
  const valued = existsSync(join(dir, 'answers')) ? old.cases : labelled;
  if (valued.some(({ subject }) => !subjects.has(subject))) {
    throw new UsageError(`${dir} holds labels or answers for cases that the new set lacks. Give another --out.`);
  }
  return new Map(labelled.map((one) => [one.subject, one]));
}

function mutantSubject({ file, source, edit }: Edited): string {
  return subjectOf('mutant', file, source, edit);
}

function mutantCases(mutant: Edited, found: Evidence, earlier: ReadonlyMap<string, MutantCase>): Case[] {
  const { killed, ...edit } = { killed: false, ...mutant.edit };
  const evidence: Evidence =
    killed && found.label !== 'hole' ? { label: 'hole', reason: "Stryker's report says that a test killed it" } : found;
  const subject = mutantSubject(mutant);
  const old = earlier.get(subject);
  const label = old && old.label !== old.evidence.label ? old.label : evidence.label;
  const shared = { subject, kind: 'mutant', label, note: old?.note, file: mutant.file, edit, evidence } as const;
  return MODES.map((mode) => ({ id: `${subject}-${mode}`, mode, ...shared }));
}

function decoyCase({ file, source, edit }: Edited): Case {
  const subject = subjectOf('decoy', file, source, edit);
  return { id: subject, mode: 'diff', subject, kind: 'decoy', file, edit };
}

function cleanCase({ file, source }: SourceFile): Case {
  const subject = subjectOf('clean', file, source);
  return { id: subject, mode: 'blind', subject, kind: 'clean', file };
}
