import { counterexamplesOf, placeOf, quoteForShell, type CauseGroup } from '../outline.js';
import { clip } from '../plain-text.js';
import type { Counterexample, FunctionReport } from '../schema.js';
import { describeDifference, remarksOf } from '../wording.js';
import { indent, paragraphs, type Paint } from './style.js';

const MAX_VALUE_LENGTH = 600;

export function groupLines(group: CauseGroup, acceptsTrailers: boolean, paint: Paint): string[] {
  const { cause, lead, callers, toAccept } = group;
  const own = lead.id === cause ? [] : [paint(`${cause} was edited, and this changed with it:`, 'dim')];
  return paragraphs([
    [...own, ...functionLines(lead, counterexamplesOf(lead), paint)],
    ...callers.map((caller) => indent(functionLines(caller, counterexamplesOf(caller).slice(0, 1), paint, '↳'))),
    indent(toAccept.flatMap((id) => acceptLines(id, acceptsTrailers, paint))),
  ]);
}

function functionLines(entry: FunctionReport, shown: Counterexample[], paint: Paint, mark?: string): string[] {
  const failed = entry.status === 'failed';
  const place = placeOf(entry);
  const facts = [
    ...(place ? [`${place.file}:${place.line}`] : []),
    ...(entry.public ? [] : ['not public']),
    ...(entry.typesGuessed ? ['types guessed'] : []),
  ];
  const title = paint(`${mark ?? (failed ? '✗' : '≠')} ${entry.id}`, 'bold', failed ? 'red' : 'cyan');
  const examples = shown.map((example) => [
    paint(describeDifference(example)),
    ...indent(exampleLines(example, paint)),
  ]);
  const reason = shown.length === 0 && entry.reason ? [paint(entry.reason)] : [];
  return [
    `${title}  ${paint(facts.join(' · '), 'dim')}`,
    ...indent([...reason, ...paragraphs(examples), ...remarkLines(entry, paint)]),
  ];
}

export function exampleLines({ call, before, after }: Counterexample, paint: Paint): string[] {
  const value = (label: string, text: string, tone: 'red' | 'green'): string[] =>
    clip(text, MAX_VALUE_LENGTH)
      .split('\n')
      .map((line, index) => `${paint((index === 0 ? label : '').padEnd(6), 'dim')}  ${paint(line, tone)}`);
  const script = call.split('\n').map((line) => paint(line, 'bold'));
  return [...script, ...value('before', before, 'green'), ...value('after', after, 'red')];
}

export function remarkLines(entry: FunctionReport, paint: Paint): string[] {
  return remarksOf(entry).flatMap((remark) => remark.split('\n').map((line) => paint(line, 'yellow')));
}

function acceptLines(id: string, acceptsTrailers: boolean, paint: Paint): string[] {
  const flag = paint(`--accept ${quoteForShell(id)}`, 'cyan');
  if (!acceptsTrailers) return [`${paint('Intended? A maintainer can run with', 'dim')} ${flag}`];
  return [
    `${paint('Intended? Add to a commit message:', 'dim')} ${paint(`Behavior-Change: ${id}`, 'cyan')}`,
    `${paint('          or run with', 'dim')} ${flag}`,
  ];
}
