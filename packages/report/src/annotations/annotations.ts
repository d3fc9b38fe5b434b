import { editedWithoutVerdict } from '../gaps.js';
import { counterexamplesOf, encodePath, isBroken, placeOf, type Place } from '../outline.js';
import { clip, plainLines } from '../plain-text.js';
import type { CheckReport, FileReport, FunctionReport, Report } from '../schema.js';
import {
  describeDifference,
  describeGaps,
  describeGate,
  describeResult,
  describeStanding,
  remarksOf,
} from '../wording.js';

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
    help: 'The old and the new version disagree on the input shown. Mend the function, or accept the change as intended.',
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

/** A remark on one line of the head. */
export interface Annotation extends Place {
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
  const { functions, checks, files = [] } = report;
  const order = Object.keys(RULES);
  const unchecked = files.flatMap(annotateFile);
  return [
    ...annotateGaps(report, unchecked[0]),
    ...functions.flatMap(annotateFunction),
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

function annotateFunction(entry: FunctionReport): Annotation[] {
  const rule = ruleOf(entry);
  const examples = counterexamplesOf(entry).flatMap((example) => [
    describeDifference(example),
    example.call,
    `before: ${example.before}`,
    `after: ${example.after}`,
  ]);
  const [first, ...rest] = examples.length > 0 ? examples : [describeResult(entry)];
  const parts = [`${entry.id}: ${first}`, ...rest, ...remarksOf(entry)];
  return rule ? annotate(rule, placeOf(entry), entry.id, parts) : [];
}

function ruleOf(entry: FunctionReport): Rule | undefined {
  const { status, presence, notices } = entry;
  if (isBroken(entry)) return 'no-longer-loads';
  if (status === 'failed') return 'behavior-changed';
  if (status === 'accepted') return 'behavior-accepted';
  if (status !== 'passed' && presence === 'both') return 'not-checked';
  return notices.length > 0 ? 'notice' : undefined;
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
