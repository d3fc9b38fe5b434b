import { join } from 'node:path';
import { UsageError, writeWhole } from '@confidence-scorer/pipeline';
import { z } from 'zod';
import { digest } from '../digest.js';
import { applyMutant, lineAt, type Mutant } from '../mutants/mutant.js';
import { FORMAT_VERSION, parseStored, readText, toJson } from './files.js';

export const MODES = ['diff', 'blind'] as const;
const PROVED_LABELS = ['hole', 'side-effect', 'unproved'] as const;
export const LABELS = [...PROVED_LABELS, 'equivalent', 'disputed'] as const;

const offset = z.int().min(0);
const edit = z.object({
  operator: z.string(),
  start: offset,
  end: offset,
  line: z.int().min(1),
  original: z.string(),
  replacement: z.string(),
});

const evidence = z.object({
  /** What execution shows, whatever the user says. */
  label: z.enum(PROVED_LABELS),
  reason: z.string(),
  counterexample: z
    .object({
      function: z.string(),
      call: z.string(),
      before: z.string(),
      after: z.string(),
      where: z.string().optional(),
      input: z.unknown(),
    })
    .optional(),
});

const common = {
  id: z.string(),
  /** A mutant's two cases share it. */
  subject: z.string(),
  mode: z.enum(MODES),
  file: z.string(),
};

const benchCase = z.discriminatedUnion('kind', [
  z.object({
    ...common,
    kind: z.literal('mutant'),
    label: z.enum(LABELS),
    note: z.string().optional(),
    edit,
    evidence,
  }),
  z.object({ ...common, kind: z.literal('decoy'), edit }),
  z.object({ ...common, kind: z.literal('clean') }),
]);

const caseSet = z.object({
  formatVersion: z.literal(FORMAT_VERSION),
  commit: z.string().regex(/^[0-9a-f]{40,64}$/),
  seed: z.int(),
  cases: z.array(benchCase),
  /** Each file as the commit has it, so that a run needs no repository. */
  sources: z.record(z.string(), z.string()),
});

export type Mode = (typeof MODES)[number];
export type Label = (typeof LABELS)[number];
export type Evidence = z.infer<typeof evidence>;
export type Case = z.infer<typeof benchCase>;
export type MutantCase = Extract<Case, { kind: 'mutant' }>;
export type CaseSet = z.infer<typeof caseSet>;

const REGENERATE = 'Restore it, or run "bench generate" again.';

export function casesPath(dir: string): string {
  return join(dir, 'cases.json');
}

/** It covers the file's text and the edit, so neither can change under an id. */
export function subjectOf(kind: Case['kind'], file: string, source: string, change?: Mutant): string {
  return `${kind}-${digest(file, source, change?.start, change?.end, change?.replacement)}`;
}

export async function readCases(dir: string): Promise<CaseSet> {
  const path = casesPath(dir);
  const set = parseStored(caseSet, await readText(path, 'Run "bench generate" first.'), path, REGENERATE);
  const seen = new Set<string>();
  for (const one of set.cases) {
    const drift = seen.has(one.id) ? 'it is listed twice' : driftOf(one, set);
    if (drift) throw new UsageError(`${path}: ${one.id} in ${one.file} is refused, as ${drift}. ${REGENERATE}`);
    seen.add(one.id);
  }
  return set;
}

export async function writeCases(dir: string, set: CaseSet): Promise<void> {
  await writeWhole(casesPath(dir), toJson(set));
}

function driftOf(one: Case, { sources }: CaseSet): string | undefined {
  const source = Object.hasOwn(sources, one.file) ? sources[one.file] : undefined;
  if (source === undefined) return 'its source is missing';
  const change = one.kind === 'clean' ? undefined : one.edit;
  if (
    change &&
    (source.slice(change.start, change.end) !== change.original || lineAt(source, change.start) !== change.line)
  )
    return `${JSON.stringify(change.original.slice(0, 60))} is not at its place on line ${change.line}`;
  if (subjectOf(one.kind, one.file, source, change) !== one.subject) return 'its source or its edit has changed';
  return undefined;
}

/** The file before and after the case's edit. A reviewer sees `after`. */
export function textsOf(one: Case, { sources }: CaseSet): { before: string; after: string } {
  const before = sources[one.file] ?? '';
  return { before, after: one.kind === 'clean' ? before : applyMutant(before, one.edit) };
}

/** One case for each mutant. */
export function mutantsOf({ cases }: CaseSet): MutantCase[] {
  return [...new Map(cases.filter((one) => one.kind === 'mutant').map((one) => [one.subject, one])).values()];
}
