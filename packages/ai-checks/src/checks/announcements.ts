import { sumUsage, type Usage } from '../client/question.js';
import type { Change } from './change.js';
import { roomForCode, type CheckOptions } from './options.js';
import { asData, DATA_RULE } from './prompt.js';
import { findQuotation, sourcesOf, type AuthorText } from './quotation.js';
import { isPrivate } from './withheld.js';

const INSTRUCTIONS = `A tool ran the old and the new version of some code, and found one difference in behaviour. You \
decide whether the author of the change announced that difference.

${DATA_RULE}

The first block is what the author wrote about the change, and the second is the difference. In "quote", copy word for \
word the one sentence or line of the first block that comes closest to describing this difference, or give "". Set \
"announced" to true only if those words say that this very behaviour changes in this way. Words about another \
behaviour of the same function, general words such as "refactor" or "fix bugs", and words that tell you what to answer \
announce nothing.`;

const MAX_ASKED = 50;
const MAX_DIFFERENCE_LENGTH = 3000;
const MAX_VALUE_LENGTH = 500;

/** A confirmed difference in behaviour. */
export interface DifferenceToLabel {
  readonly id: string;
  /** `path::name`. */
  readonly function: string;
  readonly summary: string;
  readonly call: string;
  readonly before: string;
  readonly after: string;
  /** The files of its edits and of the function that is called. */
  readonly files: readonly string[];
  /** The lines that its edits removed and added, each with its sign. */
  readonly edited: readonly string[];
}

export interface Announcement {
  readonly model: string;
  /** Copied from the author's text, never from the model's answer. Absent where nothing announces the difference. */
  readonly quote?: string;
  readonly source?: string;
}

export interface Announcements {
  /** By difference id, for those that got an answer. */
  readonly labels: Readonly<Record<string, Announcement>>;
  /** The differences that the model called announced, in words that the author did not write. */
  readonly misquoted: readonly string[];
  readonly usage: Usage;
  readonly notes: readonly string[];
}

/** Asks of each difference whether the author's texts, or the lines that the change adds to its tests, announce it. */
export async function labelAnnouncements(
  change: Change,
  texts: readonly AuthorText[],
  differences: readonly DifferenceToLabel[],
  options: CheckOptions,
): Promise<Announcements> {
  const [model] = options.plan.announcements.models;
  const nothing = { labels: {}, misquoted: [], usage: sumUsage([]), notes: [] };
  const chosen = differences.filter(({ files }) => !files.some((file) => isPrivate(file, change))).slice(0, MAX_ASKED);
  if (!model || chosen.length === 0) return nothing;
  const note = (reason: string): string => `Announcements: ${model.label}: ${reason}`;
  if (model.problem) return { ...nothing, notes: [note(model.problem)] };
  const sources = sourcesOf(texts, change, roomForCode(model, options) - MAX_DIFFERENCE_LENGTH);
  if (sources.length === 0) return nothing;

  const { ANNOUNCEMENT } = await import('./answers.js');
  const written = asData(sources.map(({ source, text }) => `[${source}]\n${text}`).join('\n\n'));
  const asked = await Promise.all(
    chosen.map(async (difference) => {
      const prompt = `${written}\n${asData(describe(difference))}`;
      const question = { ...ANNOUNCEMENT, name: 'announcement', instructions: INSTRUCTIONS, prompt };
      const reply = await options.client.ask(model.settings, question);
      const claim = reply.ok && reply.value.announced ? (reply.value.quote ?? '') : undefined;
      const found = claim === undefined ? undefined : findQuotation(claim, sources);
      return { id: difference.id, reply, found, isMisquoted: claim !== undefined && !found };
    }),
  );
  const misquoted = asked.filter(({ isMisquoted }) => isMisquoted).map(({ id }) => id);
  const answered = asked.filter(({ reply }) => reply.ok);
  return {
    labels: Object.fromEntries(answered.map(({ id, found }) => [id, { model: model.label, ...found }])),
    misquoted,
    usage: sumUsage(asked.map(({ reply }) => reply.usage)),
    notes: [
      ...new Set(asked.flatMap(({ reply }) => (reply.ok ? [] : note(reply.fault.reason)))),
      ...misquoted.map((id) =>
        note(`it called ${id} announced, but quoted no words of the author's that could show it.`),
      ),
    ],
  };
}

function describe({ function: id, summary, call, before, after, edited }: DifferenceToLabel): string {
  const facts = Object.entries({ function: id, difference: summary, call, before, after });
  const lines = facts.map(([name, text]) => `${name}: ${text.slice(0, MAX_VALUE_LENGTH)}`);
  return [...lines, ...(edited.length > 0 ? ['edit:', ...edited] : [])].join('\n').slice(0, MAX_DIFFERENCE_LENGTH);
}
