import { uncheckedByReason } from '../gaps.js';
import { outline, type CauseGroup, type Outline } from '../outline.js';
import type { FunctionReport, Report, Status } from '../schema.js';
import * as words from '../wording.js';
import { groupLines, remarkLines } from './differences.js';
import { align, indent, painter, paragraphs, section, VERDICT_TONES, type Paint, type Tone } from './style.js';

const MARKS: Readonly<Record<Status, readonly [string, Tone]>> = {
  passed: ['✓', 'green'],
  failed: ['✗', 'red'],
  accepted: ['≠', 'cyan'],
  inconclusive: ['?', 'yellow'],
  skipped: ['-', 'dim'],
  error: ['!', 'red'],
};

export function renderTerminal(report: Report, color: boolean): string {
  const paint = painter(color);
  const { broken, failed, accepted, faults, others } = outline(report);
  const titled = (title: string, lines: readonly string[]): string[] => section(paint(title, 'bold'), lines);
  const groups = (list: readonly CauseGroup[]): string[] =>
    paragraphs(list.map((group) => groupLines(group, report.run.acceptsTrailers, paint)));
  const notes = [...report.notes, ...words.describeUnseen(report)];
  const lines = paragraphs([
    headLines(report, paint),
    titled(words.BROKEN_TITLE, brokenLines(broken, paint)),
    titled('Behaviour changed', groups(failed)),
    titled('Changed on purpose', groups(accepted)),
    titled(words.FAULTS_TITLE, brokenLines(faults, paint)),
    titled(others.length < report.functions.length ? 'Other functions' : 'Functions', otherLines(others, paint)),
    titled(words.UNCHECKED_TITLE, uncheckedLines(report, paint)),
    titled('Findings', findingLines(report, paint)),
    titled(
      'Notes',
      notes.map((note) => paint(`- ${note}`)),
    ),
    titled('Score', report.functions.length > 0 || report.score !== null ? scoreLines(report, paint) : []),
    [paint(words.describeRun(report), 'dim')],
  ]);
  return `${lines.join('\n')}\n`;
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

function otherLines(functions: readonly FunctionReport[], paint: Paint): string[] {
  const rows = align(functions.map((entry) => [entry.status, entry.id, words.describeResult(entry)]));
  return functions.flatMap((entry, index) => {
    const [status = '', id = '', result = ''] = rows[index] ?? [];
    const [mark, tone] = MARKS[entry.status];
    const quiet = entry.status === 'passed' || entry.status === 'skipped';
    const line = `${paint(`${mark} ${status}`, tone)}  ${paint(id)}  ${quiet ? paint(result, 'dim') : paint(result)}`;
    return [line, ...indent(remarkLines(entry, paint), 4)];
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
        ...(index === 0 ? words.describeSuggestions(report) : []),
        ...(report.checks[index]?.reviewers ?? []).map(words.describeReviewer),
      ].map((text) => paint(text, 'dim')),
    ),
  ]);
}
