/** Puts first the differences that look least meant. Each is weighed alone, so shards need not know of each other. */
import { commitMessages, type Change, type Range } from '@confidence-scorer/diff-extraction';
import type { Difference, FunctionResult } from '@confidence-scorer/differential-runner';
import { compareText } from '../text.js';
import { mentionOf, readAnnouncements, type Source } from './mentions.js';
import { StatedResults, type Statement } from './stated-results.js';

/** What an edit gains that nothing speaks of. One that is spoken of in full loses as much. */
const SILENCE = 30;
const SPOKEN_OF = 0.4;
const STATED = 50;

type Reason = Pick<Difference, 'surprise' | 'why'>;

export async function orderDifferences(
  differences: readonly Difference[],
  results: readonly FunctionResult[],
  change: Change,
  range: Range,
): Promise<Difference[]> {
  if (differences.length === 0) return [];
  const said = readAnnouncements(await commitMessages(range), change.files);
  const stated = new StatedResults(range);
  const affected = [...change.functions, ...change.candidates];
  const allEdits = [...new Set(affected.flatMap(({ edits = [] }) => edits))];
  const weighed: Difference[] = [];
  for (const { clues, ...difference } of differences) {
    const edits = allEdits.filter(({ digest }) => clues?.digests.includes(digest));
    const shown = results.find(({ id }) => id === difference.function)?.counterexamples ?? [];
    const calls = [...(clues?.knownCalls ?? []), ...shown.filter((one) => one.difference === difference.id)];
    const statement = await stated.find(
      calls,
      affected.find(({ id }) => id === difference.function)?.mentionedIn ?? [],
    );
    const areAll = allEdits.every((edit) => edits.includes(edit) || !difference.causes.includes(edit.cause));
    const mention = reasonOfMention(mentionOf(edits, said, areAll));
    const words = statement ? reasonOfStatement(statement) : mention;
    const surprise = difference.surprise + mention.surprise + (statement ? words.surprise : 0);
    weighed.push({ ...difference, surprise, why: [difference.why, words.why].filter(Boolean).join('; ') });
  }
  return weighed.sort((one, other) => other.surprise - one.surprise || compareText(one.id, other.id));
}

function reasonOfMention({ source, share }: { source: Source; share: number }): Reason {
  const speaks = source === 'message' ? 'the message speaks of it' : `the changed ${source} speak of it`;
  const why = share >= SPOKEN_OF ? speaks : share > 0 ? 'hardly mentioned' : 'not mentioned';
  return { surprise: Math.round(SILENCE * (1 - 2 * share)), why };
}

function reasonOfStatement({ source, stands }: Statement): Reason {
  return stands
    ? { surprise: STATED, why: `the ${source} state the old result` }
    : { surprise: -STATED, why: `the ${source} were rewritten for it` };
}
