import {
  labelAnnouncements,
  type AuthorText,
  type CheckOptions,
  type DifferenceToLabel,
} from '@confidence-scorer/ai-checks';
import { commitMessages, type Change } from '@confidence-scorer/diff-extraction';
import { counterexamplesOf, type Report } from '@confidence-scorer/report';
import type { Found } from '../acceptance/acceptance.js';
import { editedLines } from '../acceptance/edited-lines.js';
import { fileOf } from '../differential/loading-check.js';
import type { Job } from '../job.js';
import { compareText } from '../text.js';
import { spendingOf } from './check-report.js';

export interface Labelled extends Found, Pick<Report, 'announcements'> {
  readonly notes: readonly string[];
}

/** Has a model say which differences the author announced. With no model, or nothing written, they stay as they are. */
export async function withAnnouncements(
  found: Found,
  change: Change,
  job: Job,
  options: CheckOptions,
): Promise<Labelled> {
  const { models, reason } = options.plan.announcements;
  const [model] = models;
  if (found.differences.length === 0) return { ...found, notes: [] };
  if (!model) {
    return {
      ...found,
      notes: job.config.accept.announced ? [`accept.announced accepts nothing without a model. ${reason}`] : [],
    };
  }
  const subjects = subjectsOf(found, change);
  const { labels, usage, notes } = await labelAnnouncements(change, await textsOf(job), subjects, options);
  const functions = [...new Set(subjects.filter(({ id }) => labels[id]).map((subject) => subject.function))].sort(
    compareText,
  );
  return {
    functions: found.functions,
    differences: found.differences.map((one) => ({ ...one, ...(labels[one.id] && { announcement: labels[one.id] }) })),
    ...(usage.requests + usage.cacheHits > 0 && {
      announcements: { label: model.label, functions, ...spendingOf(usage) },
    }),
    notes,
  };
}

/** No words excuse a module that no longer loads. */
function subjectsOf({ functions, differences }: Found, { files }: Change): DifferenceToLabel[] {
  return differences.flatMap(({ id, function: name, summary, edits }) => {
    const lead = functions.find((entry) => entry.id === name && !entry.brokenOnHead);
    const shown = lead && counterexamplesOf(lead).find(({ difference }) => difference === id);
    if (!shown) return [];
    const { call, before, after, through = name } = shown;
    const edited = files.flatMap(({ path, patch }) => {
      const own = edits.filter(({ file }) => file === path);
      return own.length > 0 ? editedLines(patch, own) : [];
    });
    const paths = [fileOf({ id: name }), fileOf({ id: through }), ...edits.map(({ file }) => file)];
    return { id, function: name, summary, call, before, after, files: paths, edited };
  });
}

async function textsOf({ options, range }: Job): Promise<AuthorText[]> {
  return [
    { source: 'the pull request', text: options.description ?? '' },
    ...(await commitMessages(range)).map((text) => ({ source: 'a commit message', text })),
  ];
}
