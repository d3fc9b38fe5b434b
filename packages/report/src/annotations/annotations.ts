import { describeFolded, factsOf, linesOf, standingOf, valuesOf, type Lines } from '../difference-wording.js';
import { editedWithoutVerdict } from '../gaps.js';
import { outline, type Entry, type Outline } from '../outline.js';
import { encodePath, placeOf, type Place } from '../places.js';
import { clip, plainLines } from '../plain-text.js';
import type { CheckReport, FileReport, FunctionReport, Report } from '../schema.js';
import { describeGaps, describeGate, describeResult, describeStanding, remarksOf } from '../wording.js';

export type Level = 'error' | 'warning' | 'note';

/** The summary, then the most serious first. The ids are stored by code-scanning services, so they never change. */
export const RULES = {
  incomplete: {
    level: 'warning',
    title: 'A part of the change got no verdict',
    help: 'Some edited functions or other changes were not checked. The rest of the report says which, and why.',
  },
  'no-longer-loads': {
    level: 'error',
    title: 'A module no longer loads',
    help: 'The module loads on the base and not on the head. Mend the error that the message names.',
  },
  'behavior-changed': {
    level: 'error',
    title: 'A function behaves differently',
    help: 'The old and the new version disagree on the input shown. Mend the edit, or accept the difference by its id.',
  },
  'model-finding': {
    level: 'warning',
    title: "A reviewer's finding",
    help: 'A model or another check raised this. Unless it is marked confirmed, no input has shown it.',
  },
  'not-checked': {
    level: 'warning',
    title: 'An affected function got no verdict',
    help: 'The two versions could not be compared in full. The message says why, and what would help.',
  },
  'change-not-checked': {
    level: 'note',
    title: 'A change that no function stands for',
    help: 'It lies outside any function, or its file could not be read. Review it by eye.',
  },
  'behavior-accepted': {
    level: 'note',
    title: 'A function behaves differently on purpose',
    help: 'The old and the new version disagree on the input shown, and the change was declared intended.',
  },
  notice: {
    level: 'note',
    title: 'A difference that does not block',
    help: "Something changed that callers seldom rely on, such as an error's message or log output.",
  },
} as const satisfies Record<string, { level: Level; title: string; help: string }>;

export type Rule = keyof typeof RULES;

/** A remark on lines of the head. */
export interface Annotation extends Place {
  /** Where it is about more than one line. */
  readonly endLine?: number;
  /** The other edits behind a difference. */
  readonly related?: readonly Lines[];
  readonly rule: Rule;
  readonly level: Level;
  readonly title: string;
  /** Plain text of several lines. */
  readonly message: string;
  /** What it is about. It stays the same when lines move. */
  readonly subject: string;
}

const MAX_PART_LENGTH = 1000;
const MAX_MESSAGE_LENGTH = 4000;

/** Most serious first, as services show only the first so many. */
export function annotationsOf(report: Report): Annotation[] {
  const { checks, files = [] } = report;
  const { broken, failed, accepted, faults, others } = outline(report);
  const order = Object.keys(RULES);
  const unchecked = files.flatMap(annotateFile);
  return [
    ...annotateGaps(report, unchecked[0]),
    ...broken.flatMap(annotateBroken),
    ...[...failed, ...accepted].flatMap(annotateDifference),
    ...[...faults.flatMap(([, functions]) => functions), ...others].flatMap(annotateFunction),
    ...checks.flatMap(annotateFindings),
    ...unchecked,
  ].sort((one, other) => order.indexOf(one.rule) - order.indexOf(other.rule));
}

function annotateGaps(report: Report, firstUnchecked: Place | undefined): Annotation[] {
  const gaps = describeGaps(report);
  const [first] = editedWithoutVerdict(report);
  const place = first ? placeOf(first) : firstUnchecked && { file: firstUnchecked.file, line: firstUnchecked.line };
  return gaps ? annotate('incomplete', place, 'the change', [`${gaps}; ${describeGate(report)}`]) : [];
}

function annotateFile({ path, source, unchecked }: FileReport): Annotation[] {
  if (!source || unchecked.length === 0) return [];
  const line = unchecked.find((part) => part.line)?.line ?? 1;
  const parts = unchecked.map(({ what = path, reason }) => `${what} is not checked: ${reason}`);
  return annotate('change-not-checked', { file: path, line }, path, [...new Set(parts)]);
}

function annotateBroken([reason, [first, ...rest]]: Outline['broken'][number]): Annotation[] {
  const who = `${first?.id}${rest.length > 0 ? ` and ${rest.length} more` : ''}`;
  return first ? annotate('no-longer-loads', placeOf(first), first.id, [`${who}: ${reason}`]) : [];
}

function annotateDifference(entry: Entry): Annotation[] {
  const { id, hasId, lead, summary, accepted, counterexamples, remarks } = entry;
  const [first, ...related] = linesOf(entry).filter(({ file }) => encodePath(file) !== undefined);
  if (!first) return [];
  const examples = counterexamples.flatMap((example) => {
    const [before, after] = valuesOf(example, MAX_PART_LENGTH - 10);
    return [example.call, `before: ${before}`, `after: ${after}`];
  });
  const facts = [
    ...(hasId ? [`difference ${id}`] : []),
    ...standingOf(entry),
    ...factsOf(entry),
    ...describeFolded(entry),
  ];
  const parts = [`${lead.id}: ${summary}`, ...examples, ...(facts.length > 0 ? [facts.join(' · ')] : []), ...remarks];
  const { file, line, endLine } = first;
  const place = { file, line, ...(endLine > line && { endLine }), ...(related.length > 0 && { related }) };
  return annotate(accepted ? 'behavior-accepted' : 'behavior-changed', place, hasId ? id : lead.id, parts);
}

function annotateFunction(entry: FunctionReport): Annotation[] {
  const { id, status, presence, notices } = entry;
  const rule = status !== 'passed' && presence === 'both' ? 'not-checked' : notices.length > 0 && 'notice';
  return rule ? annotate(rule, placeOf(entry), id, [`${id}: ${describeResult(entry)}`, ...remarksOf(entry)]) : [];
}

function annotateFindings({ name, findings = [] }: CheckReport): Annotation[] {
  return findings.flatMap((finding) => {
    const { file, line = 1, summary } = finding;
    const text = `${name} (${describeStanding(finding)}): ${summary}`;
    return annotate('model-finding', file ? { file, line } : undefined, `${file}: ${text}`, [text]);
  });
}

function annotate(rule: Rule, place: Place | undefined, subject: string, parts: readonly string[]): Annotation[] {
  if (!place || encodePath(place.file) === undefined) return [];
  const lines = parts.flatMap((part) => plainLines(clip(part, MAX_PART_LENGTH)));
  const { level, title } = RULES[rule];
  return [{ rule, level, title, ...place, subject, message: clip(lines.join('\n'), MAX_MESSAGE_LENGTH) }];
}
