import { LABELS, mutantsOf, readCases, writeCases, type Case, type Evidence } from '../store/cases.js';
import { clipped, formatSheet, readSheet } from './sheet.js';

/** The label sheet as CSV: one row for each mutant, with `label` and `note` to edit. */
export async function exportLabels(dir: string): Promise<string> {
  const mutants = mutantsOf(await readCases(dir));
  mutants.sort((one, other) =>
    one.file === other.file ? one.edit.line - other.edit.line : one.file < other.file ? -1 : 1,
  );
  return formatSheet([
    ['id', 'label', 'note', 'file', 'line', 'original', 'replacement', 'proved', 'evidence'],
    ...mutants.map(({ subject, label, note = '', file, edit, evidence }) => [
      subject,
      label,
      note,
      file,
      String(edit.line),
      clipped(edit.original),
      clipped(edit.replacement),
      evidence.label,
      clipped(describeEvidence(evidence)),
    ]),
  ]);
}

/** The sheet's labels win; an empty cell gives the proved label back. Gives the rows read and the labels changed. */
export async function importLabels(dir: string, sheet: string): Promise<{ rows: number; changed: number }> {
  const set = await readCases(dir);
  const ids = new Set(mutantsOf(set).map(({ subject }) => subject));
  const filled = await readSheet(sheet, { column: 'label', values: new Map(LABELS.map((one) => [one, one])), ids });
  const changed = new Set<string>();
  const cases = set.cases.map((one): Case => {
    const row = filled.get(one.subject);
    if (one.kind !== 'mutant' || !row) return one;
    const label = row.value ?? one.evidence.label;
    if (label !== one.label) changed.add(one.subject);
    return { ...one, label, note: (row.note ?? one.note) || undefined };
  });
  await writeCases(dir, { ...set, cases });
  return { rows: filled.size, changed: changed.size };
}

export function describeEvidence({ reason, counterexample }: Evidence): string {
  if (!counterexample) return reason;
  const { call, before, after, where } = counterexample;
  return [call, ...(where ? [`differs in: ${where}`] : []), `before: ${before}`, `after: ${after}`].join('\n');
}
