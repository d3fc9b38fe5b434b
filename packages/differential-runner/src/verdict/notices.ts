import type { Examination } from '../check/examination.js';
import type { Notice } from '../compare/difference.js';
import { DOUBT_NAMES, DOUBTS } from '../doubts/table.js';
import { listLines } from './agreement.js';
import { inline, printCall } from './counterexample.js';
import { tellOf } from './doubted.js';

const WORDING: Readonly<Record<Notice, string>> = {
  'error-message': "An error's message changed",
  'narrower-error': "An error's class is now a subclass of the old one",
  'error-fields': 'An error has a new field, or other diagnostic details',
  'key-order': "The order of an object's keys changed",
  'new-field': 'An object has a new public field',
  'internal-field': 'A field that nothing outside its class reads was removed, renamed or given another type',
  'shared-argument': 'The result now shares a mutable part with an argument or its object',
  'shared-result': 'The results of two calls now share a mutable part',
  output: 'The log or console output changed',
  reads: 'A callback or a read is called more or less often, or with other arguments',
  'effect-order': 'The same effects come in another order',
  sql: 'The SQL changed, with the same results and the same rows afterwards',
  'queries-grow': 'The new version makes a query for each row',
  steps: 'The new version takes ten times the steps or more',
};

/** What differs and counts for nothing, each with an input that shows it. */
export function noticesOf(examination: Examination): string[] {
  const { target, evidence, doubted, starved, inputs, newOptions } = examination;
  const notices = [...evidence.notices].map(
    ([notice, input]) => `${WORDING[notice]}, as in ${inline(printCall(input, target))}`,
  );
  // Whether a guessed type excuses the head is told with the blame.
  const told = DOUBT_NAMES.filter(
    (name) => doubted.has(name) && DOUBTS[name].effect === 'notice' && name !== 'guessed-type',
  );
  notices.push(...told.map((name) => tellOf(name, examination)));
  if (newOptions[0]) {
    const lines = listLines(newOptions.flatMap(({ goals }) => goals));
    notices.push(
      `New lines (${lines}) have nothing to be compared with: they ran only in calls that the old version did not take, as in ${inline(printCall(newOptions[0].input, target))}`,
    );
  }
  const renamed = target.renamed?.map(({ base, head }) => `${base} is now ${head}`) ?? [];
  if (renamed.length > 0)
    notices.push(`Renamed together with its uses, and so taken for the same: ${renamed.join(', ')}.`);
  if (examination.unstarted !== undefined)
    notices.push(`Its application started only in part, as a run is no deployment: ${examination.unstarted}`);
  if (starved) notices.push(`Only ${inputs} inputs ran, since each takes much work. \`--effort deep\` runs more.`);
  return notices;
}
