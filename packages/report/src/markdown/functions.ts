import { placeOf } from '../places.js';
import type { FunctionReport, Status } from '../schema.js';
import { describeResult, remarksOf } from '../wording.js';
import type { Page } from './page.js';

const MARKS: Readonly<Record<Status, string>> = {
  passed: '✅',
  failed: '❌',
  accepted: '☑️',
  inconclusive: '❔',
  skipped: '➖',
  error: '⚠️',
};

export function functionItem(entry: FunctionReport, page: Page): string {
  const title = `${MARKS[entry.status]} ${linkTo(entry, page)} ${entry.status}`;
  if (!page.detail.remarks) return title;
  const remarks = page.first(remarksOf(entry)).map((remark) => `\n  - ${page.prose(remark)}`);
  return `${title}: ${page.prose(describeResult(entry))}${remarks.join('')}`;
}

export function linkTo(entry: FunctionReport, page: Page): string {
  return page.link(entry.id, placeOf(entry), entry.presence === 'removed' ? 'base' : 'head');
}
