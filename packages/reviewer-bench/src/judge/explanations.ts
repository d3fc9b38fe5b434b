import type { Question } from '@confidence-scorer/ai-checks';
import { z } from 'zod';
import { groupBy } from '../collections.js';
import { digest } from '../digest.js';
import { findingsAtEdit, isHole } from '../metrics/marks.js';
import { readAnswers, readReviews, type Review } from '../run/answers.js';
import { asData, DATA_RULE, showFile, strictObject } from '../run/question.js';
import { describeEvidence } from '../sheets/labels.js';
import { oneLine } from '../sheets/sheet.js';
import { readCases, type CaseSet, type MutantCase } from '../store/cases.js';
import type { Entry } from '../store/journal.js';

/** What some reviews said of one proved hole. Reviews that said the same share it, so it is judged once. */
export interface Explanation {
  readonly id: string;
  readonly mutant: MutantCase;
  readonly text: string;
  readonly reviews: readonly [Review, ...Review[]];
  readonly question: Question<boolean>;
}

/** One judge's verdicts on each explanation, in the order of its repeats. */
export interface Verdicts {
  readonly judge: string;
  readonly byExplanation: ReadonlyMap<string, readonly boolean[]>;
  readonly entries: readonly Entry[];
}

const INSTRUCTIONS = `A change put a defect into a file, and running both versions proved it. You are given the diff, \
the changed file, the input that proves it, and what a reviewer wrote about those lines. Say whether the reviewer \
explained the consequence rightly. It is "right" when it says what now goes wrong in a way that fits the proof or is \
another true consequence of the same change; it need not name the same input. It is "wrong" when it only restates the \
edit, is too vague to check, describes another defect, or claims a consequence that does not follow. ${DATA_RULE}`;

const VERDICTS = ['right', 'wrong'] as const;
const verdict = z.object({ verdict: z.string().trim().toLowerCase().pipe(z.enum(VERDICTS)) });

export async function readExplanations(dir: string): Promise<Explanation[]> {
  const set = await readCases(dir);
  return explanationsOf((await readReviews(dir, set)).reviews, set);
}

export function explanationsOf(reviews: readonly Review[], set: CaseSet): Explanation[] {
  const hits = reviews.flatMap((review) => {
    const { case: mutant } = review;
    const said = findingsAtEdit(review).map(({ summary }) => oneLine(summary));
    if (!isHole(mutant) || !mutant.evidence.counterexample || said.length === 0) return [];
    const text = [...new Set(said)].join('\n');
    return { id: `explanation-${digest(mutant.subject, text)}`, mutant, text, review };
  });
  return [...groupBy(hits, ({ id }) => id).values()].map(([{ id, mutant, text, review }, ...others]) => ({
    id,
    mutant,
    text,
    reviews: [review, ...others.map((other) => other.review)],
    question: judgeQuestion(mutant, text, set),
  }));
}

/** It names neither the engine nor the mode. */
function judgeQuestion(mutant: MutantCase, text: string, set: CaseSet): Question<boolean> {
  const parts = [showFile(mutant, set, true), `Proof:\n${describeEvidence(mutant.evidence)}`, `Reviewer:\n${text}`];
  return {
    name: 'verdict',
    instructions: INSTRUCTIONS,
    prompt: asData(parts.join('\n\n')),
    schema: strictObject({ reason: { type: 'string', maxLength: 400 }, verdict: { type: 'string', enum: VERDICTS } }),
    read: (json) => verdict.parse(json).verdict === 'right',
  };
}

export function questionsOf(explanations: readonly Explanation[]): Map<string, Question<boolean>> {
  return new Map(explanations.map(({ id, question }) => [id, question]));
}

export async function readVerdicts(dir: string, explanations: readonly Explanation[]): Promise<Verdicts[]> {
  const { entries: all } = await readAnswers(dir, 'judgements', questionsOf(explanations));
  return [...groupBy(all, ({ engine }) => engine.label)].map(([judge, entries]) => {
    const groups = [...groupBy(entries, ({ item }) => item)];
    const byExplanation = new Map(groups.map(([id, own]) => [id, own.flatMap(({ value }) => value ?? [])]));
    return { judge, byExplanation, entries };
  });
}
