import * as words from '../difference-wording.js';
import { namesToAccept, outline, type Entry } from '../outline.js';
import { quoteForShell } from '../places.js';
import { clip } from '../plain-text.js';
import type { Counterexample, Report } from '../schema.js';
import { counted, describeDifference } from '../wording.js';
import { indent, painter, paragraphs, type Paint } from './style.js';

const MAX_VALUE_LENGTH = { roomy: 600, tight: 160 };
const MAX_ONE_LINE_LENGTH = 94;
const MAX_TIGHT_REMARKS = 2;
const MAX_EDITED_LINES = 12;

/** `tight` is for a list that should fit on a screen. */
export type Spacing = 'roomy' | 'tight';

export interface DifferenceOptions {
  readonly color?: boolean;
  /** The lines that its edits removed and added, each with its sign. */
  readonly edited?: readonly string[];
}

/** One difference of a report in full, for a terminal. */
export function renderDifference(
  report: Report,
  id: string,
  { color = false, edited = [] }: DifferenceOptions = {},
): string {
  const paint = painter(color);
  const { failed, accepted } = outline(report);
  const entry = [...failed, ...accepted].find((one) => one.id === id);
  const code = edited
    .slice(0, MAX_EDITED_LINES)
    .map((line) => paint(clip(line.replaceAll('\t', '  '), MAX_VALUE_LENGTH.tight), 'dim'));
  if (edited.length > code.length) code.push(paint(`and ${counted(edited.length - code.length, 'more line')}`, 'dim'));
  return entry ? `${paragraphs([entryLines(entry, 'roomy', paint), indent(code, 4)]).join('\n')}\n` : '';
}

export function entryLines(entry: Entry, spacing: Spacing, paint: Paint): string[] {
  const { id, hasId, accepted, summary, counterexamples, remarks } = entry;
  const mark = paint(`${accepted ? '≠' : '✗'}${hasId ? ` ${id}` : ''}`, 'bold', accepted ? 'cyan' : 'red');
  const title = `${mark}  ${paint(words.describeLines(words.linesOf(entry)), 'cyan')}  ${paint(summary, 'bold')}`;
  const examples = counterexamples.flatMap((example, index) => [
    ...(index > 0 ? [paint(describeDifference(example))] : []),
    ...exampleLines(example, spacing, paint),
  ]);
  const where = [entry.function, ...words.factsOf(entry), ...words.describeFolded(entry)];
  const standing = words.standingOf(entry);
  const context = spacing === 'tight' ? [[...standing, ...where]] : [standing, where];
  const shown = spacing === 'tight' ? remarks.slice(0, MAX_TIGHT_REMARKS) : remarks;
  const rest = shown.length < remarks.length ? [`and ${remarks.length - shown.length} more in the JSON report`] : [];
  const body = [
    ...(examples.length > 0 || entry.lead.reason === summary ? examples : [paint(entry.lead.reason ?? '')]),
    ...context.filter((facts) => facts.length > 0).map((facts) => paint(facts.join(' · '), 'dim')),
    ...remarkLines([...shown, ...rest], paint),
  ];
  return [title, ...indent(body, 4)];
}

function exampleLines(example: Counterexample, spacing: Spacing, paint: Paint): string[] {
  const { call } = example;
  const [before, after] = words.valuesOf(example, MAX_VALUE_LENGTH[spacing]);
  const oneLine = `${call}  ${before}  →  ${after}`;
  if (spacing === 'tight' && oneLine.length <= MAX_ONE_LINE_LENGTH && !oneLine.includes('\n')) {
    return [`${paint(call)}  ${paint(before, 'green')}  →  ${paint(after, 'red')}`];
  }
  const value = (label: string, text: string, tone: 'red' | 'green'): string[] =>
    text
      .split('\n')
      .map((line, index) => `${paint((index === 0 ? label : '').padEnd(6), 'dim')}  ${paint(line, tone)}`);
  const script = call.split('\n').map((line) => paint(line));
  return [...script, ...value('before', before, 'green'), ...value('after', after, 'red')];
}

export function remarkLines(remarks: readonly string[], paint: Paint): string[] {
  return remarks.flatMap((remark) => remark.split('\n').map((line) => paint(line, 'yellow')));
}

export function acceptLines(failed: readonly Entry[], { run, differences }: Report, paint: Paint): string[] {
  const [say, give] = [(text: string) => paint(text, 'dim'), (text: string) => paint(text, 'cyan')];
  return namesToAccept(failed).map((name) => {
    const flag = give(`--accept ${quoteForShell(name)}`);
    if (!run.acceptsTrailers) {
      const means = run.acceptsComments
        ? `${say('reply')} ${give(`/confidence accept ${name}`)}`
        : `${say('run with')} ${flag}`;
      return `${say('Intended? A maintainer can')} ${means}`;
    }
    const review = differences
      ? `${say('Run')} ${give('confidence-score review')}${say(', commit with')}`
      : say('Commit with');
    return `${say('Intended?')} ${review} ${give(`Behavior-Change: ${name}`)}${say(', or give')} ${flag}`;
  });
}
