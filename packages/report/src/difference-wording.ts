/** The words for one difference, alike in every form. */
import type { ListedDifference } from './differences.js';
import { placeOf } from './places.js';
import { clip } from './plain-text.js';
import type { Counterexample, Difference } from './schema.js';
import { counted } from './wording.js';

const MAX_NAMED = 3;
const MAX_QUOTE_LENGTH = 100;
/** How much of what two long values share is kept before the place where they part. */
const CONTEXT_LENGTH = 30;

const MEANS: Readonly<Record<NonNullable<Difference['accepted']>['through'], string>> = {
  flag: 'accepted',
  'pull-request': 'accepted on the pull request',
  trailer: 'accepted by a trailer',
  review: 'accepted in review',
  announcement: 'accepted as announced',
};

export type Lines = Pick<Difference['edits'][number], 'file' | 'line' | 'endLine'>;

export function describeFailed(failed: readonly { readonly hasId: boolean }[]): string {
  const { length } = failed.filter(({ hasId }) => hasId);
  return `Behaviour changed${length > 1 ? `: ${counted(length, 'difference')}, the likeliest accident first` : ''}`;
}

/** Its edits' lines, or its function's where it has none. */
export function linesOf({ edits, lead }: ListedDifference): Lines[] {
  const place = placeOf(lead);
  return edits.length > 0 || !place ? edits : [{ ...place, endLine: place.line }];
}

/** "src/a.ts:4-5,9" for the first file, and how many other files there are. */
export function describeLines(all: readonly Lines[]): string {
  const [file, ...others] = new Set(all.map((lines) => lines.file));
  if (file === undefined) return '';
  const ranges = all
    .filter((lines) => lines.file === file)
    .map(({ line, endLine }) => (endLine > line ? `${line}-${endLine}` : `${line}`));
  const distinct = [...new Set(ranges)];
  const shown = `${distinct.slice(0, MAX_NAMED).join(',')}${distinct.length > MAX_NAMED ? ',…' : ''}`;
  return `${file}:${shown}${others.length > 0 ? ` and ${counted(others.length, 'more file')}` : ''}`;
}

/** "also in total, checkout and 88 more" */
export function describeFolded({ folded }: Difference): string[] {
  if (folded.length === 0) return [];
  const names = folded.slice(0, MAX_NAMED).map((id) => id.slice(id.indexOf('::') + 2));
  return [`also in ${names.join(', ')}${folded.length > MAX_NAMED ? ` and ${folded.length - MAX_NAMED} more` : ''}`];
}

/** What a reader needs beside its counterexample. */
export function factsOf({ lead, counterexamples: [example], summary }: ListedDifference): string[] {
  return [
    ...(example?.where && !summary.includes(example.where) ? [`at ${example.where}`] : []),
    ...(lead.public ? [] : ['not public']),
    ...(lead.typesGuessed ? ['types guessed'] : []),
  ];
}

/** Why it stands where it does: what was decided, what a model found, and what the order rests on. */
export function standingOf({ accepted, rejected, announcement, why }: Difference): string[] {
  const { quote, source = 'the change' } = announcement ?? {};
  const label = quote === undefined ? 'not announced' : `announced in ${source}: "${clip(quote, MAX_QUOTE_LENGTH)}"`;
  if (accepted?.by !== undefined) return [`accepted by ${accepted.by}`];
  if (accepted) return [MEANS[accepted.through], ...(accepted.through === 'announcement' ? [label] : [])];
  return [
    ...(rejected ? ['rejected in review'] : []),
    ...(announcement ? [label] : []),
    ...(why && quote === undefined ? [why] : []),
  ];
}

/** Both values within a length, cut so that the place where they part stays in sight. */
export function valuesOf({ before, after }: Counterexample, length: number): [before: string, after: string] {
  let shared = 0;
  while (shared < before.length && before[shared] === after[shared]) shared++;
  const isLate = Math.max(before.length, after.length) > length && shared > length / 2 && before !== after;
  const cut = (text: string): string =>
    clip(isLate ? `…${text.slice(shared - CONTEXT_LENGTH).replace(/^[\uDC00-\uDFFF]/, '')}` : text, length);
  return [cut(before), cut(after)];
}
