import { describeFailed } from '../difference-wording.js';
import { uncheckedByReason } from '../gaps.js';
import { outline, type Entry, type Outline } from '../outline.js';
import type { Finding, FunctionReport, Report } from '../schema.js';
import * as words from '../wording.js';
import { differenceItem, howToAccept } from './differences.js';
import { functionItem, linkTo } from './functions.js';
import { Page, type Detail } from './page.js';
import { cell, code, folded } from './syntax.js';

export interface MarkdownOptions {
  /** Such as `https://github.com/owner/name`. Without it, links are relative to the repository's root. */
  readonly repositoryUrl?: string;
  /** By default just under GitHub's limit for a comment, with room for a marker. */
  readonly maxBytes?: number;
  /** For a pull request's comment: a checkbox for each difference, where the run honours a maintainer's tick. */
  readonly checkboxes?: boolean;
}

const DEFAULT_MAX_BYTES = 65_000;
const SHORTENED = '_Shortened to fit. The JSON report has everything._';

/** Values are cut first, then counterexamples, then remarks, and last the lists, whose totals stay in the heading. */
const DETAILS: readonly Detail[] = [
  { characters: 2000, examples: Infinity, items: Infinity, remarks: true },
  ...[Infinity, 50, 10].map((examples) => ({ characters: 400, examples, items: Infinity, remarks: true })),
  ...[Infinity, 500, 200, 50, 10, 3].map((items) => ({ characters: 200, examples: 5, items, remarks: false })),
  { characters: 100, examples: 0, items: 0, remarks: false },
];

export function renderMarkdown(report: Report, options: MarkdownOptions): string {
  const { maxBytes = DEFAULT_MAX_BYTES } = options;
  const parts = outline(report);
  const hasCheckboxes = options.checkboxes === true && report.run.acceptsComments === true;
  let text = '';
  for (const detail of DETAILS) {
    const page = new Page(report, detail, options.repositoryUrl?.replace(/\/$/, ''), hasCheckboxes);
    text = `${[...pageBlocks(parts, page), ...(text === '' ? [] : [SHORTENED])].join('\n\n')}\n`;
    if (Buffer.byteLength(text) <= maxBytes) break;
  }
  return text;
}

function pageBlocks({ broken, failed, accepted, faults, others }: Outline, page: Page): string[] {
  const { report } = page;
  const entries = (all: readonly Entry[]): string[] => page.list(all, (entry) => differenceItem(entry, page));
  const items = (all: readonly FunctionReport[]): string[] => page.list(all, (entry) => functionItem(entry, page));
  const quiet = others.filter(isQuiet);
  const findings = report.checks.flatMap((check) => check.findings ?? []);
  const notes = [...report.notes, ...words.describeUnseen(report)];
  return [
    ...headBlocks(page),
    ...titled(words.BROKEN_TITLE, brokenBlocks(broken, page)),
    ...titled(describeFailed(failed), [...entries(failed), ...howToAccept(failed, page)]),
    ...titled('Changed on purpose', entries(accepted)),
    ...titled(words.FAULTS_TITLE, brokenBlocks(faults, page)),
    ...titled('Worth a look', items(others.filter((entry) => !isQuiet(entry)))),
    ...titled(words.UNCHECKED_TITLE, uncheckedBlocks(page)),
    ...titled(
      'Findings',
      page.list(findings, (finding) => findingItem(finding, page)),
    ),
    ...titled(
      'Notes',
      page.list(notes, (note) => page.prose(note)),
    ),
    ...folded('All functions that each difference reaches', reachBlocks([...failed, ...accepted], page)),
    ...folded(`${words.counted(quiet.length, 'function')} passed, added or removed`, items(quiet)),
    ...folded('How the score came about', scoreBlocks(page)),
  ];
}

function isQuiet({ status, presence, notices }: FunctionReport): boolean {
  return notices.length === 0 && (status === 'passed' || (status === 'skipped' && presence !== 'both'));
}

function titled(title: string, blocks: readonly string[]): string[] {
  return blocks.length > 0 ? [`### ${title}`, ...blocks] : [];
}

function headBlocks(page: Page): string[] {
  const { report } = page;
  const gaps = words.describeGaps(report);
  const mark =
    report.gate === 'failed' ? '❌' : ({ pass: gaps ? '🟡' : '✅', unknown: '❔' }[report.verdict as string] ?? '🟡');
  const gate = page.prose(words.describeGate(report));
  const shortfall = words.describeShortfall(report);
  return [
    `## ${mark} ${words.VERDICT_NAMES[report.verdict]} · ${words.describeScore(report)}${gaps ? ` · ${gaps}` : ''}`,
    ...page.first(report.warnings).map((warning) => `> [!WARNING]\n> ${page.prose(warning)}`),
    `**The ${gate}.** ${words.describeFunctions(report)}.${shortfall ? ` ${page.prose(shortfall)}` : ''}`,
  ];
}

function brokenBlocks(broken: Outline['broken'], page: Page): string[] {
  const blocks = page
    .first(broken)
    .flatMap(([reason, functions]) => [
      `⚠️ ${page.prose(reason)}`,
      ...page.list(functions, (entry) => `${entry.status}: ${linkTo(entry, page)}`),
    ]);
  return [...blocks, ...page.rest(broken)];
}

function reachBlocks(entries: readonly Entry[], page: Page): string[] {
  const far = entries.filter((entry) => entry.folded.length > 0);
  return page.list(
    far,
    (entry) => `${code(page.clip(entry.id))}: ${codeList([entry.function, ...entry.folded], page)}`,
  );
}

function codeList(texts: readonly string[], page: Page): string {
  const shown = page.first(texts).map((text) => code(page.clip(text)));
  return [...shown, ...(shown.length < texts.length ? [`${texts.length - shown.length} more`] : [])].join(', ');
}

function uncheckedBlocks(page: Page): string[] {
  const groups = uncheckedByReason(page.report);
  return page.list(groups, ([reason, places]) => `${page.prose(reason)}: ${codeList(places, page)}`);
}

function findingItem(finding: Finding, page: Page): string {
  const { file, line } = finding;
  const place = file ? ` in ${page.link(line ? `${file}:${line}` : file, { file, line: line ?? 1 })}` : '';
  return `(${page.prose(words.describeStanding(finding))})${place}: ${page.prose(words.describeClaim(finding))}`;
}

function scoreBlocks(page: Page): string[] {
  const { report } = page;
  const rows = page.first(words.arithmeticRows(report)).map((row) => row.map((text) => cell(page.clip(text))));
  const table = [['', 'Score', ''], ['---', '--:', '---'], ...rows].map((row) => `| ${row.join(' | ')} |`);
  const reviewers = report.checks.flatMap(({ name, reviewers = [] }) =>
    reviewers.map((reviewer) => `${name} by ${words.describeReviewer(reviewer)}`),
  );
  const models = [...reviewers, ...words.describeHelp(report)];
  return [table.join('\n'), ...page.list(models, (text) => page.prose(text)), page.prose(words.describeRun(report))];
}
