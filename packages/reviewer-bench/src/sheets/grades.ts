import { UsageError } from '@confidence-scorer/pipeline';
import { groupBy, interleave } from '../collections.js';
import { shuffled } from '../digest.js';
import { readExplanations, readVerdicts } from '../judge/explanations.js';
import { readGrades, writeGrades } from '../store/grades.js';
import { describeEvidence } from './labels.js';
import { clipped, formatSheet, readSheet } from './sheet.js';

const GRADES = new Map([
  ['right', true],
  ['wrong', false],
]);

/**
 * A sample of explanations to grade, as CSV. It takes evenly from each engine, mode and verdict, so that a judge's
 * rare verdict is checked too, and shows none of the three.
 */
export async function exportGrades(dir: string, size = 30): Promise<string> {
  const explanations = await readExplanations(dir);
  if (explanations.length === 0) throw new UsageError('No answer has found a proved hole yet. Run "bench run" first.');
  const [verdicts, grades] = await Promise.all([readVerdicts(dir, explanations), readGrades(dir)]);
  const strata = groupBy(
    shuffled(explanations, 'sample', ({ id }) => id),
    ({ id, reviews: [first] }) =>
      JSON.stringify([
        first.engine,
        first.case.mode,
        ...verdicts.map(({ byExplanation }) => byExplanation.get(id)?.[0]),
      ]),
  );
  const sample = shuffled(interleave([...strata.values()]).slice(0, size), 'order', ({ id }) => id);
  return formatSheet([
    ['id', 'grade', 'explanation', 'evidence', 'file', 'line', 'original', 'replacement'],
    ...sample.map(({ id, text, mutant: { file, edit, evidence } }) => [
      id,
      [...GRADES].find(([, grade]) => grade === grades.get(id))?.[0] ?? '',
      ...[text, describeEvidence(evidence), file, String(edit.line), edit.original, edit.replacement].map(clipped),
    ]),
  ]);
}

/** Adds the sheet's grades to those that are stored; an empty cell removes one. */
export async function importGrades(dir: string, sheet: string): Promise<{ rows: number; changed: number }> {
  const ids = new Set((await readExplanations(dir)).map(({ id }) => id));
  const filled = await readSheet(sheet, { column: 'grade', values: GRADES, ids });
  const grades = new Map(await readGrades(dir));
  const changes = [...filled].filter(([id, { value }]) => grades.get(id) !== value);
  for (const [id, { value }] of changes) {
    if (value === undefined) grades.delete(id);
    else grades.set(id, value);
  }
  await writeGrades(dir, grades);
  return { rows: filled.size, changed: changes.length };
}
