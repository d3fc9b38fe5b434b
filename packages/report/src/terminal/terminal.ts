import { describeFailed } from '../difference-wording.js';
import { uncheckedByReason } from '../gaps.js';
import { groupBy } from '../group-by.js';
import { outline, type Entry, type Outline } from '../outline.js';
import type { FunctionReport, Report, Status } from '../schema.js';
import * as words from '../wording.js';
import { acceptLines, entryLines, remarkLines } from './differences.js';
import { align, indent, painter, paragraphs, section, VERDICT_TONES, type Paint, type Tone } from './style.js';

const MARKS: Readonly<Record<Status, readonly [string, Tone]>> = {
  passed: ['✓', 'green'],
  failed: ['✗', 'red'],
  accepted: ['≠', 'cyan'],
  inconclusive: ['?', 'yellow'],
  skipped: ['-', 'dim'],
  error: ['!', 'red'],
};

/** With more differences than this, the report is set tightly, so that they stay on the screen. */
const MAX_ROOMY = 2;
/** Beside differences, more callers than this that fared alike are counted and not listed. */
const MAX_ALIKE = 3;

export function renderTerminal(report: Report, color: boolean): string {
  const paint = painter(color);
  const { broken, failed, accepted, faults, others } = outline(report);
  const titled = (title: string, lines: readonly string[]): string[] => section(paint(title, 'bold'), lines);
  const count = failed.length + accepted.length;
  const isTight = count > MAX_ROOMY;
  const entries = (list: readonly Entry[]): string[] =>
    isTight
      ? list.flatMap((entry) => entryLines(entry, 'tight', paint))
      : paragraphs(list.map((entry) => entryLines(entry, 'roomy', paint)));
  const notes = [...report.notes, ...words.describeUnseen(report)];
  const isScored = report.functions.length > 0 || report.score !== null;
  const isBrief = isTight && report.checks.slice(1).every(({ score, reviewers }) => score === null && !reviewers);
  const lines = paragraphs([
    headLines(report, paint),
    titled(words.BROKEN_TITLE, brokenLines(broken, paint)),
    titled(describeFailed(failed), paragraphs([entries(failed), acceptLines(failed, report, paint)])),
    titled('Changed on purpose', entries(accepted)),
    titled(words.FAULTS_TITLE, brokenLines(faults, paint)),
    titled(
      others.length < report.functions.length ? 'Other functions' : 'Functions',
      otherLines(others, count > 0, paint),
    ),
    titled(words.UNCHECKED_TITLE, uncheckedLines(report, paint)),
    titled('Findings', findingLines(report, paint)),
    titled(
      'Notes',
      notes.map((note) => paint(`- ${note}`)),
    ),
    titled('Score', isScored && !isBrief ? scoreLines(report, paint) : []),
    [
      ...(isBrief ? [words.describeArithmetic(report), ...words.describeHelp(report)] : []),
      words.describeRun(report),
    ].map((text) => paint(text, 'dim')),
  ]);
  return `${lines.join('\n')}\n`;
}

/** The verdict, and what got none, for a terminal. */
export function renderHeading(report: Report, { color = false }: { readonly color?: boolean } = {}): string {
  return `${headLines(report, painter(color)).join('\n')}\n`;
}

function headLines(report: Report, paint: Paint): string[] {
  const verdict = `${words.VERDICT_NAMES[report.verdict].toUpperCase()}  ${words.describeScore(report)}`;
  const gate = paint(words.describeGate(report), report.gate === 'failed' ? 'red' : 'green');
  const gaps = words.describeGaps(report);
  const shortfall = words.describeShortfall(report);
  return [
    `${paint(verdict, 'bold', VERDICT_TONES[report.verdict])}  ${gate}${gaps ? `  ${paint(gaps, 'bold', 'yellow')}` : ''}`,
    paint(`${words.describeFunctions(report)}.`),
    ...(shortfall ? [paint(shortfall, 'dim')] : []),
    ...report.warnings.map((warning) => paint(`Warning: ${warning}`, 'bold', 'yellow')),
  ];
}

function brokenLines(broken: Outline['broken'], paint: Paint): string[] {
  return broken.flatMap(([reason, functions]) => [
    paint(`! ${reason}`, 'bold', 'red'),
    ...indent(functions.map(({ id }) => paint(id))),
  ]);
}

function otherLines(functions: readonly FunctionReport[], mayCount: boolean, paint: Paint): string[] {
  const kindOf = (entry: FunctionReport): string =>
    JSON.stringify([
      entry.status,
      entry.reason,
      words.remarksOf(entry),
      entry.edited && entry.status !== 'passed' && entry.id,
    ]);
  const groups = [...groupBy(functions, mayCount ? kindOf : ({ id }) => id).values()].flatMap((group) =>
    group.length > MAX_ALIKE
      ? [{ entry: group[0], more: group.length - 1 }]
      : group.map((entry) => ({ entry, more: 0 })),
  );
  const rows = align(
    groups.map(({ entry, more }) =>
      more > 0
        ? [entry.status, `${entry.id} and ${more} more`, entry.reason ?? 'no difference']
        : [entry.status, entry.id, words.describeResult(entry)],
    ),
  );
  return groups.flatMap(({ entry }, index) => {
    const [status = '', id = '', result = ''] = rows[index] ?? [];
    const [mark, tone] = MARKS[entry.status];
    const quiet = entry.status === 'passed' || entry.status === 'skipped';
    const line = `${paint(`${mark} ${status}`, tone)}  ${paint(id)}  ${quiet ? paint(result, 'dim') : paint(result)}`;
    return [line, ...indent(remarkLines(words.remarksOf(entry), paint), 4)];
  });
}

function uncheckedLines(report: Report, paint: Paint): string[] {
  return uncheckedByReason(report).flatMap(([reason, places]) => [
    paint(`- ${reason}`),
    ...indent(
      places.map((place) => paint(place, 'dim')),
      4,
    ),
  ]);
}

function findingLines({ checks }: Report, paint: Paint): string[] {
  return checks.flatMap(({ name, findings = [] }) =>
    findings.flatMap((finding) => {
      const place = finding.file ? `  ${finding.file}${finding.line ? `:${finding.line}` : ''}` : '';
      const standing = paint(
        `- ${words.describeStanding(finding)}`,
        finding.execution === 'confirmed' ? 'red' : 'yellow',
      );
      return [`${standing}  ${paint(`${name}${place}`, 'dim')}`, `  ${paint(words.describeClaim(finding))}`];
    }),
  );
}

function scoreLines(report: Report, paint: Paint): string[] {
  return align(words.arithmeticRows(report), [1]).flatMap(([label = '', number = '', remark = ''], index) => [
    `${paint(label)}  ${paint(number, 'bold')}  ${paint(remark, 'dim')}`,
    ...indent(
      [
        ...(index === 0 ? words.describeHelp(report) : []),
        ...(report.checks[index]?.reviewers ?? []).map(words.describeReviewer),
      ].map((text) => paint(text, 'dim')),
    ),
  ]);
}
