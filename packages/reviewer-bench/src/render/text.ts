import { plainLine } from '@confidence-scorer/report';
import type { BenchReport } from '../metrics/report.js';
import { sectionsOf, type Cell, type Table } from './sections.js';
import { describeCensus } from './wording.js';

export const NO_ANSWERS = 'No engine has answered yet. Run "bench run".';

export function renderTerminal(report: BenchReport, color: boolean): string {
  const styled = (code: number, text: string) => (color ? `\u001B[${code}m${text}\u001B[0m` : text);
  const warnings = report.warnings.map(({ engine, text }) => styled(33, `warning: ${plainLine(engine)} ${text}`));
  const sections = sectionsOf(report).map(({ title, intro, table, yaml }) => {
    const body = table ? alignedRows(table) : (yaml?.split('\n').map(plainLine) ?? []);
    return [styled(1, title), styled(2, intro), ...body].join('\n');
  });
  return joined([[describeCensus(report.census), ...warnings].join('\n')], sections);
}

function alignedRows({ header, rows, numeric }: Table): string[] {
  const texts = [header, ...rows].map((row) =>
    row.map((cell) => (typeof cell === 'string' ? cell : plainLine(cell.foreign))),
  );
  const widths = header.map((_, column) => Math.max(...texts.map((row) => row[column]?.length ?? 0)));
  const pad = (text: string, column: number) => text[numeric[column] ? 'padStart' : 'padEnd'](widths[column] ?? 0);
  return texts.map((row) => plainLine(`  ${row.map(pad).join('  ')}`.trimEnd()));
}

export function renderMarkdown(report: BenchReport): string {
  const warnings = report.warnings.map(({ engine, text }) => `> **Warning:** ${codeSpan(engine)} ${text}`);
  const sections = sectionsOf(report).flatMap(({ title, intro, table, yaml }) => [
    `## ${title}`,
    intro,
    ...(table ? [markdownTable(table)] : []),
    // Indented, so that nothing in it can close a fence.
    ...(yaml
      ? [
          yaml
            .split('\n')
            .map((line) => `    ${plainLine(line)}`)
            .join('\n'),
        ]
      : []),
  ]);
  return joined(['# Reviewer bench', describeCensus(report.census), ...warnings], sections);
}

function markdownTable({ header, rows, numeric }: Table): string {
  // A bar ends a cell even inside a code span.
  const text = (cell: Cell) => (typeof cell === 'string' ? cell : codeSpan(cell.foreign.replaceAll('|', '¦')));
  const rule = numeric.map((right) => (right ? '--:' : '---'));
  return [header, rule, ...rows].map((row) => `| ${row.map(text).join(' | ')} |`).join('\n');
}

/** Only in code does GitHub leave mentions, links and HTML alone. */
function codeSpan(text: string): string {
  return `\`${plainLine(text).replaceAll('`', "'") || ' '}\``;
}

function joined(head: readonly string[], sections: readonly string[]): string {
  return `${[...head, ...(sections.length > 0 ? sections : [NO_ANSWERS])].join('\n\n')}\n`;
}
