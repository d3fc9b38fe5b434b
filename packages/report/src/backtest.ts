import { outline } from './outline.js';
import { clip, plainJson } from './plain-text.js';
import type { Report, Status } from './schema.js';
import { entryLines } from './terminal/differences.js';
import { align, indent, painter, paragraphs, section, type Paint } from './terminal/style.js';
import { counted, decimal, duration, percentage } from './wording.js';

/** How many functions got a real verdict: `passed`, `failed` or `accepted`. */
export interface Reach {
  readonly functions: number;
  readonly withVerdict: number;
}

export interface BacktestCommit {
  readonly commit: string;
  readonly subject: string;
  /** Absent where the commit could not be scored. */
  readonly report?: Report;
  readonly fault?: string;
}

export interface ReasonCount {
  readonly status: Status;
  /** The start of the reason, without names and numbers. */
  readonly reason: string;
  readonly functions: number;
  readonly edited: number;
  readonly example: { readonly commit: string; readonly id: string; readonly reason: string };
}

export interface Backtest {
  readonly schemaVersion: 1;
  /** How many commits failed the gate. */
  readonly blocked: number;
  /** Of the affected functions that exist on both sides. */
  readonly affected: Reach;
  /** Of those among them whose own text changed. */
  readonly edited: Reach;
  /** Why the rest got none, commonest first. */
  readonly reasons: readonly ReasonCount[];
  readonly notes: readonly string[];
  readonly timings: { readonly totalMilliseconds: number };
  /** Newest first. */
  readonly commits: readonly BacktestCommit[];
}

const MAX_REASONS = 10;
const MAX_DIFFERENCES = 3;

export function renderBacktest(
  backtest: Backtest,
  format: 'terminal' | 'json',
  { color = false }: { readonly color?: boolean } = {},
): string {
  if (format === 'json') return plainJson(backtest);
  const paint = painter(color);
  const { commits, blocked, affected, edited, notes, timings } = backtest;
  const lines = paragraphs([
    [
      paint(`${blocked} of ${counted(commits.length, 'commit')} would have been blocked.`, 'bold'),
      paint(`A real verdict for ${describeReach(affected, 'affected')}, and ${describeReach(edited, 'edited')}.`),
      paint('Added and removed functions are not counted.', 'dim'),
    ],
    section(paint('Blocked by', 'bold'), paragraphs(commits.map((commit) => blockLines(commit, paint)))),
    tableLines(commits, paint),
    section(paint('Commonest reasons for no verdict', 'bold'), reasonLines(backtest, paint)),
    [...notes, `${duration(timings.totalMilliseconds)} in all`].map((note) => paint(note, 'dim')),
  ]);
  return `${lines.join('\n')}\n`;
}

function describeReach({ functions, withVerdict }: Reach, kind: string): string {
  const share = functions > 0 ? ` (${percentage(withVerdict / functions)})` : '';
  return `${withVerdict} of ${counted(functions, `${kind} function`)}${share}`;
}

function tableLines(commits: readonly BacktestCommit[], paint: Paint): string[] {
  const rows = commits.map(({ commit, subject, report, fault }) => {
    if (!report) return [commit.slice(0, 7), 'fault', '', '', '', '', '', '', '', `${clip(subject, 60)} (${fault})`];
    const { gate, verdict, score, functions, timings } = report;
    const having = (...statuses: Status[]): string =>
      String(functions.filter(({ status, presence }) => statuses.includes(status) && presence === 'both').length);
    const counts = [having('passed'), having('failed', 'accepted'), having('inconclusive', 'skipped', 'error')];
    const outcome = [gate === 'failed' ? 'blocked' : 'passed', verdict, score === null ? '-' : decimal(score)];
    const listed = String(outline(report).failed.length);
    return [commit.slice(0, 7), ...outcome, listed, ...counts, duration(timings.totalMilliseconds), clip(subject, 60)];
  });
  const header = ['commit', 'gate', 'verdict', 'score', 'differences', 'same', 'differ', 'open', 'time', 'subject'];
  return align([header, ...rows], [3, 4, 5, 6, 7, 8]).map((row, index) => {
    if (index === 0) return paint(row.join('  '), 'dim');
    return commits[index - 1]?.report?.gate === 'passed' ? paint(row.join('  ')) : paint(row.join('  '), 'red');
  });
}

function blockLines({ commit, subject, report }: BacktestCommit, paint: Paint): string[] {
  if (report?.gate !== 'failed') return [];
  const { broken, failed } = outline(report);
  const lines = [
    ...broken.map(([reason]) => paint(`! ${reason}`, 'red')),
    ...failed.slice(0, MAX_DIFFERENCES).flatMap((entry) => entryLines(entry, 'tight', paint)),
    ...(failed.length > MAX_DIFFERENCES ? [paint(`and ${failed.length - MAX_DIFFERENCES} more`, 'dim')] : []),
  ];
  const title = paint(`${commit.slice(0, 7)}  ${clip(subject, 80)}`, 'bold');
  return section(title, lines.length > 0 ? lines : [paint(report.gateReason ?? '', 'red')]);
}

function reasonLines({ reasons }: Backtest, paint: Paint): string[] {
  return reasons
    .slice(0, MAX_REASONS)
    .flatMap(({ functions, edited, status, reason, example }) => [
      paint(`${String(functions).padStart(4)}  ${status}: ${reason} (${edited} edited)`),
      ...indent([paint(clip(`${example.commit.slice(0, 7)} ${example.id}: ${example.reason}`, 300), 'dim')], 6),
    ]);
}
