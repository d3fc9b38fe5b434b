import * as words from '../difference-wording.js';
import { namesToAccept, type Entry } from '../outline.js';
import { quoteForShell } from '../places.js';
import type { Counterexample } from '../schema.js';
import { linkTo } from './functions.js';
import type { Page } from './page.js';
import { code, codeBlock } from './syntax.js';

const CHECKBOX = /^- \[([ xX])\] `([0-9a-f]{6,16})` /;

/** The state of the checkbox that starts a line of a page, and the difference that it stands for. */
export function readCheckbox(line: string): { id: string; isTicked: boolean } | undefined {
  const [, tick, id] = CHECKBOX.exec(line) ?? [];
  return id === undefined ? undefined : { id, isTicked: tick !== ' ' };
}

/** One item of a list. Its further lines are indented, so nothing in them can pass for a checkbox. */
export function differenceItem(entry: Entry, page: Page): string {
  const { id, hasId, accepted, lead } = entry;
  // Taking the tick away undoes only what a tick or a reply did.
  const hasBox = page.hasCheckboxes && hasId && (!accepted || accepted.through === 'pull-request');
  const mark = hasBox ? `[${accepted ? 'x' : ' '}]` : accepted ? '☑️' : '❌';
  const title = `${mark} ${hasId ? `${code(id)} ` : ''}`;
  if (!page.detail.remarks && !page.mayShowExample()) return `${title}${linkTo(lead, page)}`;

  const lines = words.linesOf(entry);
  const facts = [...words.factsOf(entry), ...words.describeFolded(entry), ...words.standingOf(entry)];
  const examples = entry.counterexamples.filter(() => page.takeExample());
  const isWithheld = entry.counterexamples.length === 0 && lead.reason !== entry.summary;
  const remarks = [...(isWithheld ? [lead.reason ?? ''] : []), ...entry.remarks];
  return [
    `${title}${page.link(words.describeLines(lines), lines[0])} ${page.prose(entry.summary)}<br>`,
    `<sub>${[code(page.clip(lead.id)), ...facts.map((fact) => page.prose(fact))].join(' · ')}</sub>`,
    ...examples.map((example) => exampleBlock(example, page)),
    ...page.list(remarks, (remark) => page.prose(remark)),
  ]
    .join('\n')
    .replaceAll('\n', '\n  ');
}

function exampleBlock(example: Counterexample, page: Page): string {
  const [before, after] = words.valuesOf(example, page.detail.characters);
  const side = (sign: string, label: string, value: string): string =>
    `${sign} ${label} ${value.replaceAll('\n', `\n${sign}         `)}`;
  const call = `  ${page.clip(example.call).replaceAll('\n', '\n  ')}`;
  return codeBlock('diff', [call, side('-', 'before:', before), side('+', 'after: ', after)].join('\n'));
}

export function howToAccept(failed: readonly Entry[], page: Page): string[] {
  const { run, differences } = page.report;
  return page.first(page.detail.remarks ? namesToAccept(failed) : []).map((whole) => {
    const name = page.clip(whole);
    const flag = `run with ${code(`--accept ${quoteForShell(name)}`)}`;
    const reply = `${page.hasCheckboxes ? 'tick its box, or ' : ''}reply ${code(`/confidence accept ${name}`)}`;
    const review = differences ? `Run ${code('confidence-score review')}, or add` : 'Add';
    const byAuthor = `${review} ${code(`Behavior-Change: ${name}`)} to a commit message. `;
    const byMaintainer = run.acceptsComments ? `With write access, ${reply}.` : `A maintainer can ${flag}.`;
    return `> Intended? ${run.acceptsTrailers ? byAuthor : ''}${byMaintainer}`;
  });
}
