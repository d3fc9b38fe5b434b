import { editedWithoutVerdict } from './gaps.js';
import type { Counterexample, Finding, FunctionReport, Report, Reviewer, Spending, Status } from './schema.js';

export const VERDICT_NAMES: Readonly<Record<Report['verdict'], string>> = {
  pass: 'Pass',
  warn: 'Warn',
  manual: 'Manual review',
  fail: 'Fail',
  hard_fail: 'Hard fail',
  unknown: 'Unknown',
};

/** What needs attention comes first. */
export const STATUSES: readonly Status[] = ['failed', 'accepted', 'error', 'inconclusive', 'passed', 'skipped'];

export const BROKEN_TITLE = 'No longer loads';

export const FAULTS_TITLE = 'Could not be run';

export const UNCHECKED_TITLE = 'Changed and not checked';

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en-US')} ${noun}${count === 1 ? '' : 's'}`;
}

export function decimal(value: number): string {
  return String(Number(value.toFixed(2)));
}

export function percentage(share: number): string {
  return `${Number((share * 100).toFixed(1))}%`;
}

export function duration(milliseconds: number): string {
  return `${(milliseconds / 1000).toFixed(1)} s`;
}

export function describeScore({ score }: Pick<Report, 'score'>): string {
  return score === null ? 'no score' : `${decimal(score)}/100`;
}

export function describeGate({ gate, gateReason }: Report): string {
  return gateReason ? `gate ${gate}: ${gateReason}` : `gate ${gate}`;
}

/** For the first line of every format, which must not read as a clean pass. Undefined where nothing is missing. */
export function describeGaps(report: Report): string | undefined {
  const open = editedWithoutVerdict(report);
  const oneSided = open.filter(({ presence }) => presence !== 'both').length;
  const files = report.files?.filter(({ source, unchecked }) => source && unchecked.length > 0) ?? [];
  const gaps = [
    ...(open.length > 0
      ? [
          `${counted(open.length, 'edited function')} got no verdict${oneSided > 0 ? ` (${oneSided} added or removed)` : ''}`,
        ]
      : []),
    ...(files.length > 0 ? [`changes in ${counted(files.length, 'file')} are not checked`] : []),
  ];
  return gaps.join(', and ') || undefined;
}

/** "3 affected functions: 1 failed, 2 passed" */
export function describeFunctions({ functions, run, shard }: Report): string {
  if (!run.listed) return 'The affected functions are not known';
  const part = shard ? ` in shard ${shard.index}/${shard.count}` : '';
  if (functions.length === 0) return `No function is affected${part}`;
  const tally = STATUSES.flatMap((status) => {
    const { length } = functions.filter((entry) => entry.status === status);
    return length > 0 ? [`${length} ${status}`] : [];
  });
  return `${counted(functions.length, 'affected function')}${part}: ${tally.join(', ')}`;
}

export function describeRun({ run, timings }: Report): string {
  const revision = ({ ref, commit }: Report['run']['base']): string =>
    commit.startsWith(ref) ? commit.slice(0, 7) : `${ref} (${commit.slice(0, 7)})`;
  const head = { commit: revision(run.head), 'working-tree': 'the working tree', index: 'the staged files' }[
    run.head.kind
  ];
  const isolation = run.isolation === null ? 'no code was run' : `isolation: ${run.isolation}`;
  const facts = [`seed ${run.seed}`, `${run.effort} effort`, isolation, duration(timings.totalMilliseconds)];
  return [`${revision(run.base)} → ${head}`, ...facts].join(' · ');
}

/** Why a function has its status, in one line. */
export function describeResult({ status, reason, inputs, typesGuessed, strength }: FunctionReport): string {
  const text = reason ?? (status === 'passed' ? `no difference on ${counted(inputs, 'input')}` : status);
  return `${text}${typesGuessed ? ' (types guessed)' : ''}${strength ? `; ${describeStrength(strength)}` : ''}`;
}

/** "4 of 6 slips noticed, missed on lines 12, 14" */
function describeStrength({ tried, noticed, missed }: NonNullable<FunctionReport['strength']>): string {
  const lines = [...new Set(missed.map(({ line }) => line))];
  const where = lines.length > 0 ? `, missed on line${lines.length > 1 ? 's' : ''} ${lineRanges(lines)}` : '';
  return `${noticed} of ${counted(tried, 'slip')} noticed${where}`;
}

export function describeDifference({ reason, where, through }: Counterexample): string {
  const place = where && !reason.includes(where) ? ` at ${where}` : '';
  return `${reason}${place}${through && !reason.includes(through) ? `, seen through ${through}` : ''}`;
}

/** Its notices, and the changed lines that never ran. */
export function remarksOf({ unreached, status, notices, reason }: FunctionReport): string[] {
  const sides = [
    ...(unreached.head.length > 0 ? [lineRanges(unreached.head)] : []),
    ...(unreached.base.length > 0 ? [`${lineRanges(unreached.base)} of the old version`] : []),
  ];
  // They add nothing where the function failed or never started, or where its reason lists them.
  const matters =
    sides.length > 0 && (status === 'inconclusive' || status === 'accepted') && !reason?.includes('never ran');
  return [
    ...(matters ? [`changed lines that never ran: ${sides.join('; ')}`] : []),
    ...notices.map((notice) => `notice: ${notice}`),
  ];
}

function lineRanges(lines: readonly number[]): string {
  const all = new Set(lines);
  const starts = [...all].filter((line) => !all.has(line - 1)).sort((one, other) => one - other);
  const ranges = starts.map((start) => {
    let end = start;
    while (all.has(end + 1)) end++;
    return end > start ? `${start}-${end}` : `${start}`;
  });
  return ranges.join(', ');
}

/** A finding's words, and the arguments that were tried for it. */
export function describeClaim({ summary, execution, arguments: args }: Finding): string {
  return execution && args ? `${summary} (arguments: ${JSON.stringify(args).slice(1, -1) || 'none'})` : summary;
}

/** "high, confirmed" */
export function describeStanding({ severity, execution, outsideDiff, reviewer }: Finding): string {
  const run = { confirmed: 'confirmed', 'not-reproduced': 'not reproduced', none: 'not run' }[execution ?? 'none'];
  return [severity, run, ...(outsideDiff ? ['outside the diff'] : []), ...(reviewer ? [reviewer] : [])].join(', ');
}

export function describeReviewer(reviewer: Reviewer): string {
  const { label, provider, model, score, rawScore, reason } = reviewer;
  const raw = rawScore !== null && rawScore !== score ? `, said ${decimal(rawScore)}` : '';
  const answer = `${score === null ? 'no answer' : decimal(score)}${raw}${reason ? ` (${reason})` : ''}`;
  const name = label.includes(model) ? label : `${label} (${provider} ${model})`;
  return `${name} · ${answer} · ${describeSpending(reviewer)}`;
}

/** The models that gave no score. */
export function describeHelp({ inputSuggestions: made, announcements: read }: Report): string[] {
  return [
    ...(made
      ? [
          `inputs for ${counted(made.functions.length, 'function')} suggested by ${made.label} · ${describeSpending(made)}`,
        ]
      : []),
    ...(read ? [`announcements looked for by ${read.label} · ${describeSpending(read)}`] : []),
  ];
}

function describeSpending({ tokens, cached, milliseconds }: Spending): string {
  return cached ? 'cached' : `${counted(tokens.input + tokens.output, 'token')}, ${duration(milliseconds)}`;
}

export function describeUnseen({ checks }: Report): string[] {
  return checks.flatMap(({ name, unseenFiles = [] }) =>
    unseenFiles.length > 0 ? [`${name} did not see ${unseenFiles.join(', ')}.`] : [],
  );
}

/** The rows of the arithmetic, as label, number and remark. */
export function arithmeticRows({ checks, arithmetic, score, verdict, policy }: Report): [string, string, string][] {
  const rows = checks.map(({ name, score, weight, completeness, summary }): [string, string, string] => {
    const facts = score === null ? ['no result'] : [`${percentage(completeness)} complete`];
    return [
      name,
      score === null ? '–' : decimal(score),
      [`weight ${weight}`, ...facts, ...(summary ? [summary] : [])].join(' · '),
    ];
  });
  if (score === null || arithmetic.weighted === null) return rows;
  rows.push(['weighted mean', decimal(arithmetic.weighted), 'of the checks with a result']);
  for (const { limit, reason } of arithmetic.caps) rows.push(['at most', decimal(limit), reason]);
  const scale = `pass from ${policy.passAt}, warn from ${policy.warnBelow}, manual from ${policy.failBelow}`;
  return [...rows, ['score', decimal(score), `${verdict} (${scale})`]];
}

/** The same in one line, where the differential check alone gave a result. */
export function describeArithmetic({ checks: [check], arithmetic, score }: Report): string {
  const caps = arithmetic.caps.filter(({ limit }) => limit === score);
  const share = `${check?.name} ${decimal(arithmetic.weighted ?? 0)} (${check?.summary ?? 'the only result'})`;
  return `Score: ${[share, ...caps.map(({ limit, reason }) => `at most ${decimal(limit)}, as ${reason}`)].join(' · ')}`;
}

/** A clean run that stops short of `pass` only for want of other checks would otherwise look like a complaint. */
export function describeShortfall({ verdict, functions, checks, arithmetic, policy }: Report): string | undefined {
  const missing = checks.filter(({ score, weight }) => score === null && weight > 0).map(({ name }) => name);
  const comparable = functions.filter(({ presence, status }) => presence === 'both' || status !== 'skipped');
  const allPassed = comparable.length > 0 && comparable.every(({ status }) => status === 'passed');
  const isClean = allPassed && (arithmetic.weighted ?? 0) >= policy.passAt;
  if (verdict === 'pass' || !isClean || missing.length === 0) return undefined;
  return `No difference was found. The score is capped because ${missing.join(' and ')} gave no result. "confidence-score doctor" says how to raise it.`;
}
