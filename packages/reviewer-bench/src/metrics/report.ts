import { groupBy, sum } from '../collections.js';
import { explanationsOf, readVerdicts } from '../judge/explanations.js';
import { readReviews, type Review } from '../run/answers.js';
import {
  LABELS,
  MODES,
  mutantsOf,
  readCases,
  type CaseSet,
  type Label,
  type Mode,
  type MutantCase,
} from '../store/cases.js';
import { FORMAT_VERSION } from '../store/files.js';
import { readGrades } from '../store/grades.js';
import type { Entry } from '../store/journal.js';
import { measureGap, measureMode, type ModeMetrics } from './engine.js';
import { countFaults, faultWarnings, type FaultCount, type Warning } from './faults.js';
import { measureExplanations, measureJudges, type JudgeAgreement, type SoftMetric } from './judges.js';
import { flags, isHole } from './marks.js';
import { choosePanel, measurePairs, type PairMetrics, type Panel } from './panel.js';
import type { Estimate } from './statistics.js';

export interface Census {
  readonly commit: string;
  readonly cases: number;
  readonly mutants: number;
  readonly labels: Readonly<Record<Label, number>>;
  /** Mutants whose label is the user's and not the proved one. */
  readonly relabelled: number;
  readonly decoys: number;
  readonly clean: number;
}

export interface EngineMetrics {
  readonly engine: string;
  readonly modes: readonly ModeMetrics[];
  /** Hits with the diff less hits without it. */
  readonly gap: Estimate | null;
}

export interface HoleResult extends Pick<MutantCase, 'subject' | 'file' | 'edit' | 'evidence'> {
  readonly found: readonly { engine: string; mode: Mode; hits: number; answers: number }[];
}

/** It holds no time of day, so the same answers give the same report. */
export interface BenchReport {
  readonly formatVersion: typeof FORMAT_VERSION;
  readonly census: Census;
  readonly warnings: readonly Warning[];
  readonly engines: readonly EngineMetrics[];
  readonly pairs: readonly PairMetrics[];
  readonly panel: Panel;
  readonly explanations: readonly SoftMetric[];
  readonly judges: readonly JudgeAgreement[];
  readonly faults: readonly FaultCount[];
  readonly holes: readonly HoleResult[];
}

/** Scores the stored answers against the current labels. It asks no model. */
export async function buildReport(dir: string): Promise<BenchReport> {
  const set = await readCases(dir);
  const { reviews, entries, stale } = await readReviews(dir, set);
  const explanations = explanationsOf(reviews, set);
  const verdicts = await readVerdicts(dir, explanations);
  const byEngine = [...groupBy(entries, ({ engine }) => engine.label).values()];
  const engines = byEngine.map(([{ engine }]) => engine);
  const judgements = verdicts.flatMap((one) =>
    one.entries.map((entry) => ({ ...entry, engine: { ...entry.engine, label: `${one.judge} (judge)` } })),
  );
  return {
    formatVersion: FORMAT_VERSION,
    census: censusOf(set),
    warnings: [
      ...faultWarnings([...entries, ...judgements]),
      ...byEngine.flatMap((own) => gapsIn(own, set)),
      ...staleWarnings(stale),
    ],
    engines: byEngine.map((own) => measureEngine(own, reviews, set)),
    pairs: measurePairs(reviews, engines),
    panel: choosePanel(reviews, engines),
    explanations: measureExplanations(explanations, verdicts),
    judges: measureJudges(verdicts, await readGrades(dir)),
    faults: countFaults([...entries, ...judgements]),
    holes: mutantsOf(set)
      .filter(isHole)
      .map((hole) => resultOf(hole, reviews)),
  };
}

export function censusOf(set: CaseSet): Census {
  const mutants = mutantsOf(set);
  const labels = LABELS.map((label) => [label, sum(mutants, (one) => one.label === label)]);
  return {
    commit: set.commit,
    cases: set.cases.length,
    mutants: mutants.length,
    labels: Object.fromEntries(labels) as Record<Label, number>,
    relabelled: sum(mutants, ({ label, evidence }) => label !== evidence.label),
    decoys: sum(set.cases, ({ kind }) => kind === 'decoy'),
    clean: sum(set.cases, ({ kind }) => kind === 'clean'),
  };
}

function measureEngine(entries: readonly [Entry, ...Entry[]], all: readonly Review[], set: CaseSet): EngineMetrics {
  const { label } = entries[0].engine;
  const reviews = all.filter(({ engine }) => engine === label);
  const modes = MODES.map((mode) => {
    const ids = new Set(set.cases.flatMap((one) => (one.mode === mode ? one.id : [])));
    return measureMode(
      mode,
      reviews.filter((one) => ids.has(one.case.id)),
      entries.filter(({ item }) => ids.has(item)),
    );
  });
  return { engine: label, modes, gap: measureGap(reviews) };
}

function gapsIn(entries: readonly [Entry, ...Entry[]], { cases }: CaseSet): Warning[] {
  const answered = new Set(entries.flatMap(({ item, fault }) => (fault ? [] : item))).size;
  const text = `has answered ${answered} of the ${cases.length} cases, and its figures cover only those.`;
  return answered < cases.length ? [{ engine: entries[0].engine.label, text }] : [];
}

function staleWarnings(stale: readonly Entry[]): Warning[] {
  return [...groupBy(stale, ({ engine }) => engine.label)].map(([engine, { length }]) => ({
    engine,
    text: `has answers to other cases or another prompt (${length}), which are left out.`,
  }));
}

function resultOf({ subject, file, edit, evidence }: MutantCase, reviews: readonly Review[]): HoleResult {
  const own = reviews.filter((review) => review.case.subject === subject);
  const found = [...groupBy(own, (review) => `${review.case.mode} ${review.engine}`).values()].map((group) => ({
    engine: group[0].engine,
    mode: group[0].case.mode,
    hits: sum(group, flags),
    answers: group.length,
  }));
  return { subject, file, edit, evidence, found };
}
