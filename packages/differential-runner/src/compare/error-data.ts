/** Tells an error's data, on which callers act, from what only describes it to a reader. */
import { hasTag, type Snapshot } from '@confidence-scorer/executor-api';
import { isNothing } from './forms.js';
import type { Mismatch } from './mismatch.js';

const CODE = /^(code|status|status_?code|errno|return_?code|exit_?code|type|kind)$/i;
const WORDING = /(message|msg|detail|description|text|title|hint|help|summary|explanation)s?$|^args$/i;
const ORIGIN = /^(stack|trace|stack_?trace|traceback|cause|(orig|original|inner)(_?(error|exception|exc))?)$/i;
/** The class says as much as these do, and an error that is made by hand lacks them. */
const IMPLIED = /^(errno|name|args)$/;
const SENTENCE = /\S\s+\S/;
const KEY = /\.([\w$]+)|\["((?:[^"\\]|\\.)*)"\]/g;

/** `mismatch` lies inside the two errors, or inside two other things that were thrown. */
export function isErrorData({ path, base, head }: Mismatch, old: Snapshot, now: Snapshot): boolean {
  const keys = [...path.matchAll(KEY)].map(([, dotted, quoted]) => dotted ?? quoted ?? '');
  const [field = '', key = ''] = [keys[0], keys.at(-1)];
  if (keys.some((one) => ORIGIN.test(one))) return false;
  // The rest of a library's error tells how it was called: a position in the text, a system call, a request.
  if (hasTag(old, 'error') && old.foreign && !CODE.test(field)) return false;
  if (base === 'ERR_INVALID_ARG_TYPE') return false;
  if (base === undefined || head === undefined) {
    if (IMPLIED.test(field)) return false;
    const isItem = /\[\d+\]$/.test(path);
    return isItem || (base !== undefined && base !== null && !hasTag(base, 'undefined') && !WORDING.test(key));
  }
  if (WORDING.test(key) && [base, head].every((value) => typeof value === 'string' || isNothing(value))) return false;
  if (typeof base !== 'string' || typeof head !== 'string') return true;
  if (CODE.test(key)) return !SENTENCE.test(base) || !SENTENCE.test(head);
  if (path === '' || WORDING.test(key) || SENTENCE.test(base) || SENTENCE.test(head)) return false;
  return !repeatsMessage(base, old) || !repeatsMessage(head, now);
}

function repeatsMessage(text: string, error: Snapshot): boolean {
  return hasTag(error, 'error') && error.message !== '' && text.includes(error.message);
}
