/** An error's classes, its message and its data. */
import type { ErrorSnapshot } from '@confidence-scorer/executor-api';
import type { Members } from '../realm/kinds.js';
import type { Layout } from './classes.js';
import { isDeliberate } from './endings.js';
import { scrub } from './text.js';
import type { Walker } from './walker.js';

const MAX_MESSAGE = 2000;
const INTERNALS = new Set(['stack', 'cause', 'message', 'name']);
/** These are often kept on the prototype, or not enumerable. */
const USUAL_DATA = ['code', 'status', 'statusCode', 'errors'];
const OF_THE_LANGUAGE = /^(Type|Range|Syntax|Reference|URI|Eval|Aggregate)?Error$/;

export function errorSnapshot(
  error: Error & Members,
  layout: Layout,
  stateKeys: string[],
  walk: Walker,
): ErrorSnapshot {
  const classes = layout.names;
  const usual = USUAL_DATA.filter((key) => key in error && layout.isPublic(key) && typeof error[key] !== 'function');
  const keys = new Set([...stateKeys.filter((key) => !INTERNALS.has(key)), ...usual]);
  // A name such as `AbortError` is how callers tell apart errors of one class.
  if (!classes.includes(error.name)) keys.add('name');
  const isOfNode = 'syscall' in error || (!isDeliberate(error) && String(error.code).startsWith('ERR_'));
  const isOfLibrary = !isDeliberate(error) && !OF_THE_LANGUAGE.test(classes[0] ?? '') && !layout.hasOwnCode;
  return {
    $: 'error',
    classes,
    message: scrub(String(error.message)).slice(0, MAX_MESSAGE),
    entries: walk.fields(error, [...keys]),
    ...(!layout.own && (isOfNode || isOfLibrary) && { foreign: true }),
  };
}
