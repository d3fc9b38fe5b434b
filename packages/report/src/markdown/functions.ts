import { counterexamplesOf, placeOf, quoteForShell, type CauseGroup } from '../outline.js';
import type { Counterexample, FunctionReport, Status } from '../schema.js';
import { counted, describeDifference, describeResult, remarksOf } from '../wording.js';
import type { Page } from './page.js';
import { code, codeBlock, folded } from './syntax.js';

const MARKS: Readonly<Record<Status, string>> = {
  passed: '✅',
  failed: '❌',
  accepted: '☑️',
  inconclusive: '❔',
  skipped: '➖',
  error: '⚠️',
};

export function groupBlocks({ cause, lead, callers, toAccept }: CauseGroup, page: Page): string[] {
  const origin = lead.id === cause ? '' : `, after the edit of ${code(page.clip(cause))}`;
  const callerBlocks = page.first(callers).flatMap((caller) => differenceBlocks(caller, 1, '', page));
  return [
    ...differenceBlocks(lead, Infinity, origin, page),
    ...folded(`${counted(callers.length, 'more function')} changed with it`, [...callerBlocks, ...page.rest(callers)]),
    ...(page.detail.remarks ? page.first(toAccept).map((id) => howToAccept(page.clip(id), page)) : []),
  ];
}

function differenceBlocks(entry: FunctionReport, most: number, origin: string, page: Page): string[] {
  const examples = counterexamplesOf(entry)
    .slice(0, most)
    .filter(() => page.takeExample());
  const facts = [...(entry.public ? [] : [' (not public)']), ...(entry.typesGuessed ? [' (types guessed)'] : [])];
  const title = `${MARKS[entry.status]} **${linkTo(entry, page)}**${facts.join('')}${origin}`;
  if (examples.length === 0)
    return [page.detail.remarks ? `${title}: ${page.prose(entry.reason ?? entry.status)}` : title];
  const blocks = examples.flatMap((example, index) => [
    `${index === 0 ? title : 'On another path'}: ${page.prose(describeDifference(example))}`,
    ...exampleBlocks(example, entry, page),
  ]);
  return [...blocks, ...page.list(remarksOf(entry), (remark) => page.prose(remark))];
}

function exampleBlocks({ call, before, after }: Counterexample, { language }: FunctionReport, page: Page): string[] {
  const side = (sign: string, label: string, value: string): string =>
    `${sign} ${label} ${page.clip(value).replaceAll('\n', `\n${sign}         `)}`;
  return [
    codeBlock(language, page.clip(call)),
    codeBlock('diff', `${side('-', 'before:', before)}\n${side('+', 'after: ', after)}`),
  ];
}

function howToAccept(id: string, { report }: Page): string {
  const flag = code(`--accept ${quoteForShell(id)}`);
  return report.run.acceptsTrailers
    ? `> Intended? Add ${code(`Behavior-Change: ${id}`)} to a commit message, or run with ${flag}.`
    : `> Intended? A maintainer can accept it: ${flag}.`;
}

export function functionItem(entry: FunctionReport, page: Page): string {
  const title = `${MARKS[entry.status]} ${linkTo(entry, page)} ${entry.status}`;
  if (!page.detail.remarks) return title;
  const remarks = page.first(remarksOf(entry)).map((remark) => `\n  - ${page.prose(remark)}`);
  return `${title}: ${page.prose(describeResult(entry))}${remarks.join('')}`;
}

export function linkTo(entry: FunctionReport, page: Page): string {
  return page.link(entry.id, placeOf(entry), entry.presence === 'removed' ? 'base' : 'head');
}
