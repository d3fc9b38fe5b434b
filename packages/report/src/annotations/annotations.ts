import { counterexamplesOf, encodePath, placeOf, type Place } from '../outline.js';
import { clip, plainLines } from '../plain-text.js';
import type { CheckReport, FunctionReport, Report } from '../schema.js';
import { describeDifference, describeResult, describeStanding, remarksOf } from '../wording.js';

export type Level = 'error' | 'warning' | 'note';

/** Most serious first. The ids are stored by code-scanning services, so they never change. */
export const RULES = {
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
export function annotationsOf({ functions, checks }: Report): Annotation[] {
  const order = Object.keys(RULES);
  return [...functions.flatMap(annotateFunction), ...checks.flatMap(annotateFindings)].sort(
    (one, other) => order.indexOf(one.rule) - order.indexOf(other.rule),
  );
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

function ruleOf({ status, brokenOnHead, presence, notices }: FunctionReport): Rule | undefined {
  if (status === 'failed') return 'behavior-changed';
  if (status === 'accepted') return 'behavior-accepted';
  if (brokenOnHead) return 'no-longer-loads';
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
